include "tdreg/base/copies.td"

def : TdregRegisterFile<"general", ["GPR32", "GPR64", "GPR32all", "GPR64all"]>;
def : TdregRegisterFile<"floating-point", ["FPR8", "FPR16", "FPR32", "FPR64", "FPR128"]>;

def : TdregPointerClass<0, "GPR64sp">;

// Register 31 is the zero register to ORR and the stack pointer to ADD.
def : TdregMove<"GPR32", "ORRWrs">;
def : TdregMove<"GPR64", "ORRXrs">;
def : TdregMove<"GPR32sp", "ADDWri">;
def : TdregMove<"GPR64sp", "ADDXri">;
def : TdregCopyInParts<["WSeqPairsClass"], ["WSeqPairsClass"], "ORRWrs">;
def : TdregCopyInParts<["XSeqPairsClass"], ["XSeqPairsClass"], "ORRXrs">;

// The narrow ones are copied as the 32-bit register around them.
foreach narrow = ["FPR8", "FPR16", "FPR32"] in
  def : TdregMove<narrow, "FMOVSr">;
def : TdregMove<"FPR64", "FMOVDr">;
def : TdregMove<"FPR128", "ORRv16i8">;
def : TdregMove<"ZPR", "ORR_ZZZ">;
def : TdregCopy<["PPR", "PNR"], ["PPR", "PNR"], "ORR_PPzPP">;

foreach tuple = ["DD", "DDD", "DDDD"] in
  def : TdregCopyInParts<[tuple], [tuple], "ORRv8i8">;
foreach tuple = ["QQ", "QQQ", "QQQQ"] in
  def : TdregCopyInParts<[tuple], [tuple], "ORRv16i8">;
foreach count = [2, 3, 4] in {
  defvar tuples = ["ZPR" # count, "ZPR" # count # "StridedOrContiguous"];
  def : TdregCopyInParts<tuples, tuples, "ORR_ZZZ">;
}

def : TdregCopy<["GPR32"], ["FPR32"], "FMOVWSr">;
def : TdregCopy<["FPR32"], ["GPR32"], "FMOVSWr">;
def : TdregCopy<["GPR64"], ["FPR64"], "FMOVXDr">;
def : TdregCopy<["FPR64"], ["GPR64"], "FMOVDXr">;
def : TdregCopyThrough<["GPR64sp"], ["FPR64"], "GPR64common">;
def : TdregCopyThrough<["FPR64"], ["GPR64sp"], "GPR64common">;

def : TdregCopy<["CCR"], ["GPR64"], "MRS">;
def : TdregCopy<["GPR64"], ["CCR"], "MSR">;
def : TdregCopyThrough<["CCR"], ["CCR"], "GPR64">;
