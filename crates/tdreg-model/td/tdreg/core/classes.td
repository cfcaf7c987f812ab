// Sets of registers: classes, groups of classes, and callee-saved sets.

// A set is ordered and has no repeats. A register, class or `RegisterTuples` is a set, and so is:
def add;        // (add A, B, ...)         the members of each in turn
def sub;        // (sub A, B, ...)         the members of A that are in no other
def and;        // (and A, B)              the members of A that are in B
def shl;        // (shl A, n)              all but the first n
def trunc;      // (trunc A, n)            the first n
def rotl;       // (rotl A, n)             the first n moved to the end
def rotr;       // (rotr A, n)             the last n moved to the front
def decimate;   // (decimate A, n)         every nth, from the first
def interleave; // (interleave A, B, ...)  one of each in turn
def sequence;   // (sequence "R%u", 0, 7)  R0 to R7; a fourth argument is a step

// Anything that can be the type of an instruction's operand.
class DAGOperand {
  // Not read.
  string OperandNamespace = "MCOI";
  string DecoderMethod = "";
  bit hasCompleteDecoder = true;
}

class RegisterClassLike : DAGOperand;

// Registers that can stand in for each other. `members` is also the allocation order, and
// `alignment` is that of a spill slot, in bits.
class RegisterClass<string namespace, list<ValueType> types, int alignment, dag members,
                    RegAltNameIndex names = NoRegAltName> : RegisterClassLike {
  dag MemberList = members;
  list<ValueType> RegTypes = types;
  int Alignment = alignment;

  // The size of a member in bits. 0 means the size of the first type.
  int Size = 0;

  // Replaces `Size` and `Alignment` where they depend on the mode.
  RegInfoByHwMode RegInfos;

  // Whether a virtual register can have this class.
  bit isAllocatable = true;

  // Other allocation orders that the backend can choose, each a set of members. They count only
  // if `AltOrderSelect` is not empty. LLVM has C++ there; for tdreg, any text will do.
  list<dag> AltOrders = [];
  code AltOrderSelect = [{}];

  // From 0 to 31; a higher class is allocated earlier. With `GlobalPriority`, this counts for
  // more than whether a value lives across blocks.
  int AllocationPriority = 0;
  bit GlobalPriority = false;

  // What a copy between members costs; negative if there is none to speak of.
  int CopyCost = 1;

  // Whether pressure is tracked for this class, and the pressure of one member if it is not the
  // weight of that member's units.
  bit GeneratePressureSet = true;
  int Weight = ?;

  // Of the classes that set this and hold a register, the lowest is that register's base class.
  int BaseClassOrder = ?;

  // Bits for the backend's own use.
  bits<8> TSFlags = 0;

  // Not read.
  string Namespace = namespace;
  RegAltNameIndex altNameIndex = names;
  string DiagnosticType = "";
  string DiagnosticString = "";
}

// An operand's class, where that depends on the mode.
class RegClassByHwMode<list<HwMode> modes, list<RegisterClass> classes>
    : HwModeSelect<modes, !size(classes)>, RegisterClassLike {
  list<RegisterClass> Objects = classes;
}

// A register file, as a set of classes with their sub-classes. MIR calls it `name`.
class RegisterBank<string name, list<RegisterClass> classes> {
  string Name = name;
  list<RegisterClass> RegisterClasses = classes;
}

// A set of classes that the backend wants to ask about.
class RegisterCategory<list<RegisterClass> classes> {
  list<RegisterClass> Classes = classes;
}

// The registers that a callee saves, in the order in which it saves them.
class CalleeSavedRegs<dag saved> {
  dag SaveList = saved;

  // Registers that survive a call although the callee does not save them.
  dag OtherPreserved;
}
