// How values move between the scalar file, the vector file and SCC.

include "tdreg/Copies.td"

def Scalar : RegFile<"scalar", [SReg_32, SReg_64, SReg_128, SGPR_256, SGPR_512]>;
def Vector : RegFile<"vector", [VGPR_32, VReg_64, VReg_96, VReg_128, VReg_256, VReg_512]>;

// SCC is one bit. It is read by selecting 1 or 0, and written by comparing with 0.
def : Copy<[SCC_CLASS], [SReg_32], S_CSELECT_B32>;
def : Copy<[SCC_CLASS], [SReg_64], S_CSELECT_B64>;
def : Copy<[SReg_32], [SCC_CLASS], S_CMP_LG_U32>;
def : Copy<[SReg_64], [SCC_CLASS], S_CMP_LG_U64>;
def : CopyThrough<[SCC_CLASS], [SCC_CLASS, VGPR_32], SReg_32>;

def : Copy<[SReg_32], [SReg_32], S_MOV_B32>;
def : Copy<[SReg_64], [SReg_64], S_MOV_B64>;
foreach wide = [SReg_128, SGPR_256, SGPR_512] in
  def : CopyInParts<[wide], [wide], S_MOV_B64>;

def : Copy<[SReg_32, VGPR_32], [VGPR_32], V_MOV_B32_e32>;
def : CopyInParts<[SReg_64, VReg_64], [VReg_64], V_MOV_B32_e32>;
def : CopyInParts<[VReg_96], [VReg_96], V_MOV_B32_e32>;
def : CopyInParts<[SReg_128, VReg_128], [VReg_128], V_MOV_B32_e32>;
def : CopyInParts<[SGPR_256, VReg_256], [VReg_256], V_MOV_B32_e32>;
def : CopyInParts<[SGPR_512, VReg_512], [VReg_512], V_MOV_B32_e32>;

def : NoCopy<Vector.Classes, Scalar.Classes # [SCC_CLASS],
             "each thread has its own value; V_READFIRSTLANE_B32 picks the first one's">;
