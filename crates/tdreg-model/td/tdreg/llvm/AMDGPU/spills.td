// How to allocate AMDGPU's registers.

include "tdreg/base/spills.td"

// Until a block has restored EXEC, vector code would skip some of the threads that enter it.
def : TdregPrologue<(add "EXEC")>;
def : TdregSteady<(add "EXEC")>;

def : TdregStackAlignment<4>;
def : TdregStandIn<"SP_REG", "stackPtrOffsetReg">;

def : TdregRefusal<"whole-wave code must be allocated before the rest",
                   [TdregHas<"opcode", ["ENTER_STRICT_W*", "*WWM*"]>]>;

//
// Spill rules
//

foreach width = [32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 512, 1024] in {
  defvar single = !eq(width, 32);

  // LLVM later finds each scalar a lane of a vector register.
  let Stack = "sgpr-spill", Flag = "hasSpilledSGPRs" in
    def : TdregSpillAt<"SReg_" # width, "SI_SPILL_S" # width # "_SAVE", "SI_SPILL_S" # width # "_RESTORE",
                       (ins $slot, "EXEC":$implicit, "SP_REG":$implicit)>;

  foreach file = ["V", "A", "AV"] in {
    defvar registers = !if(!eq(file, "AV"), "AV_", file # !if(single, "GPR_", "Reg_")) # width;
    defvar opcode = "SI_SPILL_" # file # width;
    let Flag = "hasSpilledVGPRs" in
      def : TdregSpillAt<registers, opcode # "_SAVE", opcode # "_RESTORE",
                         (ins $slot, "SP_REG", 0, "EXEC":$implicit)>;
  }
}

let Flag = "hasSpilledVGPRs" in
  def : TdregSpillAt<"VGPR_16", "SI_SPILL_V16_SAVE", "SI_SPILL_V16_RESTORE",
                     (ins $slot, "SP_REG", 0, "EXEC":$implicit)>;

//
// Budgets. The more waves share a processor, the fewer registers each gets. These suit every
// generation, and leave four vector registers for the lanes that spilled scalars go to.
//

multiclass TdregVectorBudget<int count, list<TdregProbe> probes = []> {
  foreach file = ["VGPR_32", "AGPR_32"] in
    def : TdregBudget<file, !sub(count, 4), probes>;
}

class TdregAttributeIn<string name, list<int> values>
    : TdregHas<"attribute", !listflatten(!foreach(it, values, [name # "=" # it, name # "=" # it # ",*"]))>;

def : TdregBudget<"SGPR_32", 100>;
def : TdregBudget<"SGPR_32", 90, [TdregHas<"cpu", ["tonga*", "iceland", "gfx802", "gfx805"]>]>;

// A work group of more than 256 threads puts up to four waves on each processor.
defm : TdregVectorBudget<256>;
defm : TdregVectorBudget<64, [TdregLacks<"attribute", !foreach(threads, [32, 64, 128, 256],
                                         "amdgpu-flat-work-group-size=*," # threads)>]>;

foreach waves = 2...10 in {
  defvar probe = TdregAttributeIn<"amdgpu-waves-per-eu", !if(!lt(waves, 10), [waves], !range(10, 21))>;
  def : TdregBudget<"SGPR_32", !sub(!and(!div(512, waves), -8), 6), [probe]>;
  defm : TdregVectorBudget<!and(!div(256, waves), -4), [probe]>;
}

foreach count = !range(8, 256, 8) in {
  defvar requests = !range(count, !add(count, 8));
  defm : TdregVectorBudget<count, [TdregAttributeIn<"amdgpu-num-vgpr", requests>]>;
  if !lt(count, 112) then
    def : TdregBudget<"SGPR_32", !sub(count, 6), [TdregAttributeIn<"amdgpu-num-sgpr", requests>]>;
}

def : TdregBudget<"AGPR_32", 0, [TdregHas<"attribute", ["amdgpu-agpr-alloc=*", "amdgpu-no-agpr*"]>]>;

def : TdregCalleeSaved<"CSR_AMDGPU", [TdregLacks<"machineFunctionInfo.isEntryFunction", ["true"]>]>;
