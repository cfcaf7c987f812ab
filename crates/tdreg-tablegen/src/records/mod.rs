//! A description's records, and the queries that make them come to be.

mod assistant;
mod check;
mod define;
mod explain;
#[cfg(feature = "json")]
mod json;
mod layout;
mod names;
mod record;
mod search;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tdreg_source::{Diagnostic, Result, Span};

use self::define::InlineRecords;
pub(crate) use self::explain::remark;
use self::names::Names;
pub use self::names::natural_order;
pub(crate) use self::record::Definition;
pub use self::record::Record;
use crate::eval::{Frame, Pattern};
use crate::heap::Heap;
use crate::program::{Declarations, ItemId, Place, Symbol};
use crate::syntax::ast::{Contents, Outline};
use crate::syntax::{self, Loader, Tokens};
use crate::types::Type;

/// A description whose records are worked out as they are asked for.
///
/// An error in a record is found only if that is read. [`Self::evaluate_all`] reads them all.
pub struct Records<'a> {
    pub(crate) heap: Heap<'a>,
    pub(crate) loader: RefCell<Loader<'a>>,
    pub(crate) declarations: RefCell<Declarations<'a>>,
    pub(crate) symbols: RefCell<FxHashMap<&'a str, Symbol>>,
    pub(crate) names: RefCell<Names<'a>>,
    pub(crate) patterns: RefCell<FxHashMap<&'a str, Rc<Pattern<'a>>>>,
    pub(crate) notes: RefCell<Vec<Diagnostic>>,
    pub(crate) top_frame: &'a Frame<'a>,
    tokens: RefCell<Tokens<'a>>,
    inline: RefCell<InlineRecords<'a>>,
    count: Cell<usize>,
    /// The first item that [`Self::evaluate_all`] has not been over.
    unchecked: Cell<ItemId>,
}

impl<'a> Records<'a> {
    /// The records that derive from `class`, in the order of their definition. There are none if
    /// there is no such class.
    pub fn instances(&'a self, class: &str) -> Result<Vec<Record<'a>>> {
        self.class(class, Place::END.item)
            .map_or(Ok(Vec::new()), |class| self.instances_before(class, Place::END))
    }

    /// The record with this name.
    ///
    /// To be sure that there is none, every statement must be expanded. [`Self::get_of`] is quicker
    /// where that may be the answer.
    pub fn get(&'a self, name: &str) -> Result<Option<Record<'a>>> {
        self.find(name, Place::END, Type::ANY_RECORD)
    }

    /// The record with this name, if it derives from `class`.
    pub fn get_of(&'a self, class: &str, name: &str) -> Result<Option<Record<'a>>> {
        let Some(ty) = self.class(class, Place::END.item).map(|class| class.ty()) else {
            return Ok(None);
        };
        Ok(self.find(name, Place::END, ty)?.filter(|record| record.ty().converts_to(ty)))
    }

    /// Whether there is a class with this name.
    pub fn has_class(&self, name: &str) -> bool {
        self.class_span(name).is_some()
    }

    /// Where the class with this name is defined.
    pub fn class_span(&self, name: &str) -> Option<Span> {
        self.class(name, Place::END.item).map(|class| class.span())
    }

    /// Whether a file with this name, in any folder and not built in, has been read.
    pub fn has_read(&self, name: &str) -> bool {
        self.loader.borrow().sources.files().any(|file| !file.built_in && file.path.ends_with(name))
    }

    /// Reads one more file, as if the description ended with `include "name"`.
    pub fn include(&'a self, name: &str) -> Result<()> {
        let file = self.loader.borrow_mut().find(name, None)?;
        syntax::load(&self.loader, &[file], 1, |chunk| self.declare(chunk))
    }

    /// What `dump` statements have printed since the last call.
    pub fn take_notes(&self) -> Vec<Diagnostic> {
        self.notes.take()
    }

    pub(crate) fn contents(&self, outline: &Outline<'a>) -> Result<Contents<'a>> {
        outline.contents(&mut self.tokens.borrow_mut(), self.heap.bump())
    }

    pub(crate) fn new(loader: Loader<'a>, heap: Heap<'a>) -> Self {
        Self {
            top_frame: Frame::top(&heap),
            heap,
            loader: RefCell::new(loader),
            declarations: RefCell::default(),
            symbols: RefCell::default(),
            names: RefCell::default(),
            patterns: RefCell::default(),
            notes: RefCell::default(),
            tokens: RefCell::default(),
            inline: RefCell::default(),
            count: Cell::new(0),
            unchecked: Cell::new(ItemId(0)),
        }
    }
}
