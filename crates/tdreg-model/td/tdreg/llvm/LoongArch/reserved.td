// The registers that LLVM's LoongArch backend reserves.

include "tdreg/base/reserved.td"

def : TdregReserve<"always reads as zero", (add "R0")>;
def : TdregReserve<"the thread pointer", (add "R2")>;
def : TdregReserve<"the stack pointer", (add "R3")>;
def : TdregReserve<"kept aside by the ABI", (add "R21")>;

let When = "frame_pointer" in
  def : TdregReserve<"the frame pointer", (add "R22")>;
let When = "base_pointer" in
  def : TdregReserve<"the base pointer", (add "R31")>;
