// The classes. `SGPR_N` holds general scalar registers alone and `SReg_N` adds the special ones;
// an `X` in a name stands for "except".

// A wide value is the hardest to place, so it goes first, and it is copied in 32-bit parts.
class GCNClass<list<ValueType> types, dag members> : RegisterClass<"AMDGPU", types, 32, members> {
  defvar parts = !srl(!head(types).Size, 5);
  let AllocationPriority = parts;
  let CopyCost = parts;
}

defvar Types32  = [i32, f32, i16, f16];
defvar Types64  = [i64, f64, v2i32, v2f32];
defvar Types96  = [v3i32, v3f32];
defvar Types128 = [v4i32, v4f32, v2i64];
defvar Types256 = [v8i32, v8f32];
defvar Types512 = [v16i32, v16f32];

// Scalar registers

def SGPR_32  : GCNClass<Types32, (sequence "SGPR%u", 0, 103)>;
def SGPR_64  : GCNClass<Types64, (add SGPR_64Regs)>;
def SGPR_128 : GCNClass<Types128, (add SGPR_128Regs)>;
def SGPR_256 : GCNClass<Types256, (add SGPR_256Regs)>;
def SGPR_512 : GCNClass<Types512, (add SGPR_512Regs)>;

let isAllocatable = false in {
  def TTMP_32  : GCNClass<Types32, (sequence "TTMP%u", 0, 11)>;
  def TTMP_64  : GCNClass<Types64, (add TTMP_64Regs)>;
  def TTMP_128 : GCNClass<Types128, (add TTMP_128Regs)>;
  def M0_CLASS : GCNClass<Types32, (add M0)>;

  let CopyCost = -1 in
    def SCC_CLASS : GCNClass<[i1], (add SCC)>;
}

// Scalar memory instructions can load into or store from neither M0 nor EXEC.
def SReg_32_XM0 : GCNClass<Types32,
  (add SGPR_32, VCC_LO, VCC_HI, FLAT_SCR_LO, FLAT_SCR_HI,
       TTMP_32, TMA_LO, TMA_HI, TBA_LO, TBA_HI)>;

def SReg_32 : GCNClass<Types32,
  (add SReg_32_XM0, EXEC_LO, EXEC_HI, M0_CLASS)>;

def SReg_64_XEXEC : GCNClass<Types64, (add SGPR_64, VCC, FLAT_SCR, TTMP_64, TMA, TBA)>;
def SReg_64       : GCNClass<Types64, (add SReg_64_XEXEC, EXEC)>;
def SReg_128      : GCNClass<Types128, (add SGPR_128, TTMP_128)>;

// Vector registers

def VGPR_32  : GCNClass<Types32, (sequence "VGPR%u", 0, 255)>;
def VReg_64  : GCNClass<Types64, (add VGPR_64Regs)>;
def VReg_96  : GCNClass<Types96, (add VGPR_96Regs)>;
def VReg_128 : GCNClass<Types128, (add VGPR_128Regs)>;
def VReg_256 : GCNClass<Types256, (add VGPR_256Regs)>;
def VReg_512 : GCNClass<Types512, (add VGPR_512Regs)>;

// A vector instruction can read either kind, but every value is of one kind or the other.
let isAllocatable = false in {
  def VS_32 : GCNClass<Types32, (add VGPR_32, SReg_32)>;
  def VS_64 : GCNClass<Types64, (add VReg_64, SReg_64)>;
}
