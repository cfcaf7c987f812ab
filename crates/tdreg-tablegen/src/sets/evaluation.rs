//! Turns one set expression into nodes.

use std::{ptr, slice};

use tdreg_source::{Diagnostic, Result, Span};

use super::pattern::Pattern;
use super::{
    Domain, Found, Kind, Meaning, Node, NodeId, Operand, Operator, Sets, Strictness, union,
};
use crate::limits::{BYTES_PER_STEP, SEQUENCE, SET_DEPTH, SET_MEMBERS};
use crate::{Dag, Record, Value};

/// What an expression and each of its operands count as, since they take memory even when empty.
const MEMBERS_PER_NODE: usize = 16;
const MEMBERS_PER_OPERAND: usize = 2;

type Operands<'a, D> = Vec<Operand<'a, <D as Domain<'a>>::Element>>;
/// An operator's operands and its result.
type Applied<'a, D> = (Operands<'a, D>, Vec<<D as Domain<'a>>::Element>);

pub(super) struct Evaluation<'s, 'a, D: Domain<'a>> {
    sets: &'s mut Sets<'a, D::Element>,
    domain: &'s mut D,
    place: Place<'a>,
    depth: usize,
}

/// Where the evaluation stands.
#[derive(Clone, Copy)]
struct Place<'a> {
    /// The record whose expression this is.
    owner: Record<'a>,
    /// The innermost dag, or else the owner.
    span: Span,
    strictness: Strictness,
}

