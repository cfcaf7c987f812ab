//! How values move between classes.

use super::writer::Writer;
use crate::{ClassId, Copies, CopyMethod, Tables};

pub(super) fn write(tables: &Tables, out: &mut Writer) {
    let Copies { rules, files, pointer_classes } = &tables.copies;
    let methods = rules.iter().map(|rule| match &rule.method {
        CopyMethod::Instruction(name) => ((0u8, ClassId(0)), name.as_str()),
        CopyMethod::InParts(name) => ((1, ClassId(0)), name.as_str()),
        CopyMethod::Through(class) => ((2, *class), ""),
        CopyMethod::Impossible(reason) => ((3, ClassId(0)), reason.as_str()),
    });
    out.slices("rule_sources", rules.iter().map(|rule| &rule.from));
    out.slices("rule_destinations", rules.iter().map(|rule| &rule.to));
    out.column("rule_methods", methods.clone().map(|(method, _)| method));
    out.texts("rule_texts", methods.map(|(_, text)| text));
    out.names("file_names", files.iter().map(|file| file.name.as_str()));
    out.slices("file_classes", files.iter().map(|file| &file.classes));
    out.column("pointer_classes", pointer_classes.iter().map(|it| (it.kind, it.class)));
    let conditions = pointer_classes.iter().map(|it| it.when.as_deref().unwrap_or_default());
    out.texts("pointer_conditions", conditions);
}
