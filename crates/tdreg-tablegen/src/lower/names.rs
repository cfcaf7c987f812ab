//! Resolves a name: to a variable, a field, a global, or its own text.

use tdreg_source::{Diagnostic, Result};

use super::values::Lowerer;
use super::{Node, Operation, Typed};
use crate::program::{Binding, Body, Field, Place, Role, Variable};
use crate::syntax::Operator;
use crate::types::Type;
use crate::{Value, limits};

/// What a name means when nothing in scope has it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unbound {
    Global,
    /// The name itself, as in the name of a `def` and to the right of `#`.
    Text,
}

impl<'a> Lowerer<'a> {
    pub fn name(&self, name: &'a str, unbound: Unbound) -> Result<Typed<'a>> {
        let (records, item) = (self.records, self.scope.item);
        for (passed, binding) in self.scope.bindings.enumerate() {
            records.heap.spend(usize::from(passed % limits::BYTES_PER_STEP == 0))?;
            match *binding {
                Binding::Variable(variable) if variable.name.text == name => {
                    return self.variable(variable);
                }
                Binding::Fields(body) if let Some(field) = self.own_field(body.get(), name) => {
                    return Ok(Typed::new(
                        Node::OwnField(field.declared),
                        field.declared.ty,
                        Typed::RECORD,
                    ));
                }
                Binding::RecordName(class) if name == "NAME" => {
                    return Ok(Typed::new(Node::OwnName(class), Type::String, Typed::RECORD));
                }
                _ => {}
            }
        }
        if unbound == Unbound::Text {
            return Ok(self.text(name));
        }
        let global = records.declarations.borrow().variables.get(name).copied();
        if let Some((_, variable)) = global.filter(|&(declared, _)| declared < item) {
            return self.variable(variable);
        }
        for binding in self.scope.bindings {
            if let Binding::Itself(own, classes) = *binding
                && own.text == name
            {
                let cast = Operation::Bang(Operator::Cast, Type::ANY_RECORD);
                return self.compound(cast, &[self.text(name)], Type::Record(classes), own.span);
            }
        }
        match records.find(name, Place::before(item), Type::ANY_RECORD)? {
            Some(record) => Ok(Typed::constant(Value::Record(record), Type::Any)),
            None => Err(self.undefined(name)),
        }
    }

    pub fn variable(&self, variable: &'a Variable<'a>) -> Result<Typed<'a>> {
        let node = Node::Variable(self.scope.depth - variable.depth, variable);
        let Role::Defined(code) = variable.role else {
            let uses_name = matches!(variable.role, Role::DefmName);
            return Ok(Typed {
                node,
                ty: self.records.type_of(variable)?,
                reach: variable.depth,
                uses_name,
            });
        };
        let value = *self.records.lower(code)?;
        Ok(if value.value().is_some() || variable.depth == 0 {
            value
        } else {
            Typed { node, reach: variable.depth, ..value }
        })
    }

    /// Whether the class or record being defined has a field `name` by now.
    pub fn has_own_field(&self, name: &str) -> bool {
        let mut bindings = self.scope.bindings;
        bindings.any(|binding| match binding {
            Binding::Fields(body) => self.own_field(body.get(), name).is_some(),
            _ => false,
        })
    }

    fn own_field(&self, body: Option<&&'a Body<'a>>, name: &str) -> Option<&'a Field<'a>> {
        body?
            .field(self.records.known_symbol(name)?)
            .filter(|field| field.position < self.scope.fields)
    }

    #[cold]
    fn undefined(&self, name: &str) -> Diagnostic {
        let error =
            Diagnostic::error("undefined-name", format!("`{name}` is not defined at this point"));
        if self.records.class(name, self.scope.item).is_some() {
            return error.help(format!("that is a class; `{name}<...>` makes a record of it"));
        }
        let mut nearby =
            Vec::from_iter(self.records.declarations.borrow().variables.keys().copied());
        for binding in self.scope.bindings {
            match binding {
                Binding::Variable(variable) => nearby.push(variable.name.text),
                Binding::Fields(body) => {
                    nearby.extend(body.get().into_iter().flat_map(|body| body.field_names()))
                }
                Binding::RecordName(_) | Binding::Itself(..) => {}
            }
        }
        self.records.explain_missing(error, name, nearby)
    }
}
