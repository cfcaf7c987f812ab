// The registers that LLVM's PPC backend reserves.

include "tdreg/base/reserved.td"

let Extent = "SuperRegs" in {
  def : TdregReserve<"the stack pointer", (add "R1")>;
  def : TdregReserve<"the thread pointer or the small-data pointer", (add "R13")>;
  def : TdregReserve<"r0 where it reads as zero", (add "ZERO")>;
  def : TdregReserve<"stands for a register that is yet to be chosen", (add "FP", "BP")>;
  def : TdregReserve<"the link register", (add "LR", "LR8")>;
  def : TdregReserve<"the loop counter", (add "CTR", "CTR8")>;
  def : TdregReserve<"control or status", (add "RM", "VRSAVE")>;

  let When = "toc_pointer" in
    def : TdregReserve<"points to the table of contents, or belongs to the system", (add "R2")>;
  let When = "frame_pointer" in
    def : TdregReserve<"the frame pointer", (add "R31")>;
  let When = "base_pointer" in
    def : TdregReserve<"the base pointer", (add "R30")>;
  let When = "pic_32" in
    def : TdregReserve<"points to the global offset table", (add "R30")>;
  let When = "base_pointer_pic_32" in
    def : TdregReserve<"the base pointer, where r30 is taken", (add "R29")>;
  let When = "no_altivec" in
    def : TdregReserve<"needs AltiVec", (sequence "V%u", 0, 31)>;
}

let When = "aix_default_vector_abi" in
  def : TdregReserve<"kept aside by the ABI", (sequence "V%u", 20, 31)>;
