// What tdreg reads of spill rules and block prologues. Classes and instructions are given by name,
// and a rule with a class or a register that the target lacks is passed over, so one file serves every
// release.

#ifndef TDREG_BASE_SPILLS_TD
#define TDREG_BASE_SPILLS_TD

include "tdreg/base/cases.td"

// The operands' operator is not read.
class TdregSpill<string registers, string store, dag store_operands, string load,
                 dag load_operands> {
  string ClassName = registers;
  string Store = store;
  dag StoreOperands = store_operands;
  string Load = load;
  dag LoadOperands = load_operands;

  // How many bits it moves, where the class's spill size depends on the mode.
  int Size = 0;

  // The condition under which it applies. Empty means always.
  string When = "";

  // The slot's `stack-id` in MIR.
  string Stack = "default";

  // A key of MIR's `machineFunctionInfo` that its use sets to `true`.
  string Flag = "";
}

// A store and a load that both take the register and then `address`.
class TdregSpillAt<string registers, string store, string load, dag address>
    : TdregSpill<registers, store, !con((ins $value), address), load, !con((ins $value), address)>;

class TdregSubstitute<string original, string substitute, dag operands> {
  string Original = original;
  string Substitute = substitute;
  dag SubstituteOperands = operands;
}

class TdregPrologue<dag registers> {
  dag Registers = registers;
}

class TdregSteady<dag registers> {
  dag Registers = registers;
}

class TdregOrder<string registers, int number> {
  string ClassName = registers;
  int Number = number;
}

class TdregWholeRegisters;

#endif
