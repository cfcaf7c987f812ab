//! Compiles the description, with the instruction facts that allocation and verification need.

fn main() -> Result<(), tdreg_build::Error> {
    tdreg_build::Config::new().instructions(true).deny_warnings(true).compile("Octet.td")
}
