// Instructions, as far as registers are concerned.

class Instruction {
  // The explicit results and inputs.
  dag OutOperandList;
  dag InOperandList;

  // The registers that it always writes and reads, although no operand names them.
  list<Register> Defs = [];
  list<Register> Uses = [];

  // Separated by commas: `$a = $b` if a result and an input must be the same register, and
  // `@earlyclobber $a` if a result is written before the inputs are read.
  string Constraints = "";

  // Whether the operands that `variable_ops` stands for are results.
  bit variadicOpsAreDefs = false;

  bit isCall = false;
  bit isReturn = false;

  // Whether it belongs at the end of a block, and whether control never passes it.
  bit isTerminator = false;
  bit isBarrier = false;

  // Whether running it again can take the place of keeping its result.
  bit isReMaterializable = false;

  bit mayLoad;
  bit mayStore;

  // Pseudo-instructions are numbered before real ones.
  bit isPseudo = false;

  // Not read.
  string Namespace = "";
  int Size = 0;
  int CodeSize = 0;
  int AddedComplexity = 0;
  bits<64> TSFlags = 0;
  list<dag> Pattern;
  list<Predicate> Predicates = [];
  InstrItinClass Itinerary = NoItinerary;
  string AsmMatchConverter = "";
  string AsmString = "";
  string AsmVariantName = "";
  string DecoderMethod = "";
  string DecoderNamespace = "";
  string DisableEncoding = "";
  string PostEncoderMethod = "";
  string TwoOperandAliasConstraint = "";
  bit hasSideEffects;
  bit canFoldAsLoad = false;
  bit hasCtrlDep = false;
  bit hasDelaySlot = false;
  bit hasExtraDefRegAllocReq = false;
  bit hasExtraSrcRegAllocReq = false;
  bit hasNoSchedulingInfo = false;
  bit hasPostISelHook = false;
  bit isAdd = false;
  bit isAsCheapAsAMove = false;
  bit isAsmParserOnly = false;
  bit isBitcast = false;
  bit isBranch = false;
  bit isCodeGenOnly = false;
  bit isCommutable = false;
  bit isCompare = false;
  bit isConvergent = false;
  bit isConvertibleToThreeAddress = false;
  bit isIndirectBranch = false;
  bit isMeta = false;
  bit isMoveImm = false;
  bit isMoveReg = false;
  bit isNotDuplicable = false;
  bit isPredicable = false;
  bit isSelect = false;
  bit isTrap = false;
  bit mayRaiseFPException = false;
  bit UseNamedOperandTable = false;
  bit usesCustomInserter = false;
}

// Not read.
class InstrInfo {
  bit guessInstructionProperties = true;
  bit isLittleEndianEncoding = false;
}

// The instructions that every target has.

class StandardPseudoInstruction<dag results = (outs), dag inputs = (ins variable_ops)>
    : Instruction {
  let OutOperandList = results;
  let InOperandList = inputs;
  let Namespace = "TargetOpcode";
  let isPseudo = true;
}

defvar TdregResult = (outs unknown:$result);

// The value that came from the predecessor taken: pairs of a register and a block.
def PHI : StandardPseudoInstruction<TdregResult>;

def COPY : StandardPseudoInstruction<TdregResult, (ins unknown:$source)>;

// A value that is never looked at.
let isReMaterializable = true in
  def IMPLICIT_DEF : StandardPseudoInstruction<TdregResult, (ins)>;

// A value put together from pairs of a register and a sub-register index.
def REG_SEQUENCE : StandardPseudoInstruction<TdregResult, (ins unknown:$first, variable_ops)>;

// One part of a value, and a value with one part replaced.
def EXTRACT_SUBREG : StandardPseudoInstruction<TdregResult, (ins unknown:$whole, i32imm:$index)>;
let Constraints = "$whole = $result" in
  def INSERT_SUBREG
      : StandardPseudoInstruction<TdregResult, (ins unknown:$whole, unknown:$part, i32imm:$index)>;

// A value of which one part is given and the rest is already known.
def SUBREG_TO_REG
    : StandardPseudoInstruction<TdregResult, (ins unknown:$rest, unknown:$part, i32imm:$index)>;

// Changes which registers are live, and does nothing else.
def KILL : StandardPseudoInstruction;

// Stands for the instructions that follow it, which run as one.
def BUNDLE : StandardPseudoInstruction;

def INLINEASM : StandardPseudoInstruction;
def INLINEASM_BR : StandardPseudoInstruction;

// Notes for debuggers and unwinders.
def DBG_VALUE : StandardPseudoInstruction;
def DBG_VALUE_LIST : StandardPseudoInstruction;
def DBG_LABEL : StandardPseudoInstruction<(outs), (ins unknown:$label)>;
def EH_LABEL : StandardPseudoInstruction<(outs), (ins i32imm:$label)>;
def CFI_INSTRUCTION : StandardPseudoInstruction<(outs), (ins i32imm:$directive)>;
