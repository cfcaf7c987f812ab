// Instructions that take any operands.

class Anything : Instruction {
  let OutOperandList = (outs);
  let InOperandList = (ins variable_ops);
}

def OP : Anything;
def CALL : Anything { let isCall = true; }
def END : Anything { let isTerminator = true; }

let isReMaterializable = true in {
  def CONST : Anything;
  def ZERO : Anything;
  def LOAD : Anything { let mayLoad = true; }
}
