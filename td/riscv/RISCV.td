// RISC-V, with 32 or 64 bits and the F, D and V extensions.
//
// Start here if descriptions are new to you. `tdreg show td/riscv/RISCV.td` sums it up, and
// `tdreg show td/riscv/RISCV.td sp` explains one register.

include "tdreg/Target.td"
include "tdreg/Reserved.td"

def RISCVInstructions : InstrInfo;
def RISCV : Target { let InstructionSet = RISCVInstructions; }

//
// Modes
//
// RV32 and RV64 have the same integer registers at different widths. One description serves
// both: whatever depends on the width is given once for each mode.
//

defvar RV32 = DefaultMode;
def RV64 : HwMode<"+64bit", []>;

def XLen : ValueTypeByHwMode<[RV32, RV64], [i32, i64]>;
def XLenSizes : RegInfoByHwMode<[RV32, RV64], [RegInfo<32, 32, 32>, RegInfo<64, 64, 64>]>;

//
// Integer registers
//

// A register is `x2` to the hardware and `sp` to the ABI.
def ABIRegAltName : RegAltNameIndex;

class NumberedRegister<string file, int number, string abi_name>
    : Register<file # number, [abi_name]> {
  let HWEncoding = number;
  let RegAltNameIndices = [ABIRegAltName];
}

defvar IntegerNames = [
  "zero", "ra", "sp",  "gp",  "tp", "t0", "t1", "t2",
  "s0",   "s1", "a0",  "a1",  "a2", "a3", "a4", "a5",
  "a6",   "a7", "s2",  "s3",  "s4", "s5", "s6", "s7",
  "s8",   "s9", "s10", "s11", "t3", "t4", "t5", "t6",
];

foreach n = 0...31 in
  def X#n : NumberedRegister<"x", n, IntegerNames[n]>, DwarfRegNum<[n]> {
    let isConstant = !eq(n, 0);
  }

// A class holds the registers that an operand can take, in the order that an allocator tries them.
class IntegerClass<dag members> : RegisterClass<"RISCV", [XLen], 32, members> {
  let RegInfos = XLenSizes;
}

// The registers that a function need not save come first.
def GPR : IntegerClass<(add
  (sequence "X%u", 10, 17),                           // a0 to a7
  (sequence "X%u", 5, 7), (sequence "X%u", 28, 31),   // t0 to t6
  X8, X9, (sequence "X%u", 18, 27),                   // s0 to s11
  (sequence "X%u", 0, 4))>;                           // zero, ra, sp, gp, tp

def GPRNoX0 : IntegerClass<(sub GPR, X0)>;

// Compressed instructions have three bits for a register.
def GPRC : IntegerClass<(and GPR, (sequence "X%u", 8, 15))>;

//
// Floating-point registers
//
// A single-precision value lies in the low half of a double-precision register. So `F0_F` is a
// sub-register of `F0_D`, and tdreg knows that the two cannot hold different values at once.
//

def sub_32 : SubRegIndex<32>;

defvar FloatNames = [
  "ft0", "ft1", "ft2",  "ft3",  "ft4", "ft5", "ft6",  "ft7",
  "fs0", "fs1", "fa0",  "fa1",  "fa2", "fa3", "fa4",  "fa5",
  "fa6", "fa7", "fs2",  "fs3",  "fs4", "fs5", "fs6",  "fs7",
  "fs8", "fs9", "fs10", "fs11", "ft8", "ft9", "ft10", "ft11",
];

foreach n = 0...31 in {
  def F#n#_F : NumberedRegister<"f", n, FloatNames[n]>, DwarfRegNum<[!add(32, n)]>;

  defvar single = !cast<Register>("F" # n # "_F");
  def F#n#_D : NumberedRegister<"f", n, FloatNames[n]>, DwarfRegAlias<single> {
    let SubRegs = [single];
    let SubRegIndices = [sub_32];
  }
}

class FloatClass<ValueType type, string names> : RegisterClass<"RISCV", [type], type.Size, (add
  (sequence names, 10, 17),                           // fa0 to fa7
  (sequence names, 0, 7), (sequence names, 28, 31),   // ft0 to ft11
  (sequence names, 8, 9), (sequence names, 18, 27))>; // fs0 to fs11

def FPR32 : FloatClass<f32, "F%u_F">;
def FPR64 : FloatClass<f64, "F%u_D">;

//
// Vector registers
//
// Their length is up to the processor. Sizes here are for the shortest, of 64 bits.
//

foreach n = 0...31 in
  def V#n : Register<"v" # n>, DwarfRegNum<[!add(96, n)]> { let HWEncoding = n; }

defvar Vectors = (sequence "V%u", 0, 31);

class VectorClass<int size, list<ValueType> types, dag members>
    : RegisterClass<"RISCV", types, 64, members> {
  let Size = size;
}

// A mask must be in v0, so that is handed out last.
def VR : VectorClass<64, [nxv8i8, nxv4i16, nxv2i32, nxv1i64, nxv64i1], (rotl Vectors, 1)>;
def VMV0 : VectorClass<64, [nxv64i1], (add V0)>;

// An instruction can work on a pair of registers that begins at an even one. `RegisterTuples`
// zips the even registers with the odd ones into `V0_V1`, `V2_V3` and so on.
def sub_even : SubRegIndex<64>;
def sub_odd : SubRegIndex<64, 64>;

def VectorPairs : RegisterTuples<[sub_even, sub_odd],
                                 [(decimate Vectors, 2), (decimate (shl Vectors, 1), 2)]>;

def VRM2 : VectorClass<128, [nxv16i8, nxv8i16, nxv4i32, nxv2i64], (rotl VectorPairs, 1)>;

//
// Control registers
//
// Instructions read and write these without naming them. The encodings are their CSR numbers.
//

class ControlRegister<string name, int number> : Register<name>, DwarfRegNum<[!add(4096, number)]> {
  let HWEncoding = number;
}

def FFLAGS : ControlRegister<"fflags", 0x001>;
def FRM    : ControlRegister<"frm", 0x002>;
def VL     : ControlRegister<"vl", 0xc20>;
def VTYPE  : ControlRegister<"vtype", 0xc21>;

//
// The calling convention
//

// ra, s0 to s11, and fs0 to fs11.
def CSR_ILP32D_LP64D : CalleeSavedRegs<(add X1, X8, X9, (sequence "X%u", 18, 27),
                                            F8_D, F9_D, (sequence "F%u_D", 18, 27))>;

// An allocator never hands out a reserved register, and a verifier takes it to be always live.
def : Reserved<(add X0)> { let Reason = "always reads as zero"; }
def : Reserved<(add X2)> { let Reason = "the stack pointer"; }
def : Reserved<(add X3)> { let Reason = "the global pointer"; }
def : Reserved<(add X4)> { let Reason = "the thread pointer"; }
def : Reserved<(add FFLAGS, FRM, VL, VTYPE)> { let Reason = "control state"; }

// These are reserved only in the functions for which the backend says that the condition holds.
def : Reserved<(add X8)> {
  let When = "frame_pointer";
  let Reason = "the frame pointer";
}
def : Reserved<(sequence "X%u", 16, 31)> {
  let When = "rve";
  let Reason = "the embedded base has only 16 registers";
}

include "instructions.td"
include "copies.td"
include "spills.td"
