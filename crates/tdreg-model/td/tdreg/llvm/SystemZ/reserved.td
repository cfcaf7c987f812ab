// The registers that LLVM's SystemZ backend reserves.

include "tdreg/base/reserved.td"

def : TdregReserve<"the stack pointer", (add "R15D")>;
def : TdregReserve<"the thread pointer", (add "A0", "A1")>;
def : TdregReserve<"floating-point control", (add "FPC")>;

let When = "frame_pointer" in
  def : TdregReserve<"the frame pointer", (add "R11D")>;
let When = "xplink" in
  def : TdregReserve<"the stack pointer on z/OS", (add "R4D")>;
let When = "xplink_frame_pointer" in
  def : TdregReserve<"the frame pointer on z/OS", (add "R8D")>;
