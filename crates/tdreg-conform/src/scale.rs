//! Large descriptions, for measuring how time and memory grow.

/// The widths of the tuples, in 32-bit registers.
const WIDTHS: [usize; 8] = [2, 3, 4, 5, 6, 8, 16, 32];
/// Each 32-bit register has two halves and starts a tuple of each width.
const PER_BASE_REGISTER: usize = 3 + WIDTHS.len();

/// A description on `tdreg/Target.td` with close to `registers` registers, shaped like a GPU's
/// vector file: 32-bit registers with halves, overlapping tuples, and aligned and low sub-classes.
pub fn description(registers: usize) -> String {
    let missing_tuples: usize = WIDTHS.iter().map(|width| width - 1).sum();
    let count = ((registers + missing_tuples) / PER_BASE_REGISTER).max(64);
    let last = count - 1;
    format!(
        r##"include "tdreg/Target.td"

def ScaleInstructions : InstrInfo;
def Scale : Target {{ let InstructionSet = ScaleInstructions; }}

def lo16 : SubRegIndex<16>;
def hi16 : SubRegIndex<16, 16>;
foreach i = 0...31 in def sub#i : SubRegIndex<32, !mul(i, 32)>;

foreach i = 0...{last} in {{
  def V#i#_LO : Register<"v"#i#".l"> {{ let HWEncoding = i; }}
  def V#i#_HI : Register<"v"#i#".h"> {{ let HWEncoding = !or(i, 0x8000); }}
  def V#i : Register<"v"#i>, DwarfRegNum<[i]> {{
    let SubRegs = [!cast<Register>("V"#i#"_LO"), !cast<Register>("V"#i#"_HI")];
    let SubRegIndices = [lo16, hi16];
    let CoveredBySubRegs = true;
    let HWEncoding = i;
  }}
}}

def Halves : RegisterClass<"Scale", [i16], 16,
                        (interleave (sequence "V%u_LO", 0, {last}), (sequence "V%u_HI", 0, {last}))>;
def Words : RegisterClass<"Scale", [i32], 32, (sequence "V%u", 0, {last})>;
def LowWords : RegisterClass<"Scale", [i32], 32, (trunc Words, 48)>;

foreach width = {WIDTHS:?} in {{
  def Tuples#width : RegisterTuples<!foreach(i, !range(width), !cast<SubRegIndex>("sub"#i)),
                                    !foreach(i, !range(width), (shl Words, i))>;
  defvar tuples = !cast<RegisterTuples>("Tuples"#width);
  let Size = !mul(width, 32) in {{
    def Any#width : RegisterClass<"Scale", [untyped], 32, (add tuples)>;
    def Even#width : RegisterClass<"Scale", [untyped], 32, (decimate tuples, 2)>;
  }}
}}

def Saved : CalleeSavedRegs<(shl Words, {half})>;
"##,
        half = count / 2
    )
}
