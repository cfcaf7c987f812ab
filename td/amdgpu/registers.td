// The registers. An encoding is the register's number as a source operand in GCN 2.

class GCNRegister<string name, int encoding> : Register<name> {
  let HWEncoding = encoding;
}

// `subN` is the Nth 32 bits of a wider register. Indices for runs of them, such as `sub2_sub3`,
// are inferred.
foreach n = 0...15 in
  def sub#n : SubRegIndex<32, !mul(32, n)>;

// General registers

foreach n = 0...103 in
  def SGPR#n : GCNRegister<"s" # n, n>, DwarfRegNum<[!add(n, !if(!lt(n, 64), 32, 1024))]>;

foreach n = 0...255 in
  def VGPR#n : GCNRegister<"v" # n, !add(256, n)>, DwarfRegNum<[!add(2560, n)]>;

// Special registers

// A 64-bit register with its halves `_LO` and `_HI`.
multiclass Halved<string name, int encoding> {
  def _LO : GCNRegister<name # "_lo", encoding>;
  def _HI : GCNRegister<name # "_hi", !add(encoding, 1)>;

  def "" : GCNRegister<name, encoding> {
    let SubRegs = [!cast<Register>(NAME # "_LO"), !cast<Register>(NAME # "_HI")];
    let SubRegIndices = [sub0, sub1];
    let CoveredBySubRegs = true;
  }
}

defm FLAT_SCR : Halved<"flat_scratch", 104>; // Where scratch memory is.
defm VCC      : Halved<"vcc", 106>;          // A vector comparison's result, one bit a thread.
defm TBA      : Halved<"tba", 108>;          // The trap handler's code.
defm TMA      : Halved<"tma", 110>;          // The trap handler's data.
defm EXEC     : Halved<"exec", 126>;         // Which threads run, one bit each.

// The trap handler's temporaries.
foreach n = 0...11 in
  def TTMP#n : GCNRegister<"ttmp" # n, !add(112, n)>;

def M0  : GCNRegister<"m0", 124>;  // An offset or a limit for memory instructions.
def SCC : GCNRegister<"scc", 253>; // A scalar comparison's result, or a carry: one bit.

// Tuples

// Every run of `length` among `count` registers that begins at a multiple of `alignment`. The
// assembler writes `SGPR4_SGPR5` as `s[4:5]`.
class Runs<string record, string name, int count, int length, int alignment>
    : RegisterTuples<[], []> {
  defvar all = (sequence record # "%u", 0, !sub(count, 1));
  defvar starts = !range(0, !add(!sub(count, length), 1), alignment);

  let SubRegIndices = !foreach(n, !range(length), !cast<SubRegIndex>("sub" # n));
  let SubRegs = !foreach(n, !range(length), (decimate (shl all, n), alignment));
  let RegAsmNames = !foreach(n, starts, name # "[" # n # ":" # !add(n, length, -1) # "]");
}

// A scalar pair begins at an even register, and anything longer at a multiple of four.
def SGPR_64Regs  : Runs<"SGPR", "s", 104, 2, 2>;
def SGPR_128Regs : Runs<"SGPR", "s", 104, 4, 4>;
def SGPR_256Regs : Runs<"SGPR", "s", 104, 8, 4>;
def SGPR_512Regs : Runs<"SGPR", "s", 104, 16, 4>;
def TTMP_64Regs  : Runs<"TTMP", "ttmp", 12, 2, 2>;
def TTMP_128Regs : Runs<"TTMP", "ttmp", 12, 4, 4>;

// A vector tuple can begin anywhere.
def VGPR_64Regs  : Runs<"VGPR", "v", 256, 2, 1>;
def VGPR_96Regs  : Runs<"VGPR", "v", 256, 3, 1>;
def VGPR_128Regs : Runs<"VGPR", "v", 256, 4, 1>;
def VGPR_256Regs : Runs<"VGPR", "v", 256, 8, 1>;
def VGPR_512Regs : Runs<"VGPR", "v", 256, 16, 1>;
