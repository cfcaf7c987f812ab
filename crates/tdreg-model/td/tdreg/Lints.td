// Silences a lint of `tdreg check`, for some registers, classes or indices or for all.
//
//   def : AllowLint<"empty-class", (add Future)> { let Reason = "filled in by a vendor"; }
//   def : AllowLint<"empty-class">;
//
// Include this after either `Target.td`.

#ifndef TDREG_LINTS_TD
#define TDREG_LINTS_TD

// What tdreg reads. The prefix keeps it clear of any description's own names.
class TdregAllowLint<string lint, dag subjects> {
  string Lint = lint;
  dag Subjects = subjects;

  // For whoever reads the description.
  string Reason = "";
}

class AllowLint<string lint, dag subjects = (add)> : TdregAllowLint<lint, subjects>;

#endif
