// The registers that LLVM's WebAssembly backend reserves.

include "tdreg/base/reserved.td"

def : TdregReserve<"the stack pointer", (add "SP32", "SP64")>;
def : TdregReserve<"the frame pointer", (add "FP32", "FP64")>;
