// The registers that LLVM's ARM backend reserves.

include "tdreg/base/reserved.td"

let Extent = "SuperRegs" in {
  def : TdregReserve<"the stack pointer", (add "SP")>;
  def : TdregReserve<"the program counter", (add "PC")>;
  def : TdregReserve<"always reads as zero", (add "ZR")>;
  def : TdregReserve<"control or status", (add "APSR_NZCV", "FPSCR", "FPSCR_RM")>;

  let When = "frame_pointer" in
    def : TdregReserve<"the frame pointer", (add "R11")>;
  let When = "frame_pointer_r7" in
    def : TdregReserve<"the frame pointer in Thumb code and on Darwin", (add "R7")>;
  let When = "base_pointer" in
    def : TdregReserve<"the base pointer", (add "R6")>;
  let When = "platform_register" in
    def : TdregReserve<"belongs to the platform, or holds the static base", (add "R9")>;
  let When = "no_d32" in
    def : TdregReserve<"the processor has only 16 double registers", (sequence "D%u", 16, 31)>;
}
