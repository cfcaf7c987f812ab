//! Compiles the descriptions in `td/`, as any backend would.

fn main() -> Result<(), tdreg_build::Error> {
    let config = tdreg_build::Config::new().instructions(true);
    config.compile("td/amdgpu/AMDGPU.td")?;
    config.compile("td/nvptx/NVPTX.td")?;
    config.compile("td/riscv/RISCV.td")
}
