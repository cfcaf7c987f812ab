//! A throw-away package, for tools that compile generated modules.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

/// What a tool's step gives.
pub type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// A Cargo package outside the workspace.
#[derive(Debug)]
pub struct Package(PathBuf);

impl Package {
    /// Makes a package in `folder` that depends on these `crates` of the workspace.
    pub fn create(folder: &Path, name: &str, crates: &[&str]) -> Result<Self> {
        let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let mut manifest = format!(
            "[workspace]\n[package]\nname = {name:?}\nedition = \"2024\"\n[dependencies]\n"
        );
        for name in crates {
            manifest += &format!("{name}.path = {:?}\n", workspace.join("crates").join(name));
        }
        fs::create_dir_all(folder.join("src"))?;
        let package = Self(std::path::absolute(folder)?);
        package.write("Cargo.toml", &manifest)?;
        fs::copy(workspace.join("Cargo.lock"), package.path("Cargo.lock"))?;
        Ok(package)
    }

    /// The absolute path of one of its files.
    pub fn path(&self, file: &str) -> PathBuf {
        self.0.join(file)
    }

    /// Writes one of its files.
    pub fn write(&self, file: &str, text: &str) -> Result {
        Ok(fs::write(self.path(file), text)?)
    }

    /// A Cargo command that runs on it.
    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args([subcommand, "--quiet"]).current_dir(&self.0);
        cargo
    }

    /// The command that compiles `description` to one of its files.
    pub fn generate(&self, tdreg: &Path, description: &Path, file: &str) -> Command {
        let mut command = Command::new(tdreg);
        command.arg("gen").arg(description).arg("-o").arg(self.path(file));
        command.arg("--write-if-changed");
        command
    }
}

/// Runs a command that must succeed, and gives its standard output.
pub fn run(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| format!("cannot run {command:?}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{command:?} failed with {}", output.status).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}
