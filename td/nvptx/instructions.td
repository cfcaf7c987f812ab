// A sample of the instructions, with the names and operands that they have in LLVM's MIR.

class Op<dag results, dag inputs> : Instruction {
  let OutOperandList = results;
  let InOperandList = inputs;
}

def label : Operand<OtherVT>;

def MOV_SPECIAL : Op<(outs B32:$d), (ins SpecialRegs:$a)>;

def IMOV1r  : Op<(outs B1:$d), (ins B1:$a)>;
def MOV16r  : Op<(outs B16:$d), (ins B16:$a)>;
def IMOV32r : Op<(outs B32:$d), (ins B32:$a)>;
def IMOV64r : Op<(outs B64:$d), (ins B64:$a)>;

let isReMaterializable = true in {
  def IMOV32i : Op<(outs B32:$d), (ins i32imm:$a)>;
  def IMOV64i : Op<(outs B64:$d), (ins i64imm:$a)>;
}

def ADDi32rr : Op<(outs B32:$d), (ins B32:$a, B32:$b)>;
def ADDi64rr : Op<(outs B64:$d), (ins B64:$a, B64:$b)>;

let isTerminator = true in {
  def CBranch : Op<(outs), (ins B1:$p, label:$target)>;

  let isBarrier = true in {
    def GOTO : Op<(outs), (ins label:$target)>;
    def Return : Op<(outs), (ins)> { let isReturn = true; }
  }
}
