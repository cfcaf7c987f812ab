// The registers that LLVM's Mips backend reserves.

include "tdreg/base/reserved.td"

def : TdregReserve<"always reads as zero", (add "ZERO")>;
def : TdregReserve<"belongs to the kernel", (add "K0", "K1")>;
def : TdregReserve<"the stack pointer", (add "SP")>;
def : TdregReserve<"a hardware register", (add "HWR2", "HWR29")>;
def : TdregReserve<"DSP control or status",
                   (add "DSPPos", "DSPSCount", "DSPCarry", "DSPEFI", "DSPOutFlag")> {
  let Extent = "Exact";
}
def : TdregReserve<"MSA control or status", (add "MSACtrl")>;

let When = "global_pointer" in
  def : TdregReserve<"the global pointer", (add "GP")>;
let When = "frame_pointer" in
  def : TdregReserve<"the frame pointer", (add "FP")>;
let When = "base_pointer" in
  def : TdregReserve<"the base pointer", (add "S7")>;

let When = "mips16" in
  def : TdregReserve<"the return address", (add "RA")>;

let Extent = "Exact" in {
  let When = "fp64" in
    def : TdregReserve<"doubles are not pairs in this mode", (add "AFGR64")>;
  let When = "fp32" in
    def : TdregReserve<"doubles are pairs in this mode", (add "FGR64")>;

  let When = "mips16" in
    def : TdregReserve<"a scratch register in MIPS16 code", (add "T0", "T1")>;
  let When = "mips16_frame_pointer" in
    def : TdregReserve<"the frame pointer in MIPS16 code", (add "S0")>;
  let When = "mips16_save_s2" in
    def : TdregReserve<"holds the return address in floating-point stubs", (add "S2")>;
  let When = "nacl" in
    def : TdregReserve<"belongs to the sandbox", (add "T6", "T7", "T8")>;
}
