//! What all commands share.

use std::process::Stdio;

use crate::sandbox::{Run, Sandbox};
use crate::toy::{self, PAIRS};

const ESCAPE: char = '\x1b';

#[test]
fn bad_usage_is_trouble() {
    Sandbox::new().run(&["gen"]).exits(2).reports("FILE.td");
    Sandbox::new().run(&["generate"]).exits(2).reports("gen");
}

#[test]
fn an_unreadable_file_is_trouble() {
    for command in ["gen", "records", "check", "show", "graph"] {
        Sandbox::new().run(&[command, "Gone.td"]).exits(2).reports("Gone.td");
        Sandbox::new().run(&[command, "."]).exits(2);
    }
}

#[test]
fn every_command_has_examples() {
    for command in
        ["gen", "records", "check", "show", "graph", "diff", "verify", "alloc", "completions"]
    {
        Sandbox::new().run(&[command, "--help"]).exits(0).prints(&format!("\n  tdreg {command} "));
    }
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        Sandbox::new().run(&["completions", shell]).exits(0).prints("no-built-in-reservations");
    }
}

#[test]
fn folders_and_names_may_be_joined_or_apart() {
    let sandbox = toy::sandbox("#ifdef EXTRA\ninclude \"Pairs.td\"\n#endif");
    sandbox.file("more/Pairs.td", PAIRS);
    for options in
        [&["-Imore", "-DEXTRA"][..], &["-I", "more", "-D", "EXTRA"], &["-I=more", "-D=EXTRA"]]
    {
        for command in ["gen", "records", "show", "graph"] {
            sandbox.run(&[&[command], options, &["Toy.td"]].concat()).exits(0).prints("Wide");
        }
    }
}

#[test]
fn a_further_file_is_read_after_the_description() {
    let sandbox = toy::sandbox(PAIRS);
    sandbox.file("More.td", r#"def : Reserved<(add R0)> { let Reason = "the driver's"; }"#);
    sandbox.run(&["show", "Toy.td", "R0_R1", "--with", "More.td"]).exits(0).prints("the driver's");
}

#[test]
fn colour_comes_only_where_it_is_wanted() {
    let sandbox = toy::sandbox(&format!("{PAIRS}def Spare : Class<i32, (sub GPR, GPR)>;"));
    for command in ["check", "show"] {
        let is_coloured = |options: &[&str], variables: &[&str]| {
            let mut command = sandbox.command(&[&[command, "Toy.td"], options].concat());
            let run = Run::of(command.envs(variables.iter().map(|name| (name, "1")))).exits(0);
            run.stdout.contains(ESCAPE) || run.stderr.contains(ESCAPE)
        };
        assert!(!is_coloured(&[], &[]));
        assert!(is_coloured(&[], &["CLICOLOR_FORCE"]));
        assert!(!is_coloured(&[], &["CLICOLOR_FORCE", "NO_COLOR"]));
        assert!(is_coloured(&["--color", "always"], &["NO_COLOR"]));
        assert!(!is_coloured(&["--color", "never"], &["CLICOLOR_FORCE"]));
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = toy::sandbox(PAIRS);
    let commands =
        ["gen Toy.td", "gen Toy.td --emit json", "records Toy.td", "show Toy.td", "graph Toy.td"];
    for args in commands.into_iter().chain(["completions bash", "--help"]) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = sandbox.command(&args.split(' ').collect::<Vec<_>>());
        assert_eq!(Run::of(command.stdout(Stdio::from(writer))).exits(0).stderr, "", "{args}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_trouble() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let sandbox = toy::sandbox(PAIRS);
    Run::of(sandbox.command(&["gen", "Toy.td"]).stdout(full)).exits(2).reports("cannot write");
}
