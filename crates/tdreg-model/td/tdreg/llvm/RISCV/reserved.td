// The registers that LLVM's RISCV backend reserves.

include "tdreg/base/reserved.td"

def : TdregReserve<"always reads as zero", (add "X0", "DUMMY_REG_PAIR_WITH_X0")>;
def : TdregReserve<"the stack pointer", (add "X2")>;
def : TdregReserve<"the global pointer", (add "X3")>;
def : TdregReserve<"the thread pointer", (add "X4")>;
def : TdregReserve<"the shadow stack pointer", (add "SSP")>;
def : TdregReserve<"vector control or status", (add "VL", "VLENB", "VTYPE", "VXRM", "VXSAT")>;
def : TdregReserve<"floating-point control or status", (add "FFLAGS", "FRM")>;
def : TdregReserve<"a coprocessor's state", (add "SF_VCIX_STATE", "VCIX_STATE")>;

let When = "frame_pointer" in
  def : TdregReserve<"the frame pointer", (add "X8")>;
let When = "base_pointer" in
  def : TdregReserve<"the base pointer", (add "X9")>;
let When = "graal" in
  def : TdregReserve<"Graal's thread pointer and heap base", (add "X23", "X27")>;
let When = "rve" in
  def : TdregReserve<"the embedded base has only 16 registers", (sequence "X%u", 16, 31)>;
