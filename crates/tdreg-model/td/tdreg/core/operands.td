// The types of an instruction's operands, besides register classes.

// Operand lists, as in `(outs GPR:$sum)` and `(ins GPR:$left, i32imm:$right)`.
def outs;
def ins;
def ops;

// Ends a list that can go on with any number of operands.
def variable_ops;

// An operand that can be anything, a register of any class too.
class unknown_class;
def unknown : unknown_class;

// A register of whichever class the backend uses for pointers of this kind.
class PointerLikeRegClass<int kind> {
  int RegClassKind = kind;
}

def ptr_rc : PointerLikeRegClass<0>;

// A register of `registers`, under a name of its own.
class RegisterOperand<RegisterClassLike registers, string printer = "printOperand"> : DAGOperand {
  RegisterClassLike RegClass = registers;

  // Not read.
  string OperandType = "OPERAND_REGISTER";
  string PrintMethod = printer;
  string EncoderMethod = "";
  AsmOperandClass ParserMatchClass;
  Register GIZeroRegister;
}

// An immediate, a label or an address.
class Operand<ValueType type> : DAGOperand {
  // The operands that it stands for, if it is compound: `(ops GPR:$base, i32imm:$offset)`.
  dag MIOperandInfo = (ops);

  // Not read.
  ValueType Type = type;
  string OperandType = "OPERAND_UNKNOWN";
  string PrintMethod = "printOperand";
  string EncoderMethod = "";
  AsmOperandClass ParserMatchClass = ImmAsmOperand;
  code MCOperandPredicate;
}

let OperandType = "OPERAND_IMMEDIATE" in
  foreach type = [i1, i8, i16, i32, i64, f32, f64] in
    def type#imm : Operand<type>;

// Operands with default values, which are not read. `zero_reg` there means no register.
def zero_reg;

class OperandWithDefaultOps<ValueType type, dag defaults> : Operand<type> {
  dag DefaultOps = defaults;
}

class OptionalDefOperand<ValueType type, dag parts, dag defaults>
    : OperandWithDefaultOps<type, defaults> {
  let MIOperandInfo = parts;
}

class PredicateOp;

class PredicateOperand<ValueType type, dag parts, dag always>
    : OperandWithDefaultOps<type, always>, PredicateOp {
  let MIOperandInfo = parts;
}

// The patterns that LLVM's immediate operands often have as a second parent. Not read.

class SDNode;

def imm : SDNode;
def timm : SDNode;
def fpimm : SDNode;

class SDNodeXForm<SDNode node, code transform> {
  SDNode Opcode = node;
  code XFormFunction = transform;
}

def NOOP_SDNodeXForm : SDNodeXForm<imm, [{}]>;

class PatLeaf<dag pattern, code test = [{}], SDNodeXForm transform = NOOP_SDNodeXForm> {
  list<dag> Fragments = [pattern];
  code PredicateCode = test;
  SDNodeXForm OperandTransform = transform;
}

class ImmLeaf<ValueType type, code test, SDNodeXForm transform = NOOP_SDNodeXForm, SDNode node = imm>
    : PatLeaf<(type node), test, transform>;

class TImmLeaf<ValueType type, code test, SDNodeXForm transform = NOOP_SDNodeXForm>
    : ImmLeaf<type, test, transform, timm>;
