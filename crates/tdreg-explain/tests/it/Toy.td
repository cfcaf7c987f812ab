include "tdreg/Target.td"
include "tdreg/Reserved.td"
include "tdreg/Copies.td"

def Toy : Target;
def Big : HwMode<"+big", []>;
def ABI : RegAltNameIndex;

def top8 : SubRegIndex<8, 8>;
def top16 : SubRegIndex<16, 16>;
def lo : SubRegIndex<32>;
def hi : SubRegIndex<32, 32>;

foreach i = 0...7 in {
  def B#i : Register<"b"#i>;
  def H#i : RegisterWithSubRegs<"r"#i, [!cast<Register>("B"#i)]> { let SubRegIndices = [top8]; }
  def W#i : RegisterWithSubRegs<"r"#i, [!cast<Register>("H"#i)]>, DwarfRegNum<[i]> {
    let SubRegIndices = [top16];
    let HWEncoding = i;
    let RegAltNameIndices = [ABI];
    let AltNames = [!if(!eq(i, 7), "sp", "a"#i)];
  }
}
def FLAGS : Register<"flags">;
def CARRY : Register<"carry"> { let Aliases = [FLAGS]; }

def All : RegisterClass<"Toy", [i32], 32, (add (sequence "W%u", 0, 6), W7)>;
def NoSP : RegisterClass<"Toy", [i32], 32, (sub All, W7)>;
def Low : RegisterClass<"Toy", [i32], 32, (rotl (trunc NoSP, 3), 1)>;
def Pairs : RegisterTuples<[lo, hi], [(add All), (shl All, 1)]>;
def Wide : RegisterClass<"Toy", [i64], 64, (add Pairs)>;
def Status : RegisterClass<"Toy", [i32], 32, (add FLAGS)> {
  let RegInfos = RegInfoByHwMode<[DefaultMode, Big], [RegInfo<32, 32, 32>, RegInfo<64, 64, 64>]>;
  let isAllocatable = false;
}

def Saved : CalleeSavedRegs<(add W4, W5)>;
def SavedAll : CalleeSavedRegs<(add Saved, W6)>;

def : Reserved<(add W7)> { let Reason = "the stack pointer"; }
def : Reserved<(add W6)> { let When = "frame_pointer"; }
def : NoCopy<[Status], [All], "only a branch reads the flags">;
