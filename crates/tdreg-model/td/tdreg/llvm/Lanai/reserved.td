// The registers that LLVM's Lanai backend reserves.

include "tdreg/base/reserved.td"

def : TdregReserve<"always reads as zero or as all ones", (add "R0", "R1")>;
def : TdregReserve<"the program counter", (add "R2")>;
def : TdregReserve<"the stack pointer", (add "R4")>;
def : TdregReserve<"the frame pointer", (add "R5")>;
def : TdregReserve<"kept aside by the ABI", (add "R10", "R11")>;
def : TdregReserve<"the return address", (add "R15")>;

let When = "base_pointer" in
  def : TdregReserve<"the base pointer", (add "R14")>;
