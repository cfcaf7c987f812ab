// Registers, their parts and their tuples.

// A name for a part of a register: `size` bits from bit `offset`. Either is -1 if unknown.
class SubRegIndex<int size, int offset = 0> {
  int Size = size;
  int Offset = offset;

  // Replaces `Size` and `Offset` where they depend on the mode.
  SubRegRangeByHwMode SubRegRanges;

  // `[outer, inner]`, if this is part `inner` of part `outer`.
  list<SubRegIndex> ComposedOf = [];

  // The parts that together make this one.
  list<SubRegIndex> CoveringSubRegIndices = [];

  // Not read.
  string Namespace = "";
}

// Part `inner` of part `outer`.
class ComposedSubRegIndex<SubRegIndex outer, SubRegIndex inner> : SubRegIndex<inner.Size> {
  defvar known = !and(!ge(outer.Offset, 0), !ge(inner.Offset, 0));
  let Offset = !if(known, !add(outer.Offset, inner.Offset), -1);
  let ComposedOf = [outer, inner];
}

// A second scheme of names for registers, such as an ABI's.
class RegAltNameIndex {
  // The scheme to use for a register that has no name in this one.
  RegAltNameIndex FallbackRegAltNameIndex = ?;

  // Not read.
  string Namespace = "";
}

def NoRegAltName : RegAltNameIndex;

// A physical register, called `name` in assembly.
class Register<string name, list<string> alt_names = []> {
  string AsmName = name;
  bits<16> HWEncoding = 0;

  // It is called `AltNames[i]` in the scheme `RegAltNameIndices[i]`.
  list<string> AltNames = alt_names;
  list<RegAltNameIndex> RegAltNameIndices = [];

  // Its part `SubRegIndices[i]` is `SubRegs[i]`. Parts of parts need not be listed.
  list<Register> SubRegs = [];
  list<SubRegIndex> SubRegIndices = [];

  // Whether the parts hold all of its bits.
  bit CoveredBySubRegs = false;

  // Registers that overlap it in a way that parts do not describe. One side is enough.
  list<Register> Aliases = [];

  // Its number in each flavour of DWARF; negative where it has none.
  list<int> DwarfNumbers = [];

  // What using it costs in each cost model. An allocator prefers cheap registers.
  list<int> CostPerUse = [0];

  // Whether it always reads as the same value.
  bit isConstant = false;

  // Whether it only stands for bits that no instruction can name.
  bit isArtificial = false;

  // Registers are numbered by this, then by name.
  int PositionOrder = 0;

  // Not read.
  string Namespace = "";
}

class RegisterWithSubRegs<string name, list<Register> parts> : Register<name> {
  let SubRegs = parts;
}

// A second parent for a register, giving its DWARF numbers.
class DwarfRegNum<list<int> numbers> {
  list<int> DwarfNumbers = numbers;
}

// A second parent for a register that has the DWARF numbers of `register`.
class DwarfRegAlias<Register register> {
  Register DwarfAlias = register;
}

// Makes registers by zipping sets: part `indices[i]` of the nth tuple is the nth member of
// `parts[i]`. There are as many tuples as the shortest set has members. A tuple is named after
// its parts, as in `R0_R1`, and this record stands for all of them in a set.
class RegisterTuples<list<SubRegIndex> indices, list<dag> parts, list<string> asm_names = []> {
  list<SubRegIndex> SubRegIndices = indices;
  list<dag> SubRegs = parts;
  list<string> RegAsmNames = asm_names;
  int PositionOrder = 0;
}
