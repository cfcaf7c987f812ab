// A sample of the instructions, with the names and operands that they have in LLVM's MIR.

class Op<dag results, dag inputs> : Instruction {
  let OutOperandList = results;
  let InOperandList = inputs;
}

// Sources, each a register or an immediate.
def SSrc_b32 : RegisterOperand<SReg_32>;
def SSrc_b64 : RegisterOperand<SReg_64>;
def VSrc_b32 : RegisterOperand<VS_32>;
def VSrc_b64 : RegisterOperand<VS_64>;

def label : Operand<OtherVT>;

//
// Scalar instructions run once for the wavefront. Most leave a flag in SCC.
//

class Unary32  : Op<(outs SReg_32:$sdst), (ins SSrc_b32:$src0)>;
class Unary64  : Op<(outs SReg_64:$sdst), (ins SSrc_b64:$src0)>;
class Binary32 : Op<(outs SReg_32:$sdst), (ins SSrc_b32:$src0, SSrc_b32:$src1)>;
class Binary64 : Op<(outs SReg_64:$sdst), (ins SSrc_b64:$src0, SSrc_b64:$src1)>;

let isReMaterializable = true in {
  def S_MOV_B32 : Unary32;
  def S_MOV_B64 : Unary64;
}

def S_SEXT_I32_I8  : Unary32;
def S_SEXT_I32_I16 : Unary32;

let Uses = [SCC] in {
  def S_CSELECT_B32 : Binary32;
  def S_CSELECT_B64 : Binary64;
}

let Defs = [SCC] in {
  foreach logic = ["AND", "OR", "XOR"] in {
    def S_#logic#_B32 : Binary32;
    def S_#logic#_B64 : Binary64;
  }

  foreach test = ["EQ", "LG"] in {
    def S_CMP_#test#_U32 : Op<(outs), (ins SSrc_b32:$src0, SSrc_b32:$src1)>;
    def S_CMP_#test#_U64 : Op<(outs), (ins SSrc_b64:$src0, SSrc_b64:$src1)>;
  }

  def S_BCNT1_I32_B32 : Unary32;
  def S_BFE_I32 : Binary32;
  def S_BFE_U32 : Binary32;
  def S_ADD_U32 : Binary32;
  def S_SUB_U32 : Binary32;

  // These take the carry in from SCC too.
  let Uses = [SCC] in {
    def S_ADDC_U32 : Binary32;
    def S_SUBB_U32 : Binary32;
  }

  // The same with both carries in registers, until they are expanded.
  let isPseudo = true in
    foreach op = ["ADD", "SUB"] in
      def S_#op#_CO_PSEUDO : Op<(outs SReg_32:$sdst, SReg_64:$carry_out),
                                (ins SSrc_b32:$src0, SSrc_b32:$src1, SReg_64:$carry_in)>;
}

let mayLoad = true in
  def S_LOAD_DWORD_IMM
      : Op<(outs SReg_32_XM0:$sdst), (ins SReg_64:$sbase, i32imm:$offset, i32imm:$cache)>;

let mayStore = true in
  def S_BUFFER_STORE_DWORD_SGPR
      : Op<(outs), (ins SReg_32_XM0:$sdata, SReg_128:$sbase, SReg_32:$soffset, i32imm:$cache)>;

//
// Vector instructions run in each thread that EXEC selects.
//

class VectorOp<dag results, dag inputs, list<Register> uses = []> : Op<results, inputs> {
  let Uses = uses # [EXEC];
}

let isReMaterializable = true in
  def V_MOV_B32_e32 : VectorOp<(outs VGPR_32:$vdst), (ins VSrc_b32:$src0)>;

foreach op = ["AND_B32", "OR_B32", "XOR_B32", "BCNT_U32_B32"] in
  def V_#op#_e64 : VectorOp<(outs VGPR_32:$vdst), (ins VSrc_b32:$src0, VSrc_b32:$src1)>;

foreach op = ["BFE_I32", "BFE_U32"] in
  def V_#op#_e64
      : VectorOp<(outs VGPR_32:$vdst), (ins VSrc_b32:$src0, VSrc_b32:$offset, VSrc_b32:$width)>;

def V_LSHLREV_B64_e64 : VectorOp<(outs VReg_64:$vdst), (ins VSrc_b32:$shift, VSrc_b64:$src1)>;

// In each thread, `src1` if its bit of `mask` is set and `src0` if not.
def V_CNDMASK_B32_e64
    : VectorOp<(outs VGPR_32:$vdst),
               (ins i32imm:$src0_modifiers, VSrc_b32:$src0, i32imm:$src1_modifiers, VSrc_b32:$src1,
                    SReg_64_XEXEC:$mask)>;

// The short encoding has no room for a mask or a carry, so those are in VCC.
let Defs = [VCC] in {
  def V_CMP_NE_U32_e32 : VectorOp<(outs), (ins VSrc_b32:$src0, VGPR_32:$src1)>;
  def V_ADDC_U32_e32 : VectorOp<(outs VGPR_32:$vdst), (ins VSrc_b32:$src0, VGPR_32:$src1), [VCC]>;
}

// The only way from a vector register to a scalar one: it takes the first running thread's value.
def V_READFIRSTLANE_B32 : VectorOp<(outs SReg_32_XM0:$sdst), (ins VGPR_32:$src0)>;

//
// Control flow. Threads that disagree on a branch take turns, by way of EXEC.
//

// Saves EXEC in the result, then combines it with the source.
let Defs = [EXEC, SCC], Uses = [EXEC] in {
  def S_AND_SAVEEXEC_B64 : Unary64;
  def S_OR_SAVEEXEC_B64 : Unary64;
}

let isTerminator = true in {
  // Changes to EXEC that must stay at the end of their block.
  let Defs = [SCC], isPseudo = true in {
    def S_OR_B64_term : Binary64;
    def S_XOR_B64_term : Binary64;
  }

  def S_CBRANCH_SCC1  : Op<(outs), (ins label:$target)> { let Uses = [SCC]; }
  def S_CBRANCH_EXECZ : Op<(outs), (ins label:$target)> { let Uses = [EXEC]; }

  // Marks where a block can be skipped if no thread runs it.
  let isPseudo = true in
    def SI_MASK_BRANCH : Op<(outs), (ins label:$target)> { let Uses = [EXEC]; }

  let isBarrier = true in {
    def S_BRANCH : Op<(outs), (ins label:$target)>;

    let isReturn = true in {
      def S_ENDPGM : Op<(outs), (ins i16imm:$status)>;
      def S_SETPC_B64_return : Op<(outs), (ins SReg_64:$address)>;
    }
  }
}
