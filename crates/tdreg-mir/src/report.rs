//! The verifier's problems, placed in the text.

use tdreg_source::{Diagnostic, Severity, Span};
use tdreg_verify::{Place, Problem};

use crate::MirFunction;

impl MirFunction<'_> {
    /// A problem of this function as a diagnostic that underlines the operand at fault.
    pub fn diagnostic(&self, problem: Problem) -> Diagnostic {
        let severity = if problem.is_error { Severity::Error } else { Severity::Warning };
        let mut diagnostic = Diagnostic::new(severity, problem.kind.code(), problem.message)
            .at(self.locate(problem.place));
        diagnostic.help.extend(problem.help);
        match problem.cause {
            Some((place, what)) => diagnostic.label(self.locate(place), what),
            None => diagnostic,
        }
    }

    fn locate(&self, place: Place) -> Span {
        match place {
            Place::Inst(inst) => self.opcode_span(inst),
            Place::Operand(inst, position) => self.operand_span(inst, position),
            Place::LiveIn(block, position) => self.live_in_span(block, position),
        }
    }
}
