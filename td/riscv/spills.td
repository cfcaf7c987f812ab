// How each class is spilled, and what an allocator may assume of a function.

include "tdreg/Spills.td"

def : Spill<GPR, (SW $value, $slot, 0), (LW $value, $slot, 0)> { let Size = 32; }
def : Spill<GPR, (SD $value, $slot, 0), (LD $value, $slot, 0)> { let Size = 64; }
def : Spill<FPR32, (FSW $value, $slot, 0), (FLW $value, $slot, 0)>;
def : Spill<FPR64, (FSD $value, $slot, 0), (FLD $value, $slot, 0)>;

let Stack = "scalable-vector" in {
  def : Spill<VR, (VS1R_V $value, $slot), (VL1RE8_V $value, $slot)>;
  def : Spill<VRM2, (VS2R_V $value, $slot), (VL2RE8_V $value, $slot)>;
}

// What `tdreg alloc` reads off a MIR function. A backend sets these in its options instead.
def : TdregMode<"RV64", [TdregHas<"triple", ["riscv64*"]>]>;
def : TdregCondition<"rve", false, [TdregLacks<"feature", ["+e"]>]>;
def : TdregCondition<"frame_pointer", false, TdregFrameless<16>.Probes>;
def : TdregCalleeSaved<"CSR_ILP32D_LP64D">;
