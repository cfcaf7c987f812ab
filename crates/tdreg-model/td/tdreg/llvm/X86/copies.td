include "tdreg/base/copies.td"

def : TdregRegisterFile<"general", ["GR8", "GR16", "GR32", "GR64"]>;
def : TdregRegisterFile<"vector", ["FR32X", "FR64X", "VR128X", "VR256X", "VR512", "FR16X"]>;
def : TdregRegisterFile<"mask", ["VK16", "VK32", "VK64"]>;

// Memory operands: any base, an index, both again for use beside AH, and a tail call's target.
let When = "long_pointers" in {
  def : TdregPointerClass<0, "GR64">;
  def : TdregPointerClass<1, "GR64_NOSP">;
  def : TdregPointerClass<2, "GR64_NOREX">;
  def : TdregPointerClass<3, "GR64_NOREX_NOSP">;
  def : TdregPointerClass<4, "GR64_TC">;
  def : TdregPointerClass<4, "GR64_TCW64">;
}

let When = "short_pointers" in {
  def : TdregPointerClass<0, "GR32">;
  def : TdregPointerClass<1, "GR32_NOSP">;
  def : TdregPointerClass<2, "GR32_NOREX">;
  def : TdregPointerClass<3, "GR32_NOREX_NOSP">;
  // Some calling conventions leave more than GR32_TC free.
  def : TdregPointerClass<4, "GR32">;
}

def : TdregPointerClass<0, "LOW32_ADDR_ACCESS_RBP", "x32">;

def : TdregMove<"GR64", "MOV64rr">;
def : TdregMove<"GR32", "MOV32rr">;
def : TdregMove<"GR16", "MOV16rr">;
// An instruction that names a high byte cannot have the prefix that reaches the newer low bytes.
def : TdregMove<"GR8_NOREX", "MOV8rr_NOREX">;
def : TdregCopyThrough<["GR8_ABCD_H"], ["GR8"], "GR8_ABCD_L">;
def : TdregCopyThrough<["GR8"], ["GR8_ABCD_H"], "GR8_ABCD_L">;
def : TdregMove<"GR8", "MOV8rr">;

// Each is the oldest instruction that reaches all of its class. FR32 includes every wider view of
// its registers as a sub-class.
def : TdregMove<"VR512", "VMOVAPSZrr">;
def : TdregMove<"VR256", "VMOVAPSYrr">;
def : TdregMove<"VR256X", "VMOVAPSZ256rr">;
def : TdregCopy<["FR16", "FR32"], ["FR16", "FR32"], "MOVAPSrr">;
def : TdregCopy<["FR16X", "FR32X"], ["FR16X", "FR32X"], "VMOVAPSZ128rr">;
def : TdregMove<"VR64", "MMX_MOVQ64rr">;
def : TdregMove<"VK64", "KMOVQkk">;
def : TdregMove<"VK32", "KMOVDkk">;
def : TdregMove<"VK16", "KMOVWkk">;

def : TdregCopy<["GR64"], ["FR64"], "MOV64toPQIrr">;
def : TdregCopy<["FR64"], ["GR64"], "MOVPQIto64rr">;
def : TdregCopy<["GR32"], ["FR32"], "MOVDI2PDIrr">;
def : TdregCopy<["FR32"], ["GR32"], "MOVPDI2DIrr">;
def : TdregCopy<["GR64"], ["FR64X"], "VMOV64toPQIZrr">;
def : TdregCopy<["FR64X"], ["GR64"], "VMOVPQIto64Zrr">;
def : TdregCopy<["GR32"], ["FR32X"], "VMOVDI2PDIZrr">;
def : TdregCopy<["FR32X"], ["GR32"], "VMOVPDI2DIZrr">;
def : TdregCopy<["GR64"], ["VR64"], "MMX_MOVD64to64rr">;
def : TdregCopy<["VR64"], ["GR64"], "MMX_MOVD64from64rr">;
def : TdregCopy<["GR64"], ["VK16"], "KMOVQkr">;
def : TdregCopy<["VK16"], ["GR64"], "KMOVQrk">;
def : TdregCopy<["GR32"], ["VK32"], "KMOVDkr">;
def : TdregCopy<["VK32"], ["GR32"], "KMOVDrk">;
def : TdregCopy<["GR32"], ["VK16"], "KMOVWkr">;
def : TdregCopy<["VK16"], ["GR32"], "KMOVWrk">;
def : TdregCopyThrough<["VK16"], ["FR32X"], "GR64">;
def : TdregCopyThrough<["FR32X"], ["VK16"], "GR64">;
