// How values move between classes, and which classes correspond.
//
//   def Integer : RegFile<"integer", [GPR32, GPR64]>;
//   def Float : RegFile<"floating-point", [FPR32, FPR64]>;
//   def : Copy<[GPR64], [FPR64], FMOV>;
//   def : CopyThrough<[Flags], [FPR64], GPR64>;
//   def : NoCopy<Float.Classes, [Flags], "only a comparison sets the flags">;
//
// A rule covers the classes that it lists and their sub-classes. The first rule that fits decides.
// Include this after either `Target.td`.

#ifndef TDREG_COPIES_TD
#define TDREG_COPIES_TD

include "tdreg/base/copies.td"

class TdregClassNames<list<RegisterClass> classes> {
  list<string> Names = !foreach(it, classes, !cast<string>(it));
}

// One instruction copies a member of any class in `from` to a member of any class in `to`.
class Copy<list<RegisterClass> from, list<RegisterClass> to, Instruction instruction>
    : TdregCopy<TdregClassNames<from>.Names, TdregClassNames<to>.Names, !cast<string>(instruction)>;

// The same, with the instruction repeated for each part that it can hold.
class CopyInParts<list<RegisterClass> from, list<RegisterClass> to, Instruction instruction>
    : TdregCopyInParts<TdregClassNames<from>.Names, TdregClassNames<to>.Names,
                       !cast<string>(instruction)>;

// The value must first be copied to a register of class `through`.
class CopyThrough<list<RegisterClass> from, list<RegisterClass> to, RegisterClass through>
    : TdregCopyThrough<TdregClassNames<from>.Names, TdregClassNames<to>.Names,
                       !cast<string>(through)>;

// There is no such copy. The verifier quotes the reason.
class NoCopy<list<RegisterClass> from, list<RegisterClass> to, string reason>
    : TdregNoCopy<TdregClassNames<from>.Names, TdregClassNames<to>.Names, reason>;

// Registers of one kind. The first class of each width is the equivalent of other files' classes of
// that width.
class RegFile<string label, list<RegisterClass> classes>
    : TdregRegisterFile<label, TdregClassNames<classes>.Names> {
  list<RegisterClass> Classes = classes;
}

// A class that operands of `PointerLikeRegClass<kind>` accept; only under `When`, if that is set.
class PointerClass<int kind, RegisterClass registers>
    : TdregPointerClass<kind, !cast<string>(registers)>;

#endif
