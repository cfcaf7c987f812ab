include "tdreg/base/copies.td"

def : TdregRegisterFile<"general", ["GPR", "GPRPair"]>;
def : TdregRegisterFile<"floating-point", ["HPR", "SPR", "DPR", "QPR", "QQPR", "QQQQPR"]>;

def : TdregPointerClass<0, "GPR">;

// These are the ARM-mode instructions. Thumb copies a general register with tMOVr.
def : TdregMove<"GPR", "MOVr">;
def : TdregCopyInParts<["GPRPair"], ["GPRPair"], "MOVr">;

def : TdregCopy<["HPR", "SPR"], ["HPR", "SPR"], "VMOVS">;
def : TdregMove<"DPR", "VMOVD">;
def : TdregMove<"QPR", "VORRq">;
foreach tuple = ["QQPR", "QQQQPR"] in
  def : TdregCopyInParts<[tuple], [tuple], "VORRq">;
foreach tuple = ["DPair", "DPairSpc", "DTriple", "DTripleSpc", "DQuad", "DQuadSpc"] in
  def : TdregCopyInParts<[tuple], [tuple], "VMOVD">;

def : TdregCopy<["GPR"], ["HPR", "SPR"], "VMOVSR">;
def : TdregCopy<["HPR", "SPR"], ["GPR"], "VMOVRS">;

def : TdregCopy<["CCR"], ["GPR"], "MRS">;
def : TdregCopy<["GPR"], ["CCR"], "MSR">;
def : TdregCopy<["VCCR"], ["GPR"], "VMRS_P0">;
def : TdregCopy<["GPR"], ["VCCR"], "VMSR_P0">;
foreach flags = ["CCR", "VCCR"] in
  def : TdregCopyThrough<[flags], [flags], "rGPR">;
