// The registers that LLVM's Hexagon backend reserves.

include "tdreg/base/reserved.td"

let Extent = "SuperRegs" in {
  def : TdregReserve<"the stack pointer", (add "R29")>;
  def : TdregReserve<"the frame pointer", (add "R30")>;
  def : TdregReserve<"the link register", (add "R31")>;
  def : TdregReserve<"lives only within a packet", (add "VTMP")>;
  def : TdregReserve<"a vector pair in reverse order", (sequence "WR%u", 0, 15)>;
  def : TdregReserve<"belongs to the guest's exception handler", (add "GELR", "GSR", "GOSP", "G3")>;
  def : TdregReserve<"drives a hardware loop", (add "SA0", "LC0", "SA1", "LC1")>;
  def : TdregReserve<"a counter", (add
    "UPCYCLELO", "UPCYCLEHI", "PKTCOUNTLO", "PKTCOUNTHI", "UTIMERLO", "UTIMERHI")>;
  def : TdregReserve<"control or status", (add
    "PC", "GP", "UGP", "P3_0", "C8", "USR", "USR_OVF", "CS0", "CS1", "FRAMELIMIT", "FRAMEKEY")>;

  let When = "platform_register" in
    def : TdregReserve<"belongs to the operating system", (add "R19")>;
}
