// Enough of RISC-V's instructions to write small functions. Only their operands matter here.

class Op<dag results, dag inputs> : Instruction {
  let OutOperandList = results;
  let InOperandList = inputs;
}

def simm12 : Operand<XLen>;
def uimm20 : Operand<XLen>;
def label : Operand<OtherVT>;

// Arithmetic

foreach name = ["ADD", "SUB", "MUL", "AND", "OR", "XOR", "SLL", "SRL", "SLT"] in
  def name : Op<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;

let isReMaterializable = true in {
  def ADDI : Op<(outs GPR:$rd), (ins GPR:$rs1, simm12:$imm)>;
  def LUI  : Op<(outs GPR:$rd), (ins uimm20:$imm)>;
}

// A compressed instruction has no room for a third register: the result replaces an input.
let Constraints = "$rs1 = $rd" in
  def C_AND : Op<(outs GPRC:$rd), (ins GPRC:$rs1, GPRC:$rs2)>;

multiclass FloatOps<RegisterClass FPR> {
  def FSGNJ_#NAME : Op<(outs FPR:$rd), (ins FPR:$rs1, FPR:$rs2)>;

  let Uses = [FRM] in {
    def FADD_#NAME : Op<(outs FPR:$rd), (ins FPR:$rs1, FPR:$rs2)>;
    def FMUL_#NAME : Op<(outs FPR:$rd), (ins FPR:$rs1, FPR:$rs2)>;
  }
}

defm S : FloatOps<FPR32>;
defm D : FloatOps<FPR64>;

def FMV_W_X : Op<(outs FPR32:$rd), (ins GPR:$rs1)>;
def FMV_X_W : Op<(outs GPR:$rd), (ins FPR32:$rs1)>;

// Vectors

let Defs = [VL, VTYPE] in
  def VSETVLI : Op<(outs GPR:$rd), (ins GPR:$length, simm12:$type)>;

let Uses = [VL, VTYPE] in {
  def VADD_VV    : Op<(outs VR:$vd), (ins VR:$vs2, VR:$vs1)>;
  def VMERGE_VVM : Op<(outs VR:$vd), (ins VR:$vs2, VR:$vs1, VMV0:$mask)>;

  // The wide result would overwrite elements of an input that are yet to be read.
  let Constraints = "@earlyclobber $vd" in
    def VWADD_VV : Op<(outs VRM2:$vd), (ins VR:$vs2, VR:$vs1)>;
}

def VMV1R_V : Op<(outs VR:$vd), (ins VR:$vs2)>;
def VMV2R_V : Op<(outs VRM2:$vd), (ins VRM2:$vs2)>;

// Memory

let mayLoad = true in {
  def LW       : Op<(outs GPR:$rd), (ins GPR:$base, simm12:$offset)>;
  def LD       : Op<(outs GPR:$rd), (ins GPR:$base, simm12:$offset)>;
  def FLW      : Op<(outs FPR32:$rd), (ins GPR:$base, simm12:$offset)>;
  def FLD      : Op<(outs FPR64:$rd), (ins GPR:$base, simm12:$offset)>;
  def VL1RE8_V : Op<(outs VR:$vd), (ins GPR:$base)>;
  def VL2RE8_V : Op<(outs VRM2:$vd), (ins GPR:$base)>;
}

let mayStore = true in {
  def SW     : Op<(outs), (ins GPR:$value, GPR:$base, simm12:$offset)>;
  def SD     : Op<(outs), (ins GPR:$value, GPR:$base, simm12:$offset)>;
  def FSW    : Op<(outs), (ins FPR32:$value, GPR:$base, simm12:$offset)>;
  def FSD    : Op<(outs), (ins FPR64:$value, GPR:$base, simm12:$offset)>;
  def VS1R_V : Op<(outs), (ins VR:$value, GPR:$base)>;
  def VS2R_V : Op<(outs), (ins VRM2:$value, GPR:$base)>;
}

// Control flow

let isCall = true, isPseudo = true, Defs = [X1] in
  def PseudoCALL : Op<(outs), (ins label:$callee)>;

let isTerminator = true in {
  foreach name = ["BEQ", "BNE", "BLT", "BGE"] in
    def name : Op<(outs), (ins GPR:$rs1, GPR:$rs2, label:$target)>;

  let isBarrier = true, isPseudo = true in {
    def PseudoBR : Op<(outs), (ins label:$target)>;
    def PseudoRET : Op<(outs), (ins)> { let isReturn = true; }
  }
}
