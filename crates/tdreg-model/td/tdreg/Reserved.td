// Registers that an allocator must not hand out, and that are always live.
//
//   def : Reserved<(add SP)> { let Reason = "the stack pointer"; }
//   def : Reserved<(add FP)> { let When = "frame_pointer"; }
//
// Include this after either `Target.td`.

#ifndef TDREG_RESERVED_TD
#define TDREG_RESERVED_TD

include "tdreg/base/reserved.td"

// The values of `Extent`: how far a reservation reaches from a listed register.
defvar Overlapping = "Overlapping"; // To every register that shares a bit with it.
defvar SuperRegs = "SuperRegs";     // To the registers that contain it.
defvar Exact = "Exact";             // No further.

// The fields are `Reason`, `When`, `Extent` and `Lenient`.
class Reserved<dag registers> : TdregReserved<registers>;

#endif
