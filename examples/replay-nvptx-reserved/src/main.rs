//! Replays NVPTX's special registers becoming reserved, as a comment for a pull request.
//!
//! LLVM keeps such a change in C++. Here it is two declarations, and the report says what they
//! reach. The bundled description has the change already. This prints the same as
//!
//! ```text
//! tdreg diff td/nvptx/NVPTX.td --format markdown --applied \
//!     --patch examples/replay-nvptx-reserved/change.patch
//! ```

use std::error::Error;

use tdreg_diff::{Both, Detail, Failure, Patches, Report, Scope, Side};
use tdreg_model::Options;
use tdreg_source::Disk;

const NVPTX: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../td/nvptx/NVPTX.td");

fn main() -> Result<(), Box<dyn Error>> {
    print!("{}", Report::new(&replay()?, Scope::Registers).markdown(Detail::Folded));
    Ok(())
}

fn replay() -> Result<Both<Side>, Failure> {
    let mut patches = Patches::default();
    patches.add("change.patch", include_str!("../change.patch")).expect("it holds a diff");
    let options = Both { old: Options::new(NVPTX), new: Options::new(NVPTX) };
    Ok(Side::read_patched(options.as_ref(), &Disk, &patches.already_applied())?.0)
}

#[test]
fn only_the_reserved_set_changes() {
    let sides = replay().unwrap();
    assert_eq!(sides.as_ref().map(|side| side.tables.reserved.len()), Both { old: 0, new: 37 });
    let report = Report::new(&sides, Scope::Registers);
    assert!(report.json()["edits"].as_object().unwrap().keys().eq(["reserved"]));
    let text = report.markdown(Detail::Folded);
    assert!(text.contains("`ENVREG0..ENVREG31` become reserved: `set by the driver`"), "{text}");
    assert!(text.contains("`VRDepot`, `VRFrame32`"), "{text}");
}
