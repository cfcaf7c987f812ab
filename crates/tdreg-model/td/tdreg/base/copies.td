// What tdreg reads of copy rules, register files and pointer classes. Classes and instructions are
// given by name, and a class that the target lacks is passed over, so one file serves every release.

#ifndef TDREG_BASE_COPIES_TD
#define TDREG_BASE_COPIES_TD

class TdregCopyRule<list<string> from, list<string> to, string method, string detail> {
  list<string> From = from;
  list<string> To = to;
  string Method = method;

  // The instruction, the class to go through, or the reason.
  string Detail = detail;
}

class TdregCopy<list<string> from, list<string> to, string instruction>
    : TdregCopyRule<from, to, "Instruction", instruction>;

class TdregCopyInParts<list<string> from, list<string> to, string instruction>
    : TdregCopyRule<from, to, "InParts", instruction>;

class TdregCopyThrough<list<string> from, list<string> to, string through>
    : TdregCopyRule<from, to, "Through", through>;

class TdregNoCopy<list<string> from, list<string> to, string reason>
    : TdregCopyRule<from, to, "Impossible", reason>;

// A copy within one class.
class TdregMove<string registers, string instruction>
    : TdregCopy<[registers], [registers], instruction>;

class TdregRegisterFile<string label, list<string> classes> {
  string Label = label;
  list<string> ClassNames = classes;
}

class TdregPointerClass<int kind, string registers, string when = ""> {
  int Kind = kind;
  string ClassName = registers;

  // The condition without which the class is not accepted. Empty means always.
  string When = when;
}

#endif
