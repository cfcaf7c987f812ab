// What a MIR file settles about an AArch64 function.

include "tdreg/base/cases.td"

def TdregAArch64Known : TdregHas<"triple", ["*"]>;

let Certain = true in {
  foreach n = 1...28 in
    def : TdregSetAside<"X" # n, [TdregHas<"feature", ["+reserve-x" # n]>]>;

  foreach condition = ["platform_register", "frame_pointer"] in
    def : TdregCondition<condition, true, [TdregHas<"triple", ["*apple*", "*darwin*", "*win*"]>]>;
  foreach extension = ["sve", "sme", "sme2"] in
    def : TdregCondition<extension, true, [TdregHas<"feature", ["+" # extension # "*"]>]>;

  foreach extension = ["sme", "sme2"] in
    def : TdregCondition<extension, false,
                         [TdregAArch64Known, TdregLacks<"cpu", ["*"]>,
                          TdregLacks<"feature", ["+*sme*", "+ssve*", "+all"]>]>;

  def : TdregCondition<"platform_register", false,
                       [TdregAArch64Known,
                        TdregLacks<"triple", ["*apple*", "*darwin*", "*os*", "*win*", "*mingw*",
                                              "*android*", "*fuchsia*"]>]>;
  foreach reason = TdregFramed in
    def : TdregCondition<"frame_pointer", true, [reason]>;
  def : TdregCondition<"arm64ec", false, [TdregLacks<"triple", ["arm64ec*"]>]>;
  def : TdregCondition<"graal", false, [TdregNotGraal]>;
  def : TdregCondition<"base_pointer", false, TdregFixedFrame>;
  def : TdregCondition<"speculative_load_hardening", false,
                       [TdregLacks<"attribute", ["speculative_load_hardening"]>]>;

  def : TdregCalleeSaved<"CSR_AArch64_AAPCS",
                         [TdregPlainConvention, TdregPlainAttributes,
                          TdregLacks<"attribute", ["vscale"]>,
                          TdregLacks<"feature", ["+call-saved-*"]>,
                          TdregLacks<"stack.stack-id", ["scalable-*"]>]>;
}
