//! From the names of classes, multiclasses and types to what they name.

use tdreg_source::{Diagnostic, Result};

use super::{Class, ItemId, Multiclass};
use crate::Records;
use crate::syntax::ast::{self, Name};
use crate::types::Type;

/// In a built-in file, the type that accepts every value.
const ANY: &str = "any";

impl<'a> Records<'a> {
    #[inline]
    pub(crate) fn class(&self, name: &str, item: ItemId) -> Option<&'a Class<'a>> {
        self.declarations.borrow().classes.get(name).copied().filter(|class| class.declared <= item)
    }

    #[inline]
    pub(crate) fn required_class(&self, name: Name<'a>, item: ItemId) -> Result<&'a Class<'a>> {
        self.class(name.text, item).ok_or_else(|| {
            let declarations = self.declarations.borrow();
            let error =
                Diagnostic::error("undefined-class", format!("no class is named `{}`", name.text))
                    .at(name.span);
            if declarations.multiclasses.contains_key(name.text) {
                error.help("that is a multiclass, which only `defm` instantiates")
            } else if declarations.classes.contains_key(name.text) {
                error.help("a class must be defined before it is used")
            } else {
                error.suggest(name.text, declarations.classes.keys().copied())
            }
        })
    }

    pub(super) fn classes_of(
        &self,
        names: &[Name<'a>],
        item: ItemId,
    ) -> Result<&'a [&'a Class<'a>]> {
        self.heap.try_collect(names.iter().map(|&name| self.required_class(name, item)))
    }

    pub(super) fn multiclass(&self, name: Name<'a>, item: ItemId) -> Result<&'a Multiclass<'a>> {
        let multiclasses = &self.declarations.borrow().multiclasses;
        multiclasses.get(name.text).copied().filter(|found| found.scope.item <= item).ok_or_else(
            || {
                let message = format!("no multiclass is named `{}`", name.text);
                let error = Diagnostic::error("undefined-class", message).at(name.span);
                match self.class(name.text, item) {
                    Some(_) => error.help("that is a class, which `def` instantiates"),
                    None => error.suggest(name.text, multiclasses.keys().copied()),
                }
            },
        )
    }

    /// How many of a `defm`'s parents are multiclasses. Classes follow them.
    pub(super) fn multiclass_count(&self, defm: &ast::Def<'a>, item: ItemId) -> usize {
        let later = defm.outline.parents[1..].iter();
        1 + later.take_while(|name| self.class(name.text, item).is_none()).count()
    }

    pub(crate) fn resolve_type(&self, ty: ast::Type<'a>, item: ItemId) -> Result<Type<'a>> {
        Ok(match ty {
            ast::Type::Bit => Type::Bit,
            ast::Type::Bits(width) => Type::Bits(width),
            ast::Type::Int => Type::Int,
            ast::Type::String => Type::String,
            ast::Type::Dag => Type::Dag,
            ast::Type::List(element) => self.resolve_type(*element, item)?.list(&self.heap),
            ast::Type::Named(name) => match self.declarations.borrow().aliases.get(name.text) {
                Some(&(declared, _, ty)) if declared <= item => ty,
                _ if name.text == ANY && self.loader.borrow().sources[name.span.file].built_in => {
                    Type::Any
                }
                _ => self.required_class(*name, item)?.ty(),
            },
        })
    }
}
