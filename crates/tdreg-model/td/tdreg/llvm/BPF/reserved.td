// The registers that LLVM's BPF backend reserves.

include "tdreg/base/reserved.td"

def : TdregReserve<"the frame pointer, which can only be read", (add "R10")>;
def : TdregReserve<"stands for a stack pointer, which BPF lacks", (add "R11")>;
