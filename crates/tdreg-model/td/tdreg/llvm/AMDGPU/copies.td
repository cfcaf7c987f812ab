include "tdreg/base/copies.td"

defvar TdregTupleWidths = [64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 512, 1024];

// The file's 32-bit class, then its tuples.
class TdregAMDGPUFile<string label, string single, string prefix>
    : TdregRegisterFile<label, [single] # !foreach(width, TdregTupleWidths, prefix # width)>;

def TdregScalarFile : TdregAMDGPUFile<"scalar", "SReg_32", "SReg_">;
def TdregVectorFile : TdregAMDGPUFile<"vector", "VGPR_32", "VReg_">;
def TdregAccumulatorFile : TdregAMDGPUFile<"accumulator", "AGPR_32", "AReg_">;

def : TdregCopy<["SCC_CLASS"], ["SReg_32"], "S_CSELECT_B32">;
def : TdregCopy<["SCC_CLASS"], ["SReg_64"], "S_CSELECT_B64">;
def : TdregCopy<["SReg_32"], ["SCC_CLASS"], "S_CMP_LG_U32">;
def : TdregCopy<["SReg_64"], ["SCC_CLASS"], "S_CMP_LG_U64">;
def : TdregCopyThrough<["SCC_CLASS"], ["SCC_CLASS", "VGPR_32"], "SReg_32">;

def : TdregMove<"SReg_32", "S_MOV_B32">;
def : TdregMove<"SReg_64", "S_MOV_B64">;
def : TdregCopy<["SReg_32", "VGPR_32"], ["VGPR_32"], "V_MOV_B32_e32">;
def : TdregCopy<["VGPR_32"], ["AGPR_32"], "V_ACCVGPR_WRITE_B32_e64">;
def : TdregCopy<["AGPR_32"], ["VGPR_32"], "V_ACCVGPR_READ_B32_e64">;
// Only later processors can do this directly.
def : TdregCopyThrough<["SReg_32", "AGPR_32"], ["AGPR_32"], "VGPR_32">;

foreach width = TdregTupleWidths in {
  defvar scalar = "SReg_" # width;
  defvar vector = "VReg_" # width;
  defvar accumulator = "AReg_" # width;

  if !gt(width, 64) then
    def : TdregCopyInParts<[scalar], [scalar], !if(!and(width, 32), "S_MOV_B32", "S_MOV_B64")>;
  def : TdregCopyInParts<[scalar, vector], [vector], "V_MOV_B32_e32">;
  def : TdregCopyInParts<[vector], [accumulator], "V_ACCVGPR_WRITE_B32_e64">;
  def : TdregCopyInParts<[accumulator], [vector], "V_ACCVGPR_READ_B32_e64">;
  def : TdregCopyThrough<[scalar, accumulator], [accumulator], vector>;
}

def : TdregNoCopy<TdregVectorFile.ClassNames # TdregAccumulatorFile.ClassNames,
                  TdregScalarFile.ClassNames # ["SCC_CLASS"],
                  "each thread has its own value; V_READFIRSTLANE_B32 picks the first one's">;
