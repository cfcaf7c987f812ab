// How each class is spilled, and where no code may go.

include "tdreg/Spills.td"

// Until a block has restored EXEC, vector code would skip some of the threads that enter it.
def : Prologue<(add EXEC)>;
def : Steady<(add EXEC)>;

// A pair of pseudo-instructions, which are expanded once the frame is laid out.
multiclass SpillVia<RegisterClass registers, string stack, dag address, dag operands> {
  let isPseudo = true, Uses = [EXEC] in {
    def _SAVE : Op<(outs), !con((ins registers:$data), address)> { let mayStore = true; }
    def _RESTORE : Op<(outs registers:$data), address> { let mayLoad = true; }
  }

  def : Spill<registers, !setdagop(operands, !cast<Instruction>(NAME # "_SAVE")),
                         !setdagop(operands, !cast<Instruction>(NAME # "_RESTORE"))> {
    let Stack = stack;
  }
}

// A scalar goes to a lane of a vector register, and a vector to scratch memory.
foreach registers = [SReg_32, SReg_64, SReg_128, SGPR_256, SGPR_512] in
  defm SI_SPILL_S#!head(registers.RegTypes).Size
      : SpillVia<registers, "sgpr-spill", (ins i32imm:$slot), (ins $value, $slot, EXEC:$implicit)>;

foreach registers = [VGPR_32, VReg_64, VReg_96, VReg_128, VReg_256, VReg_512] in
  defm SI_SPILL_V#!head(registers.RegTypes).Size
      : SpillVia<registers, "default", (ins i32imm:$slot, SReg_32:$base, i32imm:$offset),
                 (ins $value, $slot, SGPR32, 0, EXEC:$implicit)>;

def : TdregStandIn<"SGPR32", "stackPtrOffsetReg">;
