//! Ordered sets of records, as register descriptions write them.
//!
//! A set expression is a record, a list, or a dag with an [`Operator`]. A [`Domain`] says which
//! records are elements and which name sets. [`Sets`] keeps every node that it evaluates, so a
//! caller can ask afterwards how an element came to be in a set.
//!
//! ```
//! use tdreg_source::{Memory, Result, Sources};
//! use tdreg_tablegen::sets::{Domain, Meaning, Sets};
//! use tdreg_tablegen::{Input, Record, evaluate};
//!
//! struct Names;
//!
//! impl<'a> Domain<'a> for Names {
//!     type Element = &'a str;
//!
//!     fn meaning(&mut self, record: Record<'a>) -> Result<Option<Meaning<'a, &'a str>>> {
//!         Ok(Some(Meaning::Element(record.name())))
//!     }
//! }
//!
//! let text = r#"
//!     def rotl; def sequence;
//!     foreach i = 0...3 in def X#i;
//!     def G { dag Members = (rotl (sequence "X%u", 0, 3), 1); }
//! "#;
//! let input = Input { file: "a.td".into(), ..Input::default() };
//! let files = Memory::default().with("a.td", text);
//! let members = evaluate(&input, &files, &mut Sources::default(), |records| {
//!     let class = records.get("G")?.unwrap();
//!     let mut sets = Sets::default();
//!     let set = sets.evaluate(&mut Names, class, class.get("Members")?)?;
//!     Ok(sets[set].members.join(" "))
//! });
//! assert_eq!(members.unwrap(), "X1 X2 X3 X0");
//! ```

mod evaluation;
mod operator;
mod pattern;

use std::hash::Hash;
use std::ops::Index;

use rustc_hash::FxHashMap;
use tdreg_source::{Result, Span};

use crate::{Dag, Record, Value};
use evaluation::Evaluation;
pub use operator::Operator;

/// What the records in a set expression stand for.
pub trait Domain<'a> {
    /// A member of a set.
    type Element: Copy + Eq + Hash;

    /// What an element is called in messages.
    const NOUN: &'static str = "set element";

    /// What `record` stands for, or `None` if it has no place in a set.
    fn meaning(&mut self, record: Record<'a>) -> Result<Option<Meaning<'a, Self::Element>>>;

    /// The members of a [`Meaning::Set`], given those of its operands. By default their union.
    fn combine(
        &mut self,
        _record: Record<'a>,
        operands: &[&[Self::Element]],
    ) -> Result<Vec<Self::Element>> {
        Ok(union(operands))
    }

    /// What `name` stands for in a [lenient](Sets::evaluate_leniently) expression.
    fn find(&self, _name: &str) -> Option<Found<'a, Self::Element>> {
        None
    }
}

/// What a name stands for.
#[derive(Clone, Copy)]
pub enum Found<'a, E> {
    /// An element, which need not have a record.
    Element(E),
    /// Whatever this record stands for.
    Record(Record<'a>),
}

/// What a record stands for.
pub enum Meaning<'a, E> {
    /// One element.
    Element(E),
    /// A set that [`Domain::combine`] makes from these set expressions.
    Set(Vec<Value<'a>>),
}

/// The nodes of the set expressions that have been evaluated. A dag or a record that several
/// expressions share is one node.
pub struct Sets<'a, E> {
    nodes: Vec<Node<'a, E>>,
    /// `None` while the record is being evaluated.
    named: FxHashMap<Record<'a>, Option<NodeId>>,
    dags: FxHashMap<(*const Dag<'a>, Strictness), NodeId>,
    members: usize,
}

/// A node of [`Sets`], by its position in [`Sets::into_nodes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub u32);

/// One node of a set expression, with its value.
pub struct Node<'a, E> {
    /// What kind of node it is.
    pub kind: Kind<'a>,
    /// The dag, or the definition of the record.
    pub span: Span,
    /// Its operands, as written.
    pub operands: Vec<Operand<'a, E>>,
    /// Its members, in order, each once.
    pub members: Vec<E>,
}

/// What kind of node a [`Node`] is.
#[derive(Clone, Copy)]
pub enum Kind<'a> {
    /// A dag. A list counts as `add`.
    Operator(Operator),
    /// A record that names a set.
    Named(Record<'a>),
}

/// An operand of a [`Node`].
#[derive(Clone, Copy)]
pub enum Operand<'a, E> {
    /// One element.
    Element(E),
    /// Another set.
    Set(NodeId),
    /// A count, a bound or a step.
    Int(i64),
    /// The pattern of a `sequence`.
    Pattern(&'a str),
}

/// How names are looked up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Strictness {
    Strict,
    Lenient,
}

impl<'a, E: Copy + Eq + Hash> Sets<'a, E> {
    /// Evaluates `expression`, which belongs to `owner`.
    pub fn evaluate(
        &mut self,
        domain: &mut impl Domain<'a, Element = E>,
        owner: Record<'a>,
        expression: Value<'a>,
    ) -> Result<NodeId> {
        Evaluation::new(self, domain, owner, Strictness::Strict).node(expression)
    }

    /// Like [`evaluate`](Self::evaluate), but strings and the names of a `sequence` go to
    /// [`Domain::find`], and are passed over if it finds nothing.
    pub fn evaluate_leniently(
        &mut self,
        domain: &mut impl Domain<'a, Element = E>,
        owner: Record<'a>,
        expression: Value<'a>,
    ) -> Result<NodeId> {
        Evaluation::new(self, domain, owner, Strictness::Lenient).node(expression)
    }

    /// Replaces every element in every node.
    pub fn rename_elements(&mut self, rename: impl Fn(E) -> E) {
        for node in &mut self.nodes {
            for member in &mut node.members {
                *member = rename(*member);
            }
            for operand in &mut node.operands {
                if let Operand::Element(element) = operand {
                    *element = rename(*element);
                }
            }
        }
    }

    /// Every node. Operands come before the nodes that use them.
    pub fn into_nodes(self) -> Vec<Node<'a, E>> {
        self.nodes
    }
}

impl<E> Default for Sets<'_, E> {
    fn default() -> Self {
        Self { nodes: vec![], named: FxHashMap::default(), dags: FxHashMap::default(), members: 0 }
    }
}

impl<'a, E> Index<NodeId> for Sets<'a, E> {
    type Output = Node<'a, E>;

    fn index(&self, id: NodeId) -> &Node<'a, E> {
        &self.nodes[id.0 as usize]
    }
}

/// The members of all `sets`, in order of first appearance. No set may repeat a member.
pub fn union<E: Copy + Eq + Hash>(sets: &[&[E]]) -> Vec<E> {
    match sets {
        [set] => set.to_vec(),
        _ => operator::distinct(sets.concat()),
    }
}
