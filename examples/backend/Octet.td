// Octet, an imaginary processor with eight 8-bit registers that pair up into four 16-bit ones.

include "tdreg/Target.td"
include "tdreg/Reserved.td"
include "tdreg/Copies.td"
include "tdreg/Spills.td"

def OctetInstructions : InstrInfo;
def Octet : Target { let InstructionSet = OctetInstructions; }

// Registers

def lo : SubRegIndex<8>;
def hi : SubRegIndex<8, 8>;

foreach n = 0...7 in
  def R#n : Register<"r" # n> { let HWEncoding = n; }

foreach n = 0...3 in
  def W#n : Register<"w" # n> {
    let HWEncoding = n;
    let SubRegs = [!cast<Register>("R" # !mul(n, 2)), !cast<Register>("R" # !add(!mul(n, 2), 1))];
    let SubRegIndices = [lo, hi];
    let CoveredBySubRegs = true;
  }

def SP : Register<"sp"> { let HWEncoding = 4; }

def Byte : RegisterClass<"Octet", [i8], 8, (sequence "R%u", 0, 7)>;
def Word : RegisterClass<"Octet", [i16], 8, (sequence "W%u", 0, 3)>;

// Only these pairs can address memory.
def Pointer : RegisterClass<"Octet", [i16], 8, (add W2, W3)>;

def CalleeSaved : CalleeSavedRegs<(add W2, W3)>;
def : Reserved<(add SP)> { let Reason = "the stack pointer"; }

// Instructions

class Op<dag results, dag inputs> : Instruction {
  let OutOperandList = results;
  let InOperandList = inputs;
}

def label : Operand<OtherVT>;

def MOV  : Op<(outs Byte:$d), (ins Byte:$s)>;
def MOVW : Op<(outs Word:$d), (ins Word:$s)>;

let isReMaterializable = true in
  def LDI : Op<(outs Byte:$d), (ins i8imm:$value)>;

// Arithmetic replaces its first input.
let Constraints = "$a = $d" in {
  foreach name = ["ADD", "SUB", "XOR"] in
    def name : Op<(outs Byte:$d), (ins Byte:$a, Byte:$b)>;
  def INCW : Op<(outs Word:$d), (ins Word:$a)>;
}

let mayLoad = true in {
  def LD : Op<(outs Byte:$d), (ins Pointer:$address)>;

  let Uses = [SP] in {
    def LDS  : Op<(outs Byte:$d), (ins i8imm:$offset)>;
    def LDSW : Op<(outs Word:$d), (ins i8imm:$offset)>;
  }
}

let mayStore = true, Uses = [SP] in {
  def STS  : Op<(outs), (ins Byte:$s, i8imm:$offset)>;
  def STSW : Op<(outs), (ins Word:$s, i8imm:$offset)>;
}

let isCall = true in
  def CALL : Op<(outs), (ins i16imm:$address)>;

let isTerminator = true in {
  def BNZ : Op<(outs), (ins Byte:$test, label:$target)>;
  def RET : Op<(outs), (ins)> { let isReturn = true; let isBarrier = true; }
}

// How values move

def : Copy<[Byte], [Byte], MOV>;
def : Copy<[Word], [Word], MOVW>;

def : Spill<Byte, (STS $value, $slot, SP:$implicit), (LDS $value, $slot, SP:$implicit)>;
def : Spill<Word, (STSW $value, $slot, SP:$implicit), (LDSW $value, $slot, SP:$implicit)>;
