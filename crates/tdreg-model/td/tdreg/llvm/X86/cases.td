// What a MIR file settles about an X86 function.

include "tdreg/base/cases.td"

def TdregX86Long : TdregHas<"triple", ["x86_64*", "amd64*"]>;
def TdregX86Short : TdregHas<"triple", ["i*86", "i*86-*"]>;
def TdregX86NotX32 : TdregLacks<"triple", ["*x32", "*nacl*"]>;
def TdregX86Unix : TdregLacks<"triple", ["*-win*", "*mingw*", "*cygwin*", "*uefi*"]>;

let Certain = true in {
  def : TdregCondition<"no_64bit", false, [TdregX86Long]>;
  def : TdregCondition<"no_64bit", true, [TdregX86Short]>;
  def : TdregCondition<"no_64bit", false,
                       [TdregLacks<"triple", ["*"]>, TdregHas<"register", ["R*X", "RDI", "RSI", "RSP"]>]>;

  // Pointer classes, by mode from LLVM 22 and by condition before.
  def : TdregMode<"X86_64", [TdregX86Long, TdregX86NotX32]>;
  def : TdregMode<"Default", [TdregX86Short]>;
  def : TdregCondition<"long_pointers", false, [TdregX86Short]>;
  def : TdregCondition<"short_pointers", false, [TdregX86Long, TdregX86NotX32]>;
  def : TdregCondition<"x32", false, [TdregHas<"triple", ["*"]>, TdregX86NotX32]>;

  def : TdregCondition<"no_avx512", false,
                       [TdregHas<"feature", ["+avx512*", "+avx10*"]>,
                        TdregLacks<"feature", ["-avx", "-avx2", "-avx512f", "-sse*", "-fma"]>]>;
  def : TdregCondition<"no_avx512", false,
                       [TdregHas<"cpu", ["skx", "kn*", "*-avx512", "x86-64-v4", "icelake*"]>,
                        TdregLacks<"feature", ["-*"]>]>;
  def : TdregCondition<"no_apx", false, [TdregHas<"feature", ["+egpr"]>]>;

  def : TdregCondition<"graal", false, [TdregNotGraal]>;
  def : TdregCondition<"base_pointer", false, [TdregX86Short]>;
  def : TdregCondition<"base_pointer", false, TdregFixedFrame>;
  def : TdregCondition<"base_pointer_32", false, [TdregX86Long]>;
  def : TdregCondition<"base_pointer_32", false, TdregFixedFrame>;
  foreach reason = TdregFramed in
    def : TdregCondition<"frame_pointer", true, [reason]>;
  def : TdregCondition<"frame_pointer", false, TdregFrameless<4>.Probes>;
  def : TdregCondition<"frame_pointer", false,
                       !listconcat(TdregFrameless<16>.Probes, [TdregX86Long])>;

  defvar TdregX86Plain =
      [TdregPlainConvention, TdregPlainAttributes, TdregLacks<"callsEHReturn", ["true"]>];
  def : TdregCalleeSaved<"CSR_32", !listconcat(TdregX86Plain, [TdregX86Short])>;
  def : TdregCalleeSaved<"CSR_64", !listconcat(TdregX86Plain, [TdregX86Long, TdregX86Unix])>;
  def : TdregCalleeSaved<"CSR_Win64", !listconcat(TdregX86Plain, [TdregX86Long])>;
}
