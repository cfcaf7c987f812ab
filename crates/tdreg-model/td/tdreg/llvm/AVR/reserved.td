// The registers that LLVM's AVR backend reserves.

include "tdreg/base/reserved.td"

def : TdregReserve<"the stack pointer", (add "SP")>;
def : TdregReserve<"a scratch register and the zero register; products land here", (add "R0", "R1")>;
def : TdregReserve<"the frame pointer, which spills may yet call for", (add "R28", "R29")>;

let When = "tiny" in
  def : TdregReserve<"the reduced core lacks it, or has it as its scratch or zero register",
                     (sequence "R%u", 2, 17)>;
