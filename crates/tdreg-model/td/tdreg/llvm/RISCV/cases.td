// What a MIR file settles about a RISC-V function.

include "tdreg/base/cases.td"

let Certain = true in {
  def : TdregMode<"RV64", [TdregHas<"triple", ["riscv64*"]>]>;
  def : TdregMode<"Default", [TdregHas<"triple", ["riscv32*"]>]>;

  foreach n = 1...31 in
    def : TdregSetAside<"X" # n, [TdregHas<"feature", ["+reserve-x" # n]>]>;

  def : TdregCondition<"rve", false, [TdregLacks<"feature", ["+e"]>]>;
  def : TdregCondition<"graal", false, [TdregNotGraal]>;

  foreach reason = TdregFramed in
    def : TdregCondition<"frame_pointer", true, [reason]>;
  defvar TdregRISCVFrameless =
      !listconcat(TdregFrameless<16>.Probes, [TdregLacks<"feature", ["+e"]>]);
  foreach pointer = ["frame_pointer", "base_pointer"] in
    def : TdregCondition<pointer, false, TdregRISCVFrameless>;

  // The widest of the plain conventions, which holds the others.
  def : TdregCalleeSaved<"CSR_ILP32D_LP64D_V", [TdregPlainConvention, TdregPlainAttributes]>;
}
