// The registers that LLVM's VE backend reserves.

include "tdreg/base/reserved.td"

def : TdregReserve<"the stack limit", (add "SX8")>;
def : TdregReserve<"the frame pointer", (add "SX9")>;
def : TdregReserve<"the link register", (add "SX10")>;
def : TdregReserve<"the stack pointer", (add "SX11")>;
def : TdregReserve<"a scratch register for calls and frames", (add "SX12", "SX13")>;
def : TdregReserve<"the thread pointer", (add "SX14")>;
def : TdregReserve<"points to a linker's table", (add "SX15", "SX16")>;
def : TdregReserve<"the base pointer", (add "SX17")>;

let Extent = "Exact" in
  def : TdregReserve<"always reads as all ones", (add "VM0", "VMP0")>;
