// The registers that LLVM's Sparc backend reserves.

include "tdreg/base/reserved.td"

def : TdregReserve<"always reads as zero", (add "G0")>;
def : TdregReserve<"a scratch register for large offsets", (add "G1")>;
def : TdregReserve<"belongs to the system", (add "G6", "G7")>;
def : TdregReserve<"the stack pointer", (add "O6")>;
def : TdregReserve<"the frame pointer", (add "I6")>;
def : TdregReserve<"the return address", (add "I7")>;
def : TdregReserve<"ancillary state", (sequence "ASR%u", 1, 31)>;

let When = "no_64bit" in
  def : TdregReserve<"belongs to the system in 32-bit code", (add "G5")>;
let When = "no_v9" in
  def : TdregReserve<"needs SPARC V9", (sequence "D%u", 16, 31)>;
let When = "application_registers" in
  def : TdregReserve<"belongs to the application", (add "G2", "G3", "G4")>;