impl<'s, 'a, D: Domain<'a>> Evaluation<'s, 'a, D> {
    pub(super) fn new(
        sets: &'s mut Sets<'a, D::Element>,
        domain: &'s mut D,
        owner: Record<'a>,
        strictness: Strictness,
    ) -> Self {
        Self { sets, domain, place: Place { owner, span: owner.span(), strictness }, depth: 0 }
    }

    /// `value` as a node, even if it is a single element.
    pub(super) fn node(&mut self, value: Value<'a>) -> Result<NodeId> {
        match self.operand(value)? {
            Operand::Set(set) => Ok(set),
            element => self.add(vec![element]),
        }
    }

    fn operand(&mut self, value: Value<'a>) -> Result<Operand<'a, D::Element>> {
        match value {
            Value::Record(record) => return self.record(record),
            Value::Dag(dag) => return self.dag(dag).map(Operand::Set),
            _ => {}
        }
        let operands = match (value.to::<Vec<Value>>(), value.to::<&str>()) {
            (Some(items), _) => self.within(self.place, |this| this.operands(items))?,
            (_, Some(name)) if self.place.strictness == Strictness::Lenient => {
                match self.lookup(name)? {
                    Some(found) => return Ok(found),
                    None => Vec::new(),
                }
            }
            _ => return Err(self.not_an_element(value)),
        };
        self.add(operands).map(Operand::Set)
    }

    fn operands(&mut self, values: impl IntoIterator<Item = Value<'a>>) -> Result<Operands<'a, D>> {
        values.into_iter().map(|value| self.operand(value)).collect()
    }

    fn lookup(&mut self, name: &str) -> Result<Option<Operand<'a, D::Element>>> {
        let found = match self.place.strictness {
            Strictness::Strict => self.place.owner.records().get(name)?.map(Found::Record),
            Strictness::Lenient => self.domain.find(name),
        };
        match found {
            Some(Found::Element(element)) => Ok(Some(Operand::Element(element))),
            Some(Found::Record(record)) => self.record(record).map(Some),
            None => Ok(None),
        }
    }

    fn record(&mut self, record: Record<'a>) -> Result<Operand<'a, D::Element>> {
        match self.sets.named.get(&record) {
            Some(&Some(set)) => return Ok(Operand::Set(set)),
            Some(None) => {
                return Err(self.error("set-cycle", format!("`{record}` is among its own members")));
            }
            None => {}
        }
        match self.domain.meaning(record)? {
            Some(Meaning::Element(element)) => Ok(Operand::Element(element)),
            Some(Meaning::Set(values)) => self.named(record, values).map(Operand::Set),
            None => Err(self.not_an_element(record).label(record.span(), "it is defined here")),
        }
    }

    fn named(&mut self, record: Record<'a>, values: Vec<Value<'a>>) -> Result<NodeId> {
        self.sets.named.insert(record, None);
        let place = Place { owner: record, span: record.span(), strictness: Strictness::Strict };
        let set = self.within(place, |this| {
            let operands = this.operands(values)?;
            this.count_members(&operands)?;
            let members = this.domain.combine(record, &members_of(this.sets, &operands))?;
            Ok(this.push(Kind::Named(record), operands, members))
        })?;
        self.sets.named.insert(record, Some(set));
        Ok(set)
    }

    fn dag(&mut self, dag: &'a Dag<'a>) -> Result<NodeId> {
        let key = (ptr::from_ref(dag), self.place.strictness);
        if let Some(&set) = self.sets.dags.get(&key) {
            return Ok(set);
        }
        let set = self.within(Place { span: dag.span, ..self.place }, |this| this.apply(dag))?;
        self.sets.dags.insert(key, set);
        Ok(set)
    }

    fn apply(&mut self, dag: &'a Dag<'a>) -> Result<NodeId> {
        let operator = self.operator(dag.operator)?;
        let args: Vec<_> = dag.args.iter().map(|arg| arg.value).collect();
        let applied = match args[..] {
            [pattern, ref numbers @ ..] if operator == Operator::Sequence => {
                self.sequence(pattern, numbers)?
            }
            [set, Value::Int(count)] if operator.takes_count() => {
                let operands = vec![self.operand(set)?, Operand::Int(count)];
                self.count_members(&operands)?;
                let members = operator.apply_count(members_of(self.sets, &operands)[0], count);
                members.map(|members| (operands, members))
            }
            _ if operator.takes_count() => None,
            _ => {
                let operands = self.operands(args)?;
                self.count_members(&operands)?;
                operator.apply(&members_of(self.sets, &operands)).map(|members| (operands, members))
            }
        };
        let (operands, members) = applied.ok_or_else(|| {
            self.error("set-operands", format!("`{operator}` takes {}", operator.usage()))
        })?;
        Ok(self.push(Kind::Operator(operator), operands, members))
    }

    fn operator(&self, value: Value<'a>) -> Result<Operator> {
        let name = value.to::<Record>().map(Record::name);
        Operator::ALL.into_iter().find(|operator| Some(operator.name()) == name).ok_or_else(|| {
            let all = Operator::ALL.map(Operator::name).join(", ");
            self.error("set-operator", format!("`{value}` is not a set operator"))
                .help(format!("the set operators are {all}"))
        })
    }

    /// The operands and members of a `sequence`, or `None` if these are no operands for one.
    fn sequence(
        &mut self,
        pattern: Value<'a>,
        numbers: &[Value<'a>],
    ) -> Result<Option<Applied<'a, D>>> {
        let (from, to, step) = match *numbers {
            [Value::Int(from), Value::Int(to)] => (from, to, 1),
            [Value::Int(from), Value::Int(to), Value::Int(step)] => (from, to, step),
            _ => return Ok(None),
        };
        let text = pattern.to::<&str>().filter(|_| from >= 0 && to >= 0 && step != 0);
        let Some((text, pattern)) = text.zip(text.and_then(Pattern::parse)) else {
            return Ok(None);
        };
        let steps = if step > 0 || from == to { (to - from).abs() / step } else { -1 };
        if steps >= SEQUENCE {
            return Err(self.error("limit", format!("a sequence has over {SEQUENCE} names")));
        }
        self.spend((steps + 1) as usize * (1 + text.len() / BYTES_PER_STEP))?;
        let mut found = Vec::new();
        for name in (0..=steps).map(|n| pattern.name(from + n * step * (to - from).signum())) {
            match self.lookup(&name)? {
                None if self.place.strictness == Strictness::Strict => {
                    let message = format!("the sequence reaches `{name}`, which is not defined");
                    return Err(self.error("sequence-missing", message));
                }
                operand => found.extend(operand),
            }
        }
        self.count_members(&found)?;
        let numbers = [from, to, step].into_iter().take(numbers.len()).map(Operand::Int);
        let operands = std::iter::once(Operand::Pattern(text)).chain(numbers).collect();
        Ok(Some((operands, union(&members_of(self.sets, &found)))))
    }

    fn add(&mut self, operands: Operands<'a, D>) -> Result<NodeId> {
        self.count_members(&operands)?;
        let members = union(&members_of(self.sets, &operands));
        Ok(self.push(Kind::Operator(Operator::Add), operands, members))
    }

    fn push(
        &mut self,
        kind: Kind<'a>,
        operands: Operands<'a, D>,
        members: Vec<D::Element>,
    ) -> NodeId {
        self.sets.nodes.push(Node { kind, span: self.place.span, operands, members });
        NodeId(self.sets.nodes.len() as u32 - 1)
    }

    /// Runs `evaluate` one level deeper, at `place`.
    fn within<T>(
        &mut self,
        place: Place<'a>,
        evaluate: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.depth == SET_DEPTH {
            return Err(self.error("limit", format!("sets nest over {SET_DEPTH} deep")));
        }
        let outer = std::mem::replace(&mut self.place, place);
        self.depth += 1;
        let result = evaluate(self);
        self.depth -= 1;
        self.place = outer;
        result
    }

    fn count_members(&mut self, operands: &[Operand<'a, D::Element>]) -> Result<()> {
        let members = members_of(self.sets, operands).iter().map(|set| set.len()).sum::<usize>();
        self.spend(members + MEMBERS_PER_NODE + MEMBERS_PER_OPERAND * operands.len())
    }

    fn spend(&mut self, members: usize) -> Result<()> {
        self.sets.members += members;
        if self.sets.members > SET_MEMBERS {
            return Err(self.error("limit", format!("sets hold over {SET_MEMBERS} members in all")));
        }
        Ok(())
    }

    fn not_an_element(&self, what: impl std::fmt::Display) -> Diagnostic {
        self.error("set-element", format!("`{what}` is not a {}", D::NOUN))
    }

    fn error(&self, code: &'static str, message: String) -> Diagnostic {
        let Place { owner, span, .. } = self.place;
        let mut error = match owner.is_anonymous() {
            true => owner.error(code, message),
            false => owner.error(code, format!("in `{owner}`, {message}")),
        };
        error.span = Some(span);
        error
    }
}

/// The members of each operand that has any.
fn members_of<'s, E>(sets: &'s Sets<'_, E>, operands: &'s [Operand<'_, E>]) -> Vec<&'s [E]> {
    let members = |operand: &'s Operand<'_, E>| match operand {
        Operand::Element(element) => Some(slice::from_ref(element)),
        Operand::Set(set) => Some(&sets[*set].members[..]),
        Operand::Int(_) | Operand::Pattern(_) => None,
    };
    operands.iter().filter_map(members).collect()
}
