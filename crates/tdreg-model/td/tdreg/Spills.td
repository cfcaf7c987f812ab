// What an allocator needs to know beyond the registers.
//
//   def : Spill<GPR, (SW $value, $slot, 0), (LW $value, $slot, 0)>;
//   def : Prologue<(add EXEC)>;
//
// An operand of inserted code is `$value`, `$slot`, `$noreg`, an integer, a register, `INDEX:$part`
// for a part of the value, `REGISTER:$implicit` or `REGISTER:$clobbered`. Results come first.
// Include this after either `Target.td`.

#ifndef TDREG_SPILLS_TD
#define TDREG_SPILLS_TD

include "tdreg/base/spills.td"

class TdregOpcode<dag code_> {
  string Name = !cast<string>(!getdagop<Instruction>(code_));
}

// How a register is stored to a spill slot and loaded from it. A class takes the first rule that has
// its spill size and all of its unreserved members. The fields are `Size`, `When`, `Stack` and `Flag`.
class Spill<RegisterClass registers, dag store, dag load>
    : TdregSpill<!cast<string>(registers), TdregOpcode<store>.Name, store,
                 TdregOpcode<load>.Name, load>;

// What gives the same result as a rematerializable instruction, but destroys no flags.
class Substitute<Instruction original, dag substitute>
    : TdregSubstitute<!cast<string>(original), TdregOpcode<substitute>.Name, substitute>;

// The instructions at the start of a block that write one of these registers are its prologue.
// Nothing is inserted before them.
class Prologue<dag registers> : TdregPrologue<registers>;

// An instruction that reads these registers implicitly can still be rematerialized.
class Steady<dag registers> : TdregSteady<registers>;

// The class is allocated in this one of its `AltOrders`, counted from 1.
class AllocationOrder<RegisterClass registers, int number>
    : TdregOrder<!cast<string>(registers), number>;

// A value holds all of its register for as long as any part of it is live.
class WholeRegisters : TdregWholeRegisters;

#endif
