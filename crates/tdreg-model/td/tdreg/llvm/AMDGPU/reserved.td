// The registers that LLVM's AMDGPU backend reserves.

include "tdreg/base/reserved.td"

// A function's register budgets, stack registers and scratch descriptor are added at run time.

def : TdregReserve<"selects the threads that run", (add "EXEC")>;
def : TdregReserve<"set just before the instructions that read it", (add "M0")>;
def : TdregReserve<"locates the wavefront's scratch memory", (add "FLAT_SCR")>;
def : TdregReserve<"the floating-point mode", (add "MODE")>;
def : TdregReserve<"belongs to the trap handler", (add "TBA", "TMA", (sequence "TTMP%u", 0, 15))>;
def : TdregReserve<"used to replay memory accesses", (add "XNACK_MASK")>;
def : TdregReserve<"counts operations in flight", (add "ASYNCcnt", "TENSORcnt")>;
def : TdregReserve<"always reads as zero", (add "SGPR_NULL", "SGPR_NULL64")>;

def : TdregReserve<"can only be read", (add
  "SRC_VCCZ", "SRC_EXECZ", "SRC_SCC", "SRC_POPS_EXITING_WAVE_ID", "LDS_DIRECT",
  "SRC_SHARED_BASE", "SRC_SHARED_LIMIT", "SRC_PRIVATE_BASE", "SRC_PRIVATE_LIMIT",
  "SRC_FLAT_SCRATCH_BASE_LO", "SRC_FLAT_SCRATCH_BASE_HI")>;

let When = "no_agprs", Extent = "SuperRegs" in
  def : TdregReserve<"needs matrix instructions", (sequence "AGPR%u_LO16", 0, 255)>;
let When = "base_pointer" in
  def : TdregReserve<"the base pointer", (add "SGPR34")>;
let When = "frame_placeholders" in
  def : TdregReserve<"stands for a register that is yet to be chosen",
                     (add "SP_REG", "FP_REG", "PRIVATE_RSRC_REG")>;
