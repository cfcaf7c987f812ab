// NVIDIA's PTX.
//
// PTX is a virtual instruction set: a function declares as many registers as it likes, and the
// driver allocates them. Only the few that have a meaning of their own are physical here.

include "tdreg/Target.td"
include "tdreg/Reserved.td"

def NVPTXInstructions : InstrInfo;
def NVPTX : Target { let InstructionSet = NVPTXInstructions; }

// Registers and classes

class NumberedRegister<string prefix, int number> : Register<prefix # number> {
  let HWEncoding = number;
}

// A class needs members, so a few registers of each width stand for the endless supply.
foreach n = 0...3 in {
  def P#n  : NumberedRegister<"%p", n>;
  def RS#n : NumberedRegister<"%rs", n>;
  def R#n  : NumberedRegister<"%r", n>;
  def RL#n : NumberedRegister<"%rd", n>;
}

foreach n = 0...31 in
  def ENVREG#n : NumberedRegister<"%envreg", n>;

// The frame is an array in local memory, the depot. `%SPL` is its address there and `%SP` is its
// generic address, each as wide as a pointer.
def VRDepot : Register<"%Depot"> { let HWEncoding = 32; }

foreach width = [32, 64] in {
  def VRFrame#width      : Register<"%SP">  { let HWEncoding = 33; }
  def VRFrameLocal#width : Register<"%SPL"> { let HWEncoding = 34; }
}

class PTXClass<list<ValueType> types, dag members> : RegisterClass<"NVPTX", types, 8, members>;

def B1  : PTXClass<[i1], (sequence "P%u", 0, 3)>;
def B16 : PTXClass<[i16, f16], (sequence "RS%u", 0, 3)>;
def B32 : PTXClass<[i32, f32], (add (sequence "R%u", 0, 3), VRFrame32, VRFrameLocal32)>;
def B64 : PTXClass<[i64, f64], (add (sequence "RL%u", 0, 3), VRFrame64, VRFrameLocal64)>;

let isAllocatable = false in
  def SpecialRegs : PTXClass<[i32],
    (add (sequence "ENVREG%u", 0, 31), VRDepot, VRFrame32, VRFrameLocal32)>;

// No instruction writes these. Were they not reserved, reading one would be an error.
def : Reserved<(sequence "ENVREG%u", 0, 31)> { let Reason = "set by the driver"; }
def : Reserved<(add VRDepot, VRFrame32, VRFrame64, VRFrameLocal32, VRFrameLocal64)> {
  let Reason = "locates the frame";
}

include "instructions.td"
include "copies.td"
include "spills.td"
