//! What all commands share.

use crate::sandbox::Sandbox;

#[test]
fn bad_usage_is_trouble() {
    Sandbox::new().run(&["gen"]).exits(2).reports("FILE.td");
    Sandbox::new().run(&["generate"]).exits(2).reports("gen");
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        Sandbox::new().run(&["completions", shell]).exits(0).prints("no-built-in-reservations");
    }
}
