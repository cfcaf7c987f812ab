// How values move between classes.

include "tdreg/Copies.td"

def : Copy<[B1], [B1], IMOV1r>;
def : Copy<[B16], [B16], MOV16r>;
def : Copy<[B32], [B32], IMOV32r>;
def : Copy<[B64], [B64], IMOV64r>;
def : Copy<[SpecialRegs], [B32], MOV_SPECIAL>;
