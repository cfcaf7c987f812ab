// The registers that LLVM's NVPTX backend reserves.

include "tdreg/base/reserved.td"

def : TdregReserve<"set by the driver", (sequence "ENVREG%u", 0, 31)>;

// LLVM 13 has one `VRFrame` and one `VRFrameLocal` for both widths.
def : TdregReserve<"locates the frame", (add
  "VRDepot", "VRFrame", "VRFrame32", "VRFrame64",
  "VRFrameLocal", "VRFrameLocal32", "VRFrameLocal64")>;
