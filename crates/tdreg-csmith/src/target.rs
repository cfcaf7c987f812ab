//! The targets that tdreg has spill rules for.

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Target {
    X86,
    Aarch64,
    Riscv,
    Amdgpu,
}

/// As much of the C library as csmith's programs name, for targets whose headers are not at hand.
pub const HEADERS: [(&str, &str); 4] = [
    ("assert.h", "#define assert(condition)"),
    ("math.h", "float fabsf(float); double fabs(double);"),
    ("stdio.h", "int printf(const char *, ...);"),
    ("string.h", "int strcmp(const char *, const char *);"),
];

impl Target {
    /// The top-level file, under `lib/Target`.
    pub fn description(self) -> &'static str {
        match self {
            Self::X86 => "X86/X86.td",
            Self::Aarch64 => "AArch64/AArch64.td",
            Self::Riscv => "RISCV/RISCV.td",
            Self::Amdgpu => "AMDGPU/AMDGPU.td",
        }
    }

    /// What makes llc finish allocated code.
    pub fn resumption(self) -> &'static str {
        match self {
            // The pass in between crashes llc 21 when it resumes, on its own output too.
            Self::Amdgpu => "-start-before=si-lower-sgpr-spills",
            _ => "-start-after=virtregrewriter",
        }
    }

    /// What makes clang compile for it.
    pub fn clang_options(self) -> &'static [&'static str] {
        match self {
            Self::X86 => &["--target=x86_64-linux-gnu"],
            Self::Aarch64 => &["--target=aarch64-linux-gnu"],
            Self::Riscv => &["--target=riscv64-linux-gnu"],
            Self::Amdgpu => &["--target=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-nogpulib"],
        }
    }
}
