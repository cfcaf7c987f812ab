// Eight words, which pair up, and a little of everything that the verifier checks.

include "tdreg/Target.td"
include "tdreg/Reserved.td"
include "tdreg/Copies.td"
include "tdreg/base/cases.td"

def ToyInstructions : InstrInfo;
def Toy : Target { let InstructionSet = ToyInstructions; }

def lo : SubRegIndex<32>;
def hi : SubRegIndex<32, 32>;

foreach n = 0...7 in
  def R#n : Register<"r"#n>;
foreach n = 0...2 in
  def P#n : Register<"p"#n> {
    let SubRegs = !foreach(half, [0, 1], !cast<Register>("R" # !add(n, n, half)));
    let SubRegIndices = [lo, hi];
    let CoveredBySubRegs = true;
  }
foreach name = ["V0", "V1", "WIDE", "FLAGS"] in
  def name : Register<!tolower(name)>;

def Word : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 7)>;
def Low : RegisterClass<"Toy", [i32], 32, (add R0, R1)>;
def Pair : RegisterClass<"Toy", [i64], 64, (add P0, P1, P2)>;
def Long : RegisterClass<"Toy", [i64], 64, (add Pair, WIDE)>;
def Lane : RegisterClass<"Toy", [i32], 32, (add V0, V1)>;
let isAllocatable = false in
  def Flags : RegisterClass<"Toy", [i1], 32, (add FLAGS)>;

def CSR : CalleeSavedRegs<(add R4, R5)>;
def CSR_All : CalleeSavedRegs<(add R2, R3, R4, R5)>;

def : Reserved<(add R7)>;
def : Reserved<(add R6)> { let When = "frame_pointer"; }

class Op<dag results, dag inputs> : Instruction {
  let OutOperandList = results;
  let InOperandList = inputs;
}

def LI : Op<(outs Word:$d), (ins i32imm:$value)>;
def MOV : Op<(outs Word:$d), (ins Word:$s)>;
def NEG : Op<(outs Low:$d), (ins Low:$s)>;
def SPLAT : Op<(outs Lane:$d), (ins Word:$s)>;
def LOAD : Op<(outs Word:$d), (ins ptr_rc:$address)>;
def USE : Op<(outs), (ins variable_ops)>;
def USE_TWO : Op<(outs unknown:$a, unknown:$b), (ins)>;
def STATEPOINT : Op<(outs variable_ops), (ins variable_ops)>;
def ADD : Op<(outs Word:$d), (ins Word:$a, Word:$b)> { let Constraints = "$a = $d"; }
def MUL : Op<(outs Pair:$d), (ins Word:$a, Word:$b)> { let Constraints = "@earlyclobber $d"; }
def CMP : Op<(outs), (ins Word:$a, Word:$b)> { let Defs = [FLAGS]; }
def CALL : Op<(outs), (ins i32imm:$callee)> { let isCall = true; let Uses = [R7]; }

let isTerminator = true in {
  def BEQ : Op<(outs), (ins i32imm:$target)> { let Uses = [FLAGS]; }
  let isBarrier = true in {
    def B : Op<(outs), (ins i32imm:$target)>;
    def RET : Op<(outs), (ins)>;
  }
}

def Words : RegFile<"scalar", [Word, Long]>;
def Lanes : RegFile<"vector", [Lane]>;
def : Copy<[Word], [Word], MOV>;
def : Copy<[Word], [Lane], SPLAT>;
def : NoCopy<Lanes.Classes, Words.Classes, "lanes differ">;
def : PointerClass<0, Word>;
def : PointerClass<0, Pair> { let When = "long_pointers"; }

// A cautious choice, which the verifier does not rely on.
def : TdregCondition<"frame_pointer", true>;

let Certain = true in {
  def : TdregCondition<"long_pointers", false, [TdregHas<"triple", ["toy32*"]>]>;
  foreach reason = TdregFramed in
    def : TdregCondition<"frame_pointer", true, [reason]>;
  def : TdregCondition<"frame_pointer", false, [TdregHas<"cpu", ["t*n*y"]>]>;
  def : TdregBudget<"Word", 3, [TdregHas<"feature", ["+few"]>]>;
  def : TdregCalleeSaved<"CSR", [TdregPlainConvention]>;
}
