include "tdreg/base/copies.td"

def : TdregRegisterFile<"integer", ["GPR", "GPRPair", "GPRF16", "GPRF32"]>;
def : TdregRegisterFile<"floating-point", ["FPR16", "FPR32", "FPR64", "FPR128"]>;
def : TdregRegisterFile<"vector", ["VR", "VRM2", "VRM4", "VRM8"]>;

def : TdregPointerClass<0, "GPR">;

def : TdregMove<"GPR", "ADDI">;
def : TdregCopyInParts<["GPRPair"], ["GPRPair"], "ADDI">;
def : TdregMove<"GPRF16", "PseudoMV_FPR16INX">;
def : TdregMove<"GPRF32", "PseudoMV_FPR32INX">;

def : TdregMove<"FPR16", "FSGNJ_H">;
def : TdregMove<"FPR32", "FSGNJ_S">;
def : TdregMove<"FPR64", "FSGNJ_D">;
def : TdregMove<"FPR128", "FSGNJ_Q">;

def : TdregCopy<["GPR"], ["FPR16"], "FMV_H_X">;
def : TdregCopy<["FPR16"], ["GPR"], "FMV_X_H">;
def : TdregCopy<["GPR"], ["FPR32"], "FMV_W_X">;
def : TdregCopy<["FPR32"], ["GPR"], "FMV_X_W">;
def : TdregCopy<["GPR"], ["FPR64"], "FMV_D_X">;
def : TdregCopy<["FPR64"], ["GPR"], "FMV_X_D">;
def : TdregCopy<["VCSR"], ["GPR"], "CSRRS">;

def : TdregMove<"VR", "VMV1R_V">;
foreach group = [2, 4, 8] in
  def : TdregMove<"VRM" # group, "VMV" # group # "R_V">;

// The tuples of segment loads: several groups in a row.
foreach group = [1, 2, 4] in
  foreach fields = !range(2, !add(!div(8, group), 1)) in {
    defvar tuple = "VRN" # fields # "M" # group;
    def : TdregCopyInParts<[tuple], [tuple], "VMV" # group # "R_V">;
  }
