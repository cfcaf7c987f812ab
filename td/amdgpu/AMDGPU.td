// AMD's GCN graphics processors.
//
// A wavefront of 64 threads runs in lockstep. A scalar register holds one value for the whole
// wavefront, and a vector register holds one for each thread. Both are 32 bits wide, and wider
// values take consecutive registers.

include "tdreg/Target.td"
include "tdreg/Reserved.td"

def AMDGPUInstructions : InstrInfo;
def AMDGPU : Target { let InstructionSet = AMDGPUInstructions; }

include "registers.td"
include "classes.td"
include "instructions.td"

// The stack pointer, the scratch descriptor and the register budget differ from one function to
// the next, so a backend adds them at run time.
def : Reserved<(add EXEC)> { let Reason = "selects the threads that run"; }
def : Reserved<(add M0)> { let Reason = "set just before the instructions that read it"; }
def : Reserved<(add FLAT_SCR)> { let Reason = "locates the wavefront's scratch memory"; }
def : Reserved<(add TBA, TMA, TTMP_32)> { let Reason = "belongs to the trap handler"; }

include "copies.td"
include "spills.td"
