// Hardware modes: variants of a target that share its registers but not their sizes.

// Only a mode's name matters. Both `HwMode<"+64bit", [Is64Bit]>` and `HwMode<[Is64Bit]>` are
// accepted, through a type that only tdreg has; llvm-tblgen sees the first form alone.
#ifdef __TDREG__
class HwMode<any features_or_predicates = "", list<Predicate> predicates = []>;
#else
class HwMode<string features = "", list<Predicate> predicates = []> {
  string Features = features;
  list<Predicate> Predicates = predicates;
}
#endif

// The mode that applies where no other is listed.
def DefaultMode : HwMode;

// A value that depends on the mode: `Objects[i]` in `Modes[i]`.
class HwModeSelect<list<HwMode> modes, int count> {
  list<HwMode> Modes = modes;

  assert !eq(!size(modes), count),
         "there are " # !size(modes) # " modes but " # count # " values; give one for each mode";
}

// A class that uses one of these as a type also needs `RegInfos`.
class ValueTypeByHwMode<list<HwMode> modes, list<ValueType> types>
    : HwModeSelect<modes, !size(types)>, ValueType<0> {
  list<ValueType> Objects = types;
}

class PtrValueTypeByHwMode<ValueTypeByHwMode scalar, int space>
    : HwModeSelect<scalar.Modes, !size(scalar.Objects)>, PtrValueType<scalar, space> {
  list<ValueType> Objects = scalar.Objects;
}

// The sizes of a class's members and spill slots, in bits.
class RegInfo<int size, int spill_size, int spill_alignment> {
  int RegSize = size;
  int SpillSize = spill_size;
  int SpillAlignment = spill_alignment;
}

class RegInfoByHwMode<list<HwMode> modes = [], list<RegInfo> infos = []>
    : HwModeSelect<modes, !size(infos)> {
  list<RegInfo> Objects = infos;
}

// The bits that a sub-register index stands for.
class SubRegRange<int size, int offset = 0> {
  int Size = size;
  int Offset = offset;
}

class SubRegRangeByHwMode<list<HwMode> modes = [], list<SubRegRange> ranges = []>
    : HwModeSelect<modes, !size(ranges)> {
  list<SubRegRange> Objects = ranges;
}
