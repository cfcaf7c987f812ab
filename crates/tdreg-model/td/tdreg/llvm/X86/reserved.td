// The registers that LLVM's X86 backend reserves.

include "tdreg/base/reserved.td"

def : TdregReserve<"the stack pointer", (add "RSP")>;
def : TdregReserve<"the instruction pointer", (add "RIP")>;
def : TdregReserve<"the shadow stack pointer", (add "SSP")>;
def : TdregReserve<"a segment register", (add "CS", "DS", "ES", "FS", "GS", "SS")>;

let Extent = "Exact" in {
  def : TdregReserve<"floating-point control or status", (add "FPCW", "FPSW", "MXCSR")>;
  def : TdregReserve<"the x87 stack is assigned after allocation", (sequence "ST%u", 0, 7)>;
  def : TdregReserve<"the low tiles are kept for use one at a time",
                     (add "TMM0_TMM1", "TMM2_TMM3")>;
}

let When = "frame_pointer" in
  def : TdregReserve<"the frame pointer", (add "RBP")>;
let When = "base_pointer" in
  def : TdregReserve<"the base pointer in 64-bit mode", (add "RBX")>;
let When = "base_pointer_32" in
  def : TdregReserve<"the base pointer in 32-bit mode", (add "RSI")>;
let When = "graal" in
  def : TdregReserve<"Graal's heap base and thread pointer", (add "R14", "R15")>;

let When = "no_avx512" in
  def : TdregReserve<"needs AVX-512", (sequence "XMM%u", 16, 31)>;
let When = "no_apx" in
  def : TdregReserve<"needs APX", (sequence "R%u", 16, 31)>;

let When = "no_64bit" in {
  def : TdregReserve<"needs 64-bit mode", (add (sequence "R%u", 8, 31), (sequence "XMM%u", 8, 31))>;

  let Extent = "Exact" in
    def : TdregReserve<"this byte has no name outside 64-bit mode",
                       (add "SIL", "SIH", "DIL", "DIH", "BPL", "BPH")>;
}
