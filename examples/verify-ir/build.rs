//! Compiles the bundled AMDGPU description, with the instruction facts that the verifier needs.

fn main() -> Result<(), tdreg_build::Error> {
    tdreg_build::Config::new().instructions(true).compile("../../td/amdgpu/AMDGPU.td")
}
