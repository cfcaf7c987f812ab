// What follows from a function's subtarget and frame, as far as a MIR file shows them.
//
//   let Certain = true in
//     def : TdregCondition<"no_64bit", false, [TdregHas<"triple", ["x86_64*"]>]>;
//
// A case applies to a function that passes all of its probes, and the first that applies decides.
// One that names something that the target lacks is passed over.

#ifndef TDREG_BASE_CASES_TD
#define TDREG_BASE_CASES_TD

// A function has any number of values at each key:
//
//   triple, cpu, feature     from llc's options or the IR; a feature has its + or -
//   convention, attribute    from the IR; `ccc` by default; `name` or `name=value`
//   class, opcode, register  those that the body uses
//   anything else            a path of MIR fields, such as `frameInfo.hasCalls` or `stack.type`
//
// In a pattern, `*` stands for any text.
class TdregProbe<string key, list<string> patterns, bit negated> {
  string Key = key;
  list<string> Patterns = patterns;
  bit Negated = negated;
}

// Some value at the key fits some pattern, or none does.
class TdregHas<string key, list<string> patterns> : TdregProbe<key, patterns, false>;
class TdregLacks<string key, list<string> patterns> : TdregProbe<key, patterns, true>;

class TdregCase<list<TdregProbe> probes, string effect, string subject, int number = 0,
                string text = ""> {
  list<TdregProbe> Probes = probes;
  string Effect = effect;
  string Subject = subject;
  int Number = number;
  string Text = text;

  // Whether it is a fact, which the verifier may rely on, and not an allocator's cautious choice.
  bit Certain = false;
}

// The condition of this name holds, or does not.
class TdregCondition<string name, bit holds, list<TdregProbe> probes = []>
    : TdregCase<probes, "Condition", name, !if(holds, 1, 0)>;

// This is the hardware mode.
class TdregMode<string mode, list<TdregProbe> probes = []> : TdregCase<probes, "Mode", mode>;

// The function preserves this callee-saved set.
class TdregCalleeSaved<string registers, list<TdregProbe> probes = []>
    : TdregCase<probes, "CalleeSaved", registers>;

// Only the lowest-numbered members of the class are sure to be unreserved. Every such case applies.
class TdregBudget<string registers, int count, list<TdregProbe> probes = []>
    : TdregCase<probes, "Budget", registers, count>;

// The register, and all that overlap it, may not be allocated. Every such case applies.
class TdregSetAside<string register, list<TdregProbe> probes = []>
    : TdregCase<probes, "SetAside", register>;

// A spill slot may be aligned to at most so many bytes.
class TdregStackAlignment<int bytes, list<TdregProbe> probes = []>
    : TdregCase<probes, "StackAlignment", "", bytes>;

// In spill code, the register stands for the one that `machineFunctionInfo` has at this key.
class TdregStandIn<string register, string key, list<TdregProbe> probes = []>
    : TdregCase<probes, "StandIn", register, 0, key>;

// The function cannot be allocated.
class TdregRefusal<string reason, list<TdregProbe> probes = []>
    : TdregCase<probes, "Refusal", "", 0, reason>;

//
// Probes that several targets share.
//

def TdregPlainConvention : TdregHas<"convention", ["ccc", "fastcc"]>;

// No attribute changes what the function saves.
def TdregPlainAttributes
    : TdregLacks<"attribute", ["interrupt*", "no_caller_saved_registers*", "swift*", "save-fp*"]>;

// The stack pointer moves only by known amounts, so no base pointer is needed.
defvar TdregFixedFrame = [
  TdregLacks<"stack.type", ["variable-sized"]>,
  TdregLacks<"frameInfo.hasOpaqueSPAdjustment", ["true"]>,
  TdregLacks<"hasEHFunclets", ["true"]>
];

// Nothing asks for a frame pointer, on a stack that is aligned to so many bytes.
class TdregFrameless<int alignment> {
  defvar larger = !foreach(shift, !range(1, 12), !cast<string>(!shl(alignment, shift)));
  list<TdregProbe> Probes = !listconcat(TdregFixedFrame, [
    TdregLacks<"attribute", ["frame-pointer=all", "frame-pointer=non-leaf*", "frame-pointer=reserved",
                             "no-frame-pointer-elim=true", "no-frame-pointer-elim-non-leaf*",
                             "stackrealign*", "alignstack"]>,
    TdregLacks<"stack.alignment", larger>,
    TdregLacks<"frameInfo.maxAlignment", larger>,
    TdregLacks<"frameInfo.isFrameAddressTaken", ["true"]>,
    TdregLacks<"frameInfo.hasStackMap", ["true"]>,
    TdregLacks<"frameInfo.hasPatchPoint", ["true"]>,
    TdregLacks<"callsEHReturn", ["true"]>,
    TdregLacks<"callsUnwindInit", ["true"]>
  ]);
}

// Each of these is a reason to keep a frame pointer.
defvar TdregFramed = [
  TdregHas<"attribute", ["frame-pointer=all", "frame-pointer=non-leaf*", "frame-pointer=reserved"]>,
  TdregHas<"stack.type", ["variable-sized"]>,
  TdregHas<"frameInfo.isFrameAddressTaken", ["true"]>
];

def TdregNotGraal : TdregLacks<"convention", ["graalcc"]>;

#endif
