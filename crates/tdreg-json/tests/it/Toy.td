// Gives as many keys as it can a value other than their default.

include "tdreg/Target.td"
include "tdreg/Reserved.td"
include "tdreg/Copies.td"

def Toy : Target;
def Big : HwMode<"+big", []>;
def ABI : RegAltNameIndex;

def lo : SubRegIndex<32>;
def hi : SubRegIndex<32, 32>;
def half : SubRegIndex<16>;

foreach i = 0...3 in {
  def H#i : Register<"h"#i>;
  def R#i : RegisterWithSubRegs<"r"#i, [!cast<Register>("H"#i)]>, DwarfRegNum<[i]> {
    let SubRegIndices = [half];
    let HWEncoding = i;
    let RegAltNameIndices = [ABI];
    let AltNames = ["a\"\\"#i];
    let CostPerUse = [i];
  }
}
def Zero : Register<"zero"> { let isConstant = true; }
def Flags : Register<"flags">;
def Carry : Register<"carry">, DwarfRegAlias<R0> { let Aliases = [Flags]; }
def Pairs : RegisterTuples<[lo, hi], [(add R0, R2), (add R1, R3)]>;

def Half : RegisterClass<"Toy", [i16], 16, (sequence "H%u", 0, 3)>;
def GPR : RegisterClass<"Toy", [i32, f32], 32, (add R3, R2, R1, R0)> {
  let RegInfos = RegInfoByHwMode<[DefaultMode, Big], [RegInfo<32, 32, 32>, RegInfo<32, 64, 64>]>;
  let AltOrders = [(add R0, R1)];
  let AllocationPriority = 3;
}
def Low : RegisterClass<"Toy", [i32], 32, (add R0, R1)>;
def Wide : RegisterClass<"Toy", [i64], 64, (add Pairs)>;
def Status : RegisterClass<"Toy", [i32], 32, (add Flags)> { let CopyCost = -1; }

def Saved : CalleeSavedRegs<(add R3, R2)>;
def Integer : RegisterBank<"int", [GPR]>;

def : Reserved<(add Zero)>;
def : Reserved<(add R3)> { let When = "frame_pointer"; }

def ADD : Instruction {
  let OutOperandList = (outs GPR:$sum);
  let InOperandList = (ins GPR:$left, i32imm:$right);
  let Constraints = "$sum = $left";
  let Defs = [Flags];
}
def : Copy<[GPR], [GPR], ADD>;
