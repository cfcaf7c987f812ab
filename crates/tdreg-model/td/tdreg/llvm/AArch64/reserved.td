// The registers that LLVM's AArch64 backend reserves.

include "tdreg/base/reserved.td"

def : TdregReserve<"the stack pointer", (add "SP")>;
def : TdregReserve<"always reads as zero", (add "XZR")>;
def : TdregReserve<"floating-point control or status", (add "FPCR", "FPMR", "FPSR")>;
def : TdregReserve<"the vector length", (add "VG")>;

// LLVM 21 stops one short of the last register in each of these runs.
let Extent = "Exact" in
  def : TdregReserve<"upper bits that no instruction can name", (add
    (sequence "W%u_HI", 0, 29), (sequence "B%u_HI", 0, 30), (sequence "H%u_HI", 0, 30),
    (sequence "S%u_HI", 0, 30), (sequence "D%u_HI", 0, 30), (sequence "Q%u_HI", 0, 30))>;

let Extent = "SuperRegs" in {
  let When = "frame_pointer" in
    def : TdregReserve<"the frame pointer", (add "W29")>;
  let When = "base_pointer" in
    def : TdregReserve<"the base pointer", (add "W19")>;
  let When = "platform_register" in
    def : TdregReserve<"belongs to the operating system", (add "W18")>;
  let When = "speculative_load_hardening" in
    def : TdregReserve<"tracks misspeculation", (add "W16")>;
  let When = "graal" in
    def : TdregReserve<"Graal's heap base and thread pointer", (add "W27", "W28")>;
  let When = "arm64ec" in
    def : TdregReserve<"has no place in an x86-64 thread's context",
                       (add "W13", "W14", "W23", "W24", "W28", (sequence "B%u", 16, 31))>;
}

let When = "sve" in
  def : TdregReserve<"the first-fault state", (add "FFR")>;
let When = "sme" in
  def : TdregReserve<"instructions name matrix tiles outright", (add "ZA")>;
let When = "sme2" in
  def : TdregReserve<"the look-up table", (add "ZT0")>;
