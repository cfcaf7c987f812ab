// What a MIR file settles about an ARM function.

include "tdreg/base/cases.td"

// Darwin always keeps a frame pointer, and its older systems keep R9 too.
defvar TdregARMEmbedded = [
  TdregHas<"triple", ["*"]>,
  TdregLacks<"triple", ["*apple*", "*darwin*", "*ios*", "*macho*", "*watchos*", "*win*"]>
];

let Certain = true in {
  def : TdregCondition<"platform_register", false,
                       !listconcat(TdregARMEmbedded, [TdregLacks<"feature", ["+reserve-r9"]>])>;

  foreach reason = TdregFramed in {
    def : TdregCondition<"frame_pointer", true, [reason, TdregHas<"triple", ["arm*"]>]>;
    def : TdregCondition<"frame_pointer_r7", true, [reason, TdregHas<"triple", ["thumb*"]>]>;
  }

  foreach alignment = [4, 8] in {
    defvar abi = TdregHas<"triple", [!if(!eq(alignment, 8), "*eabi*", "*")]>;
    defvar frameless = !listconcat([abi], TdregFrameless<alignment>.Probes);
    foreach pointer = ["frame_pointer", "frame_pointer_r7"] in
      def : TdregCondition<pointer, false, !listconcat(TdregARMEmbedded, frameless)>;

    // Thumb-1 has short offsets, so that a large call frame needs a base pointer too.
    foreach calls = [TdregLacks<"frameInfo.maxCallFrameSize", ["*"]>,
                     TdregHas<"frameInfo.maxCallFrameSize", ["0", "4", "8", "4294967295"]>] in
      def : TdregCondition<"base_pointer", false, !listconcat(frameless, [calls])>;
  }

  def : TdregCondition<"no_d32", false,
                       [TdregHas<"feature", ["+neon", "+d32"]>,
                        TdregLacks<"feature", ["-d32", "-fp*", "-vfp*"]>]>;

  def : TdregCondition<"no_d32", false,
                       [TdregHas<"cpu", ["cortex-a8", "cortex-a9", "cortex-a15", "cortex-a5*",
                                         "cortex-r52", "swift"]>,
                        TdregLacks<"feature", ["-*"]>]>;
  def : TdregCondition<"no_d32", false,
                       [TdregHas<"triple", ["*v7", "*v7-*", "*v7a*", "*v7s*", "*v8", "*v8-*", "*v8a*"]>,
                        TdregLacks<"cpu", ["*"]>, TdregLacks<"feature", ["-*"]>]>;

  def : TdregCalleeSaved<"CSR_AAPCS",
                         [TdregHas<"convention", ["ccc", "fastcc", "arm_a*"]>, TdregPlainAttributes]>;
}
