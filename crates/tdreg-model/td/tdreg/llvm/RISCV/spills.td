// How to allocate RISC-V's registers.

include "tdreg/base/spills.td"

def : TdregStackAlignment<16>;

// With no triple, a spill must not lose the upper half of a register.
def : TdregRefusal<"the width of a register is not known; give --triple",
                   [TdregLacks<"triple", ["*"]>]>;

class TdregRISCVSpill<string registers, string store, string load>
    : TdregSpillAt<registers, store, load, (ins $slot, 0)>;

def : TdregRISCVSpill<"GPR", "SW", "LW"> { let Size = 32; }
def : TdregRISCVSpill<"GPR", "SD", "LD"> { let Size = 64; }
def : TdregRISCVSpill<"GPRPair", "PseudoRV32ZdinxSD", "PseudoRV32ZdinxLD"> { let Size = 64; }
def : TdregRISCVSpill<"GPRF16", "SH_INX", "LH_INX">;
def : TdregRISCVSpill<"GPRF32", "SW_INX", "LW_INX">;
def : TdregRISCVSpill<"FPR16", "FSH", "FLH">;
def : TdregRISCVSpill<"FPR32", "FSW", "FLW">;
def : TdregRISCVSpill<"FPR64", "FSD", "FLD">;
def : TdregRISCVSpill<"FPR128", "FSQ", "FLQ">;

let Stack = "scalable-vector" in {
  foreach group = [1, 2, 4, 8] in
    def : TdregSpillAt<!if(!eq(group, 1), "VR", "VRM" # group),
                       "VS" # group # "R_V", "VL" # group # "RE8_V", (ins $slot)>;

  // The tuples of segment loads: several groups in a row.
  foreach group = [1, 2, 4] in
    foreach fields = !range(2, !add(!div(8, group), 1)) in {
      defvar shape = fields # "_M" # group;
      def : TdregSpillAt<"VRN" # fields # "M" # group,
                         "PseudoVSPILL" # shape, "PseudoVRELOAD" # shape, (ins $slot)>;
    }
}
