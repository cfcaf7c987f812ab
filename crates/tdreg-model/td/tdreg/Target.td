// Everything that a description needs when LLVM is not at hand.
//
// Classes and fields have LLVM's names, so a register file works the same after
// `include "tdreg/Target.td"` as after `include "llvm/Target/Target.td"`.

#ifndef TDREG_TARGET_TD
#define TDREG_TARGET_TD

include "tdreg/core/types.td"
include "tdreg/core/subtargets.td"
include "tdreg/core/modes.td"
include "tdreg/core/registers.td"
include "tdreg/core/classes.td"
include "tdreg/core/assembly.td"
include "tdreg/core/operands.td"
include "tdreg/core/instructions.td"

// A description defines one target. The record's name is the target's name.
class Target {
  // Not read.
  InstrInfo InstructionSet;
  list<AsmParser> AssemblyParsers = [DefaultAsmParser];
  list<AsmParserVariant> AssemblyParserVariants = [DefaultAsmParserVariant];
  list<AsmWriter> AssemblyWriters = [DefaultAsmWriter];
  int AllowRegisterRenaming = 0;
}

// With these, llvm-tblgen 21 can build a description's register tables too.
#ifndef __TDREG__
class Fusion;
class Intrinsic;
class IntrinsicProperty;
defvar IIT_RetNumbers = [0];
#endif

#endif
