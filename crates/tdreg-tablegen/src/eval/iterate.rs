//! `!foreach`, `!filter` and `!foldl`.

use tdreg_source::Result;

use super::{Evaluator, Frame, Values};
use crate::lower::{Compound, Node};
use crate::syntax::Operator;
use crate::{Dag, DagArg, Value};

const ELEMENT: u32 = 0;
const SUM: u32 = 1;

impl<'a> Evaluator<'a> {
    #[inline(never)]
    pub(super) fn iterate(
        &mut self,
        operator: Operator,
        compound: &Compound<'a>,
        outer: &'a Frame<'a>,
    ) -> Result<Value<'a>> {
        let (operands, frame) = (compound.operands, Frame::inside(outer, self.heap, 2));
        let (sequence, body) = (self.node(&operands[0], outer)?, &operands[operands.len() - 1]);
        match (operator, sequence) {
            (Operator::Foreach, Value::Dag(dag)) => self.map_dag(dag, body, frame),
            (Operator::Foreach, Value::List(list)) => self.heap.list(
                self.heap.try_collect(list.iter().map(|&item| self.turn(item, body, frame)))?,
            ),
            (Operator::Filter, Value::List(list)) => {
                let mut kept = Values::new();
                for &item in list.items {
                    let verdict = self.turn(item, body, frame)?;
                    match verdict.int() {
                        Some(0) => {}
                        Some(_) => kept.push(item),
                        None => return self.unresolved(compound, &[verdict]),
                    }
                }
                self.heap.list(self.heap.slice(&kept))
            }
            (Operator::Foldl, Value::List(list)) => {
                list.iter().try_fold(self.node(&operands[1], outer)?, |sum, &item| {
                    frame.set(SUM, sum);
                    self.turn(item, body, frame)
                })
            }
            _ => self.unresolved(compound, &[sequence]),
        }
    }

    #[inline]
    fn turn(
        &mut self,
        item: Value<'a>,
        body: &Node<'a>,
        frame: &'a Frame<'a>,
    ) -> Result<Value<'a>> {
        self.heap.spend(1)?;
        frame.set(ELEMENT, item);
        self.node(body, frame)
    }

    /// Maps the operator and the arguments, and those of the dags among them.
    fn map_dag(
        &mut self,
        dag: &'a Dag<'a>,
        body: &Node<'a>,
        frame: &'a Frame<'a>,
    ) -> Result<Value<'a>> {
        let head = DagArg { value: self.turn(dag.operator, body, frame)?, name: dag.name };
        let args = self.heap.try_collect(dag.args.iter().map(|arg| {
            let value = match arg.value {
                Value::Dag(inner) => self.heap.nested(|| self.map_dag(inner, body, frame))?,
                item => self.turn(item, body, frame)?,
            };
            Ok(DagArg { value, ..*arg })
        }))?;
        self.heap.dag(head, args, dag.span)
    }
}
