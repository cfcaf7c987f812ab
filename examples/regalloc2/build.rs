//! Compiles the bundled RISC-V description.

fn main() -> Result<(), tdreg_build::Error> {
    tdreg_build::Config::new().compile("../../td/riscv/RISCV.td")
}
