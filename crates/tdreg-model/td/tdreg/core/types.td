// The types of the values that registers hold.

// `Size` is in bits; a class takes the size of its first type unless it states one.
// `Value` is the number by which llvm-tblgen 21 knows the type, or 0 if it does not.
class ValueType<int size, int value = 0> {
  int Size = size;
  int Value = value;

  // Not read, but a description can compute with them.
  string Namespace = "MVT";
  string LLVMName = NAME;
  ValueType ElementType = ?;
  int nElem = 1;
  int NF = 0;
  bit isInteger = false;
  bit isFP = false;
  bit isVector = false;
  bit isScalable = false;
  bit isRISCVVecTuple = false;
  bit isOverloaded = false;
}

// A pointer with the width of `scalar`.
class PtrValueType<ValueType scalar, int space> : ValueType<scalar.Size, scalar.Value> {
  int AddrSpace = space;
}

// Scalars

let isInteger = true in
  foreach log = 0...9 in {
    defvar size = !shl(1, log);
    def i#size : ValueType<size, !if(!le(size, 128), !add(2, log), 0)>;
  }

let isFP = true in {
  def bf16    : ValueType<16, 10>;
  def f16     : ValueType<16, 11>;
  def f32     : ValueType<32, 12>;
  def f64     : ValueType<64, 13>;
  def f80     : ValueType<80, 14>;
  def f128    : ValueType<128, 15>;
  def ppcf128 : ValueType<128, 16>;
}

// Vectors: `v4f32` is four `f32`s, and `nxv4f32` is a multiple of four known at run time.

class VTVec<int length, ValueType element, int value = 0>
    : ValueType<!mul(length, element.Size), value> {
  let ElementType = element;
  let nElem = length;
  let isInteger = element.isInteger;
  let isFP = element.isFP;
  let isVector = true;
}

multiclass TdregVectors<ValueType element, list<int> lengths, int first_value = 0> {
  foreach i = !range(lengths) in
    def NAME#lengths[i]#element
        : VTVec<lengths[i], element, !if(first_value, !add(first_value, i), 0)>;
}

defm v : TdregVectors<i1,   [1, 2, 3, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096], 17>;
defm v : TdregVectors<i2,   [128, 256], 31>;
defm v : TdregVectors<i4,   [64, 128], 33>;
defm v : TdregVectors<i8,   [1, 2, 3, 4, 8, 16, 32, 64, 128, 256, 512, 1024], 35>;
defm v : TdregVectors<i16,  [1, 2, 3, 4, 8, 16, 32, 64, 128, 256, 512, 4096], 47>;
defm v : TdregVectors<i32,  !range(1, 13) # [16, 32, 64, 128, 256, 512, 1024, 2048, 4096], 59>;
defm v : TdregVectors<i64,  [1, 2, 3, 4, 8, 16, 32, 64, 128, 256], 80>;
defm v : TdregVectors<i128, [1], 90>;
defm v : TdregVectors<f16,  [1, 2, 3, 4, 8, 16, 32, 64, 128, 256, 512, 4096], 91>;
defm v : TdregVectors<bf16, [1, 2, 3, 4, 8, 16, 32, 64, 128, 4096], 103>;
defm v : TdregVectors<f32,  !range(1, 13) # [16, 32, 64, 128, 256, 512, 1024, 2048], 113>;
defm v : TdregVectors<f64,  [1, 2, 3, 4, 8, 16, 32, 64, 128, 256], 133>;
defm v : TdregVectors<i32,  [24, 48]>;
foreach element = [i1, i8, i16, f16] in
  defm v : TdregVectors<element, [5, 6, 7]>;

let isScalable = true in {
  defm nxv : TdregVectors<i1,   [1, 2, 4, 8, 16, 32, 64], 143>;
  defm nxv : TdregVectors<i8,   [1, 2, 4, 8, 16, 32, 64], 150>;
  defm nxv : TdregVectors<i16,  [1, 2, 4, 8, 16, 32], 157>;
  defm nxv : TdregVectors<i32,  [1, 2, 4, 8, 16, 32], 163>;
  defm nxv : TdregVectors<i64,  [1, 2, 4, 8, 16, 32], 169>;
  defm nxv : TdregVectors<f16,  [1, 2, 4, 8, 16, 32], 175>;
  defm nxv : TdregVectors<bf16, [1, 2, 4, 8, 16, 32], 181>;
  defm nxv : TdregVectors<f32,  [1, 2, 4, 8, 16], 187>;
  defm nxv : TdregVectors<f64,  [1, 2, 4, 8], 192>;
}

// RISC-V's segment types: from 2 to `most` scalable vectors of `bytes` bytes each.
multiclass TdregSegments<int bytes, int most, int first_value> {
  foreach fields = !range(2, !add(most, 1)) in
    def NAME#bytes#"i8x"#fields
        : ValueType<!mul(8, bytes, fields), !add(first_value, fields, -2)> {
      let ElementType = i8;
      let NF = fields;
      let isRISCVVecTuple = true;
    }
}

defm riscv_nxv : TdregSegments<1, 8, 196>;
defm riscv_nxv : TdregSegments<2, 8, 203>;
defm riscv_nxv : TdregSegments<4, 8, 210>;
defm riscv_nxv : TdregSegments<8, 8, 217>;
defm riscv_nxv : TdregSegments<16, 4, 224>;
defm riscv_nxv : TdregSegments<32, 2, 227>;

// For a class whose members are no one value, such as tuples. Give that class a `Size`.
def untyped : ValueType<8, 231> { let LLVMName = "Untyped"; }

// For operands that are not values: a label, and a pointer of the target's width.
def OtherVT : ValueType<0, 1> { let LLVMName = "Other"; }
def iPTR    : ValueType<0, 510>;

// Types of single architectures

def x86mmx                     : ValueType<64, 228>;
def x86amx                     : ValueType<8192, 235>;
def funcref                    : ValueType<0, 232>;
def externref                  : ValueType<0, 233>;
def exnref                     : ValueType<0, 234>;
def i64x8                      : ValueType<512, 236>;
def aarch64svcount             : ValueType<16, 237>;
def aarch64mfp8                : ValueType<8, 241>;
def amdgpuBufferFatPointer     : ValueType<160, 239>;
def amdgpuBufferStridedPointer : ValueType<192, 240>;
def c64                        : ValueType<64>;
def c128                       : ValueType<128>;
