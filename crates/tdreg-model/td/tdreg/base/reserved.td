// What tdreg reads of a reservation. The prefix keeps it clear of any description's own names.

#ifndef TDREG_BASE_RESERVED_TD
#define TDREG_BASE_RESERVED_TD

class TdregReserved<dag registers> {
  dag Registers = registers;

  // Why, for `tdreg show` and for the generated documentation.
  string Reason = "";

  // The condition under which it holds, such as "frame_pointer". Empty means always.
  string When = "";

  // "Overlapping", "SuperRegs" or "Exact".
  string Extent = "Overlapping";

  // Whether a string in the set names a record, and names that the target lacks are passed over.
  bit Lenient = false;
}

// A reservation for one of LLVM's targets, whose registers differ between releases.
class TdregReserve<string reason, dag registers> : TdregReserved<registers> {
  let Reason = reason;
  let Lenient = true;
}

#endif
