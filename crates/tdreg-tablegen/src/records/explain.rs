//! Adds to an error how evaluation came to it.

use tdreg_source::{Diagnostic, Span};

use super::record::Origin;
use crate::lower::Operation;
use crate::program::Field;
use crate::value::Form;
use crate::{Record, Records, Value};

/// An endless recursion would otherwise list every level.
const MOST_REMARKS: usize = 12;

/// Adds a remark at `span`, unless the error says enough already.
#[cold]
pub(crate) fn remark(
    error: Diagnostic,
    span: Span,
    message: impl FnOnce() -> String,
) -> Diagnostic {
    let is_new = error.span != Some(span) && error.labels.iter().all(|label| label.span != span);
    if is_new && error.labels.len() < MOST_REMARKS { error.label(span, message()) } else { error }
}

impl<'a> Record<'a> {
    /// Adds the classes that lead from `frame` down to the record, and the record's own origin.
    #[cold]
    pub(crate) fn trace(self, mut error: Diagnostic, mut frame: u32) -> Diagnostic {
        while let Some(inherited) = self.body().ok().and_then(|body| body.frames[frame as usize]) {
            error = remark(error, inherited.parent.span, || {
                format!("in `{}`, inherited here", inherited.parent.class.name)
            });
            frame = inherited.heir;
        }
        self.trace_definition(error)
    }

    #[cold]
    pub(super) fn trace_definition(self, error: Diagnostic) -> Diagnostic {
        match self.0.origin {
            Origin::Inline(instance, ..) => remark(error, self.span(), || {
                format!("in this instance of `{}`", instance.class.name)
            }),
            Origin::Def(definition) => {
                let what = || {
                    if self.is_anonymous() {
                        "in this record".to_owned()
                    } else {
                        format!("in the record `{self}`")
                    }
                };
                let defms = definition.expansions.map(|expansion| expansion.site.span);
                defms.fold(remark(error, self.span(), what), |error, span| {
                    remark(error, span, || "in this `defm`".to_owned())
                })
            }
        }
    }

    /// Says that `error` leaves `field` without a value.
    #[cold]
    pub(super) fn blame(self, field: &Field<'a>, mut error: Diagnostic) -> Diagnostic {
        let span = field.assignment.code.span();
        error.message =
            format!("cannot compute `{}` of `{self}`: {}", field.declared.name.text, error.message);
        let is_inside = error.span.is_some_and(|own| {
            own.file == span.file && span.range().contains(&(own.start as usize))
        });
        self.trace(
            if is_inside {
                error
            } else {
                remark(error, span, || "the field is set here".to_owned())
            },
            field.frame,
        )
    }
}

impl<'a> Records<'a> {
    /// Why `value`, or a part of it, is unresolved.
    #[cold]
    pub(crate) fn explain(&'a self, mut value: Value<'a>) -> Diagnostic {
        let mut error =
            Diagnostic::error("unresolved", format!("`{}` has no value", value.brief()));
        // A field of another record is unresolved for a reason of its own.
        for _ in 0..MOST_REMARKS {
            let Some(culprit) = value.culprit() else { break };
            error = culprit.explain();
            match (culprit.form, culprit.operands) {
                _ if let Some(name) = culprit.missing_record() => {
                    return self.explain_missing(error, name, Vec::new());
                }
                (Form::Operation(Operation::Field(name)), [Value::Record(record)])
                    if let Ok(inner) = record.get(name.text) =>
                {
                    value = inner
                }
                _ => break,
            }
        }
        error
    }

    /// The error for `value` where something else is needed.
    #[cold]
    pub(crate) fn unexpected(&'a self, value: Value<'a>, expected: &str) -> Diagnostic {
        match value.culprit() {
            Some(_) => self.explain(value),
            None => {
                Diagnostic::error("type", format!("expected {expected}, found `{}`", value.brief()))
            }
        }
    }

    /// Points to a later record of this name, or else to like names among records and `nearby`.
    #[cold]
    pub(crate) fn explain_missing(
        &'a self,
        error: Diagnostic,
        name: &str,
        mut nearby: Vec<&'a str>,
    ) -> Diagnostic {
        let later = self.names.borrow().span(name);
        match later {
            Some(span) => error.label(span, "its definition is complete only later"),
            None => {
                nearby.extend(self.names.borrow().all());
                error.suggest(name, nearby.into_iter().filter(|&other| other != name))
            }
        }
    }
}
