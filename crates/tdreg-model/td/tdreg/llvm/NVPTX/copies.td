include "tdreg/base/copies.td"

def : TdregPointerClass<0, "B64">;
def : TdregPointerClass<0, "B32">;

def : TdregMove<"B1", "IMOV1r">;
def : TdregMove<"B16", "MOV16r">;
def : TdregMove<"B32", "IMOV32r">;
def : TdregMove<"B64", "IMOV64r">;
def : TdregMove<"B128", "IMOV128r">;
def : TdregCopy<["SpecialRegs"], ["B32"], "MOV_SPECIAL">;
