//! The constants for the reserved sets.

use quote::{format_ident, quote};
use tdreg_tables::{RegId, Tables};

use crate::Reason;
use crate::describe::{Count, Ranges};
use crate::ident::identifiers;
use crate::markdown::{Code, Prose};
use crate::module::Module;

/// Adds `RESERVED`, and a constant such as `RESERVED_FRAME_POINTER` for each condition.
pub(crate) fn define(tables: &Tables, reasons: &[Reason<'_>], module: &mut Module) {
    let docs = docs(tables, &tables.reserved, None, reasons);
    module.item(quote! {
        #(#[doc = #docs])*
        #[allow(dead_code)]
        pub const RESERVED: RegSet = RegSet::from_ids(INFO.reserved());
    });

    let names = Vec::from_iter(tables.conditions.iter().map(|when| when.name.as_str()));
    let constants = names.iter().map(|name| format!("RESERVED_{}", name.to_ascii_uppercase()));
    let constants = Vec::from_iter(constants);
    let constants = identifiers(&Vec::from_iter(constants.iter().map(String::as_str)));
    for ((when, variant), constant) in
        tables.conditions.iter().zip(identifiers(&names)).zip(constants)
    {
        let docs = self::docs(tables, &when.registers, Some(&when.name), reasons);
        let (variant, constant) = (format_ident!("{variant}"), format_ident!("{constant}"));
        module.item(quote! {
            #(#[doc = #docs])*
            #[allow(dead_code)]
            pub const #constant: RegSet = Condition::#variant.reserved();
        });
    }
}

fn docs(
    tables: &Tables,
    registers: &[RegId],
    condition: Option<&str>,
    reasons: &[Reason<'_>],
) -> Vec<String> {
    let when = condition.map_or("in every function".to_owned(), |it| format!("under {}", Code(it)));
    let mut lines = vec![format!(" Reserved {when}: {}.", Count(registers.len(), "register"))];
    if !registers.is_empty() {
        lines.extend([String::new(), format!(" They are {}.", Ranges::of(tables, registers))]);
    }
    let explained = reasons.iter().filter(|reason| {
        reason.condition == condition && !reason.text.is_empty() && !reason.registers.is_empty()
    });
    for (position, reason) in explained.enumerate() {
        lines.extend((position == 0).then(String::new));
        lines.push(format!(" - {}: {}", Ranges::of(tables, reason.registers), Prose(reason.text)));
    }
    lines
}
