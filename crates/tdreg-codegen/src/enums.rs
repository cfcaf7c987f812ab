//! The enums, one for each list in the tables.

use std::borrow::Cow;

use quote::{format_ident, quote};
use tdreg_tables::{Id, IndexId, RegId, Tables};

use crate::RuntimePath;
use crate::describe::Describer;
use crate::ident::identifiers;
use crate::module::Module;

/// Writes the doc comment of the variant at a position: one line, without the slashes.
type Describe<'a> = Box<dyn Fn(usize, &mut String) -> std::fmt::Result + 'a>;

/// An enum to generate.
pub(crate) struct Enum<'a> {
    name: &'static str,
    doc: &'static str,
    repr: &'static str,
    first: usize,
    variants: Vec<Cow<'a, str>>,
    describe: Describe<'a>,
}

/// The enums that `define_target!` expects.
pub(crate) fn all<'a>(tables: &'a Tables, describer: &'a Describer<'a>) -> [Enum<'a>; 10] {
    macro_rules! variants {
        ($name:ident, $entries:expr, $describe:ident, $doc:literal) => {
            Enum {
                name: stringify!($name),
                doc: $doc,
                repr: "u16",
                first: 0,
                variants: identifiers(&Vec::from_iter($entries.map(String::as_str))),
                describe: Box::new(|position, out| describer.$describe(Id::at(position), out)),
            }
        };
    }
    let registers = tables.registers.iter().map(|it| &it.name);
    let classes = tables.classes.iter().map(|it| &it.name);
    let indices = tables.sub_reg_indices.iter().map(|it| &it.name);
    let pressure_sets = tables.pressure_sets.iter().map(|it| &it.name);
    let callee_saved = tables.callee_saved.iter().map(|it| &it.name);
    let banks = tables.banks.iter().map(|it| &it.name);
    let categories = tables.categories.iter().map(|it| &it.name);
    let conditions = tables.conditions.iter().map(|it| &it.name);
    let opcodes = tables.instructions.iter().flatten().map(|it| &it.name);
    [
        Enum {
            first: RegId::at(0).0.into(),
            ..variants!(Reg, registers, register, " A physical register.")
        },
        variants!(RegClass, classes, class, " A register class."),
        Enum {
            first: IndexId::at(0).0.into(),
            ..variants!(SubRegIndex, indices, index, " A name for a part of a register.")
        },
        variants!(HwMode, tables.hw_modes.iter(), mode, " A hardware mode."),
        variants!(
            PressureSet,
            pressure_sets,
            pressure_set,
            " Units that compete for the same values."
        ),
        variants!(
            CalleeSaved,
            callee_saved,
            callee_saved,
            " What a calling convention keeps across a call."
        ),
        variants!(RegBank, banks, bank, " A register bank."),
        variants!(RegCategory, categories, category, " A register category."),
        variants!(
            Condition,
            conditions,
            condition,
            " A condition under which more registers are reserved."
        ),
        Enum {
            repr: "u32",
            ..variants!(
                Opcode,
                opcodes,
                instruction,
                " An instruction. There are none unless they were asked for."
            )
        },
    ]
}

impl Enum<'_> {
    /// Adds the enum, within the runtime's macro that lists its variants.
    pub(crate) fn define(&self, runtime: &RuntimePath, module: &mut Module) {
        let (name, doc) = (format_ident!("{}", self.name), self.doc);
        let head = quote! {
            #[doc = #doc]
            #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        };
        module.within_macro(format_args!("{runtime}::listed"), |module| {
            if self.variants.is_empty() {
                return module.item(quote!(#head pub enum #name {}));
            }
            let repr = format_ident!("{}", self.repr);
            let item = quote! {
                #head
                #[allow(non_camel_case_types, clippy::enum_variant_names, clippy::upper_case_acronyms)]
                #[repr(#repr)]
                pub enum #name { __rows__ }
            };
            module.item_with_rows(item, |out| self.rows(out));
        });
    }

    fn rows(&self, out: &mut String) {
        let first = format!(" = {}", self.first);
        for (position, variant) in self.variants.iter().enumerate() {
            out.push_str("    /// ");
            (self.describe)(position, out).expect("a string takes any text");
            // Each number that is written out is one more constant for rustc to evaluate.
            let number = if position == 0 { first.as_str() } else { "" };
            out.extend(["\n    ", variant, number, ",\n"]);
        }
    }
}
