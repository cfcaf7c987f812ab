// The registers that LLVM's XCore backend reserves.

include "tdreg/base/reserved.td"

def : TdregReserve<"the stack pointer", (add "SP")>;
def : TdregReserve<"the link register", (add "LR")>;
def : TdregReserve<"points to constants or data", (add "CP", "DP")>;

let When = "frame_pointer" in
  def : TdregReserve<"the frame pointer", (add "R10")>;
