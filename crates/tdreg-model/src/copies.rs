//! Reads how values move between classes.

use rustc_hash::FxHashMap;
use tdreg_source::Result;
use tdreg_tablegen::Record;
use tdreg_tables::{ClassId, Copies, CopyMethod, CopyRule, PointerClass, RegisterFile};

use crate::built_in;
use crate::context::Context;

/// Fills the tables' `copies`.
pub(crate) fn read(cx: &mut Context<'_, '_>) -> Result<()> {
    let own_files = cx.records.instances("TdregRegisterFile")?.len();
    built_in::include_for_target(cx, "copies")?;
    let classes = Classes(cx.classes_by_name());
    let mut copies = Copies::default();
    for record in cx.records.instances("TdregCopyRule")? {
        copies.rules.extend(classes.rule(record)?);
    }
    for (position, record) in cx.records.instances("TdregRegisterFile")?.into_iter().enumerate() {
        let name = record.get::<&str>("Label")?.to_owned();
        if copies.files.iter().any(|file| file.name == name) {
            // A built-in file gives way to the description's own.
            if position >= own_files {
                continue;
            }
            return Err(record.error(
                "duplicate-register-file",
                format!("two register files are called `{name}`"),
            ));
        }
        copies.files.push(RegisterFile { name, classes: classes.list(record, "ClassNames")? });
    }
    for record in cx.records.instances("TdregPointerClass")? {
        copies.pointer_classes.extend(classes.pointer_class(record)?);
    }
    cx.tables.copies = copies;
    Ok(())
}

/// The classes by name. What names a class that this release of the target lacks is left out.
struct Classes<'a>(FxHashMap<&'a str, ClassId>);

impl Classes<'_> {
    fn rule(&self, record: Record) -> Result<Option<CopyRule>> {
        let detail: &str = record.get("Detail")?;
        let method = match record.get("Method")? {
            "Instruction" => Some(CopyMethod::Instruction(detail.into())),
            "InParts" => Some(CopyMethod::InParts(detail.into())),
            "Through" => self.0.get(detail).copied().map(CopyMethod::Through),
            "Impossible" => Some(CopyMethod::Impossible(detail.into())),
            other => {
                return Err(
                    record.error("invalid-copy-rule", format!("`{other}` is not a way to copy"))
                );
            }
        };
        let (from, to) = (self.list(record, "From")?, self.list(record, "To")?);
        let applies = !from.is_empty() && !to.is_empty();
        Ok(method.filter(|_| applies).map(|method| CopyRule { from, to, method }))
    }

    fn pointer_class(&self, record: Record) -> Result<Option<PointerClass>> {
        let kind = record.get("Kind")?;
        let when = Some(record.get::<&str>("When")?).filter(|it| !it.is_empty()).map(String::from);
        Ok(self.0.get(record.get::<&str>("ClassName")?).map(|&class| PointerClass {
            kind,
            class,
            when,
        }))
    }

    fn list(&self, record: Record, field: &str) -> Result<Vec<ClassId>> {
        let names: Vec<&str> = record.get(field)?;
        Ok(names.into_iter().filter_map(|name| self.0.get(name).copied()).collect())
    }
}
