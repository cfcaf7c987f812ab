// How to allocate AArch64's registers.

include "tdreg/base/spills.td"

// Writing the low part of a register clears the rest.
def : TdregWholeRegisters;

// These orders try the argument registers last.
foreach general = ["GPR32", "GPR32sp", "GPR32common", "GPR64", "GPR64sp", "GPR64common"] in
  def : TdregOrder<general, 1>;

def : TdregStackAlignment<16>;

def : TdregSetAside<"LR", [TdregHas<"feature", ["+reserve-lr-for-ra"]>]>;

class TdregAArch64Spill<string registers, string form>
    : TdregSpillAt<registers, "STR" # form, "LDR" # form, (ins $slot, 0)>;

def : TdregAArch64Spill<"GPR32", "Wui">;
def : TdregAArch64Spill<"GPR64", "Xui">;
def : TdregAArch64Spill<"FPR8", "Bui">;
def : TdregAArch64Spill<"FPR16", "Hui">;
def : TdregAArch64Spill<"FPR32", "Sui">;
def : TdregAArch64Spill<"FPR64", "Dui">;
def : TdregAArch64Spill<"FPR128", "Qui">;

class TdregAArch64PairSpill<string file, int width,
                            dag operands = (ins "sube" # width:$part, "subo" # width:$part, $slot, 0)>
    : TdregSpill<file # "SeqPairsClass", "STP" # file # "i", operands, "LDP" # file # "i", operands>;

def : TdregAArch64PairSpill<"W", 32>;
def : TdregAArch64PairSpill<"X", 64>;

multiclass TdregAArch64ListSpills<string count, string doubles, string quads> {
  def : TdregSpillAt<doubles, "ST1" # count # "v1d", "LD1" # count # "v1d", (ins $slot)>;
  def : TdregSpillAt<quads, "ST1" # count # "v2d", "LD1" # count # "v2d", (ins $slot)>;
}

defm : TdregAArch64ListSpills<"Two", "DD", "QQ">;
defm : TdregAArch64ListSpills<"Three", "DDD", "QQQ">;
defm : TdregAArch64ListSpills<"Four", "DDDD", "QQQQ">;

let Stack = "scalable-vector" in {
  def : TdregAArch64Spill<"PPRorPNR", "_PXI">;
  def : TdregAArch64Spill<"PPR2", "_PPXI">;
  def : TdregAArch64Spill<"ZPR", "_ZXI">;
  def : TdregAArch64Spill<"ZPR2", "_ZZXI">;
  def : TdregAArch64Spill<"ZPR3", "_ZZZXI">;
  def : TdregAArch64Spill<"ZPR4", "_ZZZZXI">;
  def : TdregAArch64Spill<"ZPR2StridedOrContiguous", "_ZZXI_STRIDED_CONTIGUOUS">;
  def : TdregAArch64Spill<"ZPR4StridedOrContiguous", "_ZZZZXI_STRIDED_CONTIGUOUS">;
}
