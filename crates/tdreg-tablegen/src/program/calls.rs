//! Template parameters, and the arguments that are given for them.

use tdreg_source::{Diagnostic, Result};

use super::{Role, Scope, Variable, redefined};
use crate::Records;
use crate::lower::{Code, Source};
use crate::syntax::ast;

impl<'a> Records<'a> {
    /// Declares template parameters in the first slots of the innermost frame.
    pub(super) fn parameters(
        &'a self,
        declarations: &'a [ast::Declaration<'a>],
        scope: &mut Scope<'a>,
    ) -> Result<&'a [&'a Variable<'a>]> {
        self.heap.try_collect(declarations.iter().enumerate().map(|(slot, declaration)| {
            let name = declaration.name;
            self.heap.spend(slot)?;
            if let Some(earlier) =
                declarations[..slot].iter().find(|other| other.name.text == name.text)
            {
                return Err(redefined("parameter", name, earlier.name.span));
            }
            let ty = self.resolve_type(declaration.ty, scope.item)?;
            let code = |value| Code::new(&self.heap, Source::Value(value), *scope, ty);
            let role = Role::Parameter { ty, default: declaration.value.as_ref().map(code) };
            Ok(scope.declare(&self.heap, name, slot as u32, role))
        }))
    }

    /// The argument that `call` gives for each parameter, if it gives one.
    pub(crate) fn arguments(
        &'a self,
        call: &'a ast::Call<'a>,
        parameters: &[&'a Variable<'a>],
        scope: Scope<'a>,
    ) -> Result<&'a [Option<&'a Code<'a>>]> {
        let callee = call.name.text;
        let error = |message, span| Diagnostic::error("arguments", message).at(span);
        let given = self.heap.filled(parameters.len(), None);
        let mut after_named = false;
        for (position, argument) in call.arguments.iter().enumerate() {
            let span = argument.value.span;
            let parameter = match argument.name {
                Some(name) if matches!(argument.value.kind, ast::ExprKind::Unset) => {
                    return Err(error(
                        format!("the named argument `{}` cannot be `?`", name.text),
                        span,
                    ));
                }
                Some(name) => parameters
                    .iter()
                    .find(|known| known.name.text == name.text)
                    .ok_or_else(|| {
                        error(format!("`{callee}` has no parameter `{}`", name.text), name.span)
                            .suggest(name.text, parameters.iter().map(|known| known.name.text))
                    })?,
                None if after_named => {
                    return Err(error(
                        "a positional argument cannot follow a named one".into(),
                        span,
                    ));
                }
                None => parameters.get(position).ok_or_else(|| {
                    error(
                        format!("too many arguments: `{callee}` takes {}", parameters.len()),
                        span,
                    )
                })?,
            };
            after_named |= argument.name.is_some();
            let code = Code::new(
                &self.heap,
                Source::Value(&argument.value),
                scope,
                self.type_of(parameter)?,
            );
            if given[parameter.slot as usize].replace(code).is_some() {
                return Err(error(format!("`{}` is given twice", parameter.name.text), span));
            }
        }
        let mut omitted =
            parameters.iter().filter(|parameter| given[parameter.slot as usize].is_none());
        match omitted.find(|parameter| !parameter.code().is_some_and(Code::is_complete)) {
            Some(parameter) => {
                let message = format!("`{callee}` needs a value for `{}`", parameter.name.text);
                Err(error(message, call.name.span)
                    .label(parameter.name.span, "it is declared here"))
            }
            None => Ok(given),
        }
    }
}
