// What a MIR file settles about an AMDGPU function.

include "tdreg/base/cases.td"

def TdregAMDGPUOccupancy : TdregHas<"attribute", ["amdgpu-waves-per-eu=*"]>;

let Certain = true in {
  def : TdregMode<"AVAlign2LoadStoreMode", [TdregHas<"cpu", ["gfx90a", "gfx94*", "gfx95*"]>]>;

  def : TdregCondition<"no_agprs", false,
                       [TdregHas<"cpu", ["gfx908", "gfx90a", "gfx94*", "gfx95*", "gfx9-4-*"]>,
                        TdregLacks<"feature", ["-mai-insts"]>]>;
  def : TdregCondition<"base_pointer", false, [TdregLacks<"fixedStack.id", ["*"]>,
                                               TdregLacks<"stack.id", ["*"]>]>;

  // The more waves share a processor, the fewer registers each gets. These are the least.
  def : TdregBudget<"SGPR_32", 100>;
  def : TdregBudget<"SGPR_32", 90, [TdregHas<"cpu", ["tonga*", "iceland", "gfx802", "gfx805"]>]>;
  def : TdregBudget<"SGPR_32", 44, [TdregAMDGPUOccupancy]>;
  def : TdregBudget<"SGPR_32", 0, [TdregHas<"attribute", ["amdgpu-num-sgpr=*"]>]>;
  foreach file = ["VGPR_32", "AGPR_32"] in {
    def : TdregBudget<file, 128>;
    def : TdregBudget<file, 63, [TdregLacks<"cpu", ["gfx10*", "gfx11*", "gfx120*"]>]>;
    def : TdregBudget<file, 64, [TdregHas<"feature", ["+cumode"]>]>;
    def : TdregBudget<file, 23, [TdregAMDGPUOccupancy]>;
    def : TdregBudget<file, 0, [TdregHas<"attribute", ["amdgpu-num-vgpr=*"]>]>;
  }
  def : TdregBudget<"AGPR_32", 0,
                    [TdregHas<"attribute", ["amdgpu-agpr-alloc=*", "amdgpu-no-agpr*"]>]>;

  // The wider of the two plain sets, which holds the other.
  def : TdregCalleeSaved<"CSR_AMDGPU_GFX90AInsts", [TdregPlainConvention]>;
  def : TdregCalleeSaved<"CSR_AMDGPU_NoRegs", [TdregHas<"convention", ["amdgpu_kernel", "amdgpu_*s"]>]>;
}
