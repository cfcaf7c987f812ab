// How values move between classes.

include "tdreg/Copies.td"

def : RegFile<"integer", [GPR]>;
def : RegFile<"floating-point", [FPR32, FPR64]>;
def : RegFile<"vector", [VR, VRM2]>;

def : Copy<[GPR], [GPR], ADDI>;
def : Copy<[FPR32], [FPR32], FSGNJ_S>;
def : Copy<[FPR64], [FPR64], FSGNJ_D>;
def : Copy<[GPR], [FPR32], FMV_W_X>;
def : Copy<[FPR32], [GPR], FMV_X_W>;
def : Copy<[VR], [VR], VMV1R_V>;
def : Copy<[VRM2], [VRM2], VMV2R_V>;
