// The registers that LLVM's MSP430 backend reserves.

include "tdreg/base/reserved.td"

def : TdregReserve<"the program counter", (add "PC")>;
def : TdregReserve<"the stack pointer", (add "SP")>;
def : TdregReserve<"the status register", (add "SR")>;
def : TdregReserve<"the constant generator", (add "CG")>;

let When = "frame_pointer" in
  def : TdregReserve<"the frame pointer", (add "R4")>;
