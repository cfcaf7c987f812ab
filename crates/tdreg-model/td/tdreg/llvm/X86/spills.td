// How to allocate X86's registers.

include "tdreg/base/spills.td"

// Writing 32 bits clears the 32 above them, and nothing names those.
def : TdregWholeRegisters;

// AH and its kin cannot share an instruction with the newer registers.
foreach bytes = ["GR8", "GR8_NOREX", "GR8_NOREX2"] in
  def : TdregOrder<bytes, 1>;

def : TdregSubstitute<"MOV32r0", "MOV32ri", (ins $value, 0)>;
def : TdregSubstitute<"MOV32r1", "MOV32ri", (ins $value, 1)>;
def : TdregSubstitute<"MOV32r_1", "MOV32ri", (ins $value, -1)>;

// A slot that is aligned beyond the stack would need a frame pointer.
def : TdregStackAlignment<16, [TdregHas<"triple", ["x86_64*", "amd64*"]>]>;
def : TdregStackAlignment<4>;

def : TdregCondition<"avx", true, [TdregHas<"feature", ["+avx", "+avx2", "+avx512f"]>,
                                   TdregLacks<"feature", ["-avx", "-sse", "-sse2", "-sse3", "-ssse3", "-sse4.*"]>]>;

defvar TdregX86Slot = (ins $slot, 1, $noreg, 0, $noreg);

class TdregX86Spill<string registers, string store, string load, dag implicit = (ins)>
    : TdregSpill<registers, store, !con(TdregX86Slot, (ins $value), implicit),
                 load, !con((ins $value), TdregX86Slot, implicit)>;

def : TdregX86Spill<"GR8_ABCD_H", "MOV8mr_NOREX", "MOV8rm_NOREX">;
foreach width = [8, 16, 32, 64] in
  def : TdregX86Spill<"GR" # width, "MOV" # width # "mr", "MOV" # width # "rm">;

// Mixing AVX with the older encodings is slow.
let When = "avx" in {
  def : TdregX86Spill<"FR32", "VMOVSSmr", "VMOVSSrm_alt">;
  def : TdregX86Spill<"FR64", "VMOVSDmr", "VMOVSDrm_alt">;
  def : TdregX86Spill<"VR128", "VMOVUPSmr", "VMOVUPSrm">;
}
def : TdregX86Spill<"FR32", "MOVSSmr", "MOVSSrm_alt">;
def : TdregX86Spill<"FR64", "MOVSDmr", "MOVSDrm_alt">;
def : TdregX86Spill<"VR128", "MOVUPSmr", "MOVUPSrm">;
def : TdregX86Spill<"VR256", "VMOVUPSYmr", "VMOVUPSYrm">;
def : TdregX86Spill<"FR32X", "VMOVSSZmr", "VMOVSSZrm_alt">;
def : TdregX86Spill<"FR64X", "VMOVSDZmr", "VMOVSDZrm_alt">;
def : TdregX86Spill<"VR128X", "VMOVUPSZ128mr", "VMOVUPSZ128rm">;
def : TdregX86Spill<"VR256X", "VMOVUPSZ256mr", "VMOVUPSZ256rm">;
def : TdregX86Spill<"VR512", "VMOVUPSZmr", "VMOVUPSZrm">;
def : TdregX86Spill<"VR64", "MMX_MOVQ64mr", "MMX_MOVQ64rm">;

def : TdregX86Spill<"VK16", "KMOVWmk", "KMOVWkm">;
def : TdregX86Spill<"VK32", "KMOVDmk", "KMOVDkm">;
def : TdregX86Spill<"VK64", "KMOVQmk", "KMOVQkm">;
def : TdregX86Spill<"VK16PAIR", "MASKPAIR16STORE", "MASKPAIR16LOAD">;

defvar TdregX87State = (ins "FPSW":$clobbered, "FPCW":$implicit);
def : TdregX86Spill<"RFP32", "ST_Fp32m", "LD_Fp32m", TdregX87State>;
def : TdregX86Spill<"RFP64", "ST_Fp64m", "LD_Fp64m", TdregX87State>;
def : TdregX86Spill<"RFP80", "ST_FpP80m", "LD_Fp80m", TdregX87State>;

def : TdregRefusal<"LLVM configures AMX tiles while it allocates them",
                   [TdregHas<"machineFunctionInfo.amxProgModel", ["ManagedRA"]>]>;
