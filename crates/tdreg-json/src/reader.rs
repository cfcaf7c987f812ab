//! JSON text, taken apart one level at a time so that every value keeps its place.

use std::borrow::Cow;
use std::fmt;

use rustc_hash::FxHashMap;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use tdreg_source::{Diagnostic, FileId, Result, Sources, Span};
use tdreg_tables::{ClassId, Id, IndexId, PressureSetId, RegId};

use crate::codec::Form;

/// The code of every error about JSON that is well formed but is not tables.
const INVALID_TABLES: &str = "invalid-tables";

/// One well-formed JSON value.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    text: &'a str,
    file: FileId,
    start: u32,
}

impl<'a> Node<'a> {
    pub fn root(sources: &'a Sources, file: FileId) -> Result<Self> {
        let text = sources[file].text.as_str();
        if u32::try_from(text.len()).is_err() {
            let path = sources[file].path.display();
            return Err(Diagnostic::error("limit", format!("{path} is larger than 4 GiB")));
        }
        let whole = Self { text, file, start: 0 };
        serde_json::from_str(text).map(|raw| whole.part(raw)).map_err(|error| whole.syntax(&error))
    }

    pub fn span(self) -> Span {
        let start = self.start as usize;
        Span::new(self.file, start..start + self.text.len())
    }

    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(INVALID_TABLES, message).at(self.span())
    }

    pub fn is_null(self) -> bool {
        self.text == "null"
    }

    /// The value as a `T`. `expected` describes a `T` to someone who does not know Rust.
    pub fn parse<T: Deserialize<'a>>(self, expected: impl fmt::Display) -> Result<T> {
        serde_json::from_str(self.text).map_err(|_| self.error(format!("expected {expected}")))
    }

    pub fn string(self) -> Result<Cow<'a, str>> {
        // Only a string without escapes can be borrowed.
        let borrowed = serde_json::from_str(self.text).map(Cow::Borrowed);
        borrowed.or_else(|_| self.parse("a string").map(Cow::Owned))
    }

    pub fn list(self) -> Result<impl ExactSizeIterator<Item = Self>> {
        let items: Vec<&RawValue> = self.parse("a list")?;
        Ok(items.into_iter().map(move |item| self.part(item)))
    }

    /// An object's keys and values, as written.
    pub fn members(self) -> Result<impl ExactSizeIterator<Item = (Self, Self)>> {
        let Members(members) = self.parse("an object")?;
        Ok(members.into_iter().map(move |(key, value)| (self.part(key), self.part(value))))
    }

    pub fn object(self) -> Result<Object<'a>> {
        let mut fields = FxHashMap::default();
        for (key, value) in self.members()? {
            if fields.insert(key.string()?, value).is_some() {
                return Err(key.error(format!("the key `{}` appears twice", key.string()?)));
            }
        }
        Ok(Object { node: self, fields })
    }

    fn part(self, part: &'a RawValue) -> Self {
        let offset = part.get().as_ptr().addr() - self.text.as_ptr().addr();
        Self { text: part.get(), file: self.file, start: self.start + offset as u32 }
    }

    fn syntax(self, error: &serde_json::Error) -> Diagnostic {
        let lines = self.text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let start = self.text.floor_char_boundary(offset);
        let message = error.to_string();
        let problem = message.rsplit_once(" at line ").map_or(&*message, |(problem, _)| problem);
        Diagnostic::error("invalid-json", format!("this is not JSON: {problem}"))
            .at(Span::new(self.file, start..start))
    }
}

/// An object with fixed keys. Keys that nobody asks for are passed over.
pub(crate) struct Object<'a> {
    node: Node<'a>,
    fields: FxHashMap<Cow<'a, str>, Node<'a>>,
}

impl<'a> Object<'a> {
    pub fn get(&self, key: &str) -> Option<Node<'a>> {
        self.fields.get(key).copied()
    }

    pub fn require(&self, key: &str) -> Result<Node<'a>> {
        self.get(key).ok_or_else(|| self.node.error(format!("the key `{key}` is missing")))
    }

    pub fn required<F: Form<T>, T>(&self, key: &str, ids: &Ids) -> Result<T> {
        F::read(self.require(key)?, ids)
    }

    pub fn optional<F: Form<T>, T: Default>(&self, key: &str, ids: &Ids) -> Result<T> {
        self.get(key).map_or_else(|| Ok(T::default()), |node| F::read(node, ids))
    }
}

/// What entries can refer to.
pub(crate) struct Ids<'a> {
    pub registers: ByName<'a, RegId>,
    pub indices: ByName<'a, IndexId>,
    pub classes: ByName<'a, ClassId>,
    pub pressure_sets: ByName<'a, PressureSetId>,
    pub modes: usize,
    pub units: usize,
}

impl<'a> Ids<'a> {
    pub fn of(root: &Object<'a>) -> Result<Self> {
        Ok(Self {
            registers: ByName::of(root.require("registers")?, "register")?,
            indices: ByName::of(root.require("sub_reg_indices")?, "sub-register index")?,
            classes: ByName::of(root.require("classes")?, "class")?,
            pressure_sets: ByName::of(root.require("pressure_sets")?, "pressure set")?,
            modes: root.require("hw_modes")?.list()?.len(),
            units: root.require("units")?.list()?.len(),
        })
    }
}

/// The ids of one list's entries.
pub(crate) struct ByName<'a, I> {
    ids: FxHashMap<Cow<'a, str>, I>,
    noun: &'static str,
}

impl<'a, I: Id> ByName<'a, I> {
    pub fn find(&self, node: Node) -> Result<I> {
        let name = node.string()?;
        self.ids.get(&*name).copied().ok_or_else(|| {
            node.error(format!("no {} is named `{name}`", self.noun))
                .suggest(&name, self.ids.keys().map(|known| &**known))
        })
    }

    fn of(list: Node<'a>, noun: &'static str) -> Result<Self> {
        let mut ids = FxHashMap::default();
        for (position, entry) in numbered::<I>(list)?.enumerate() {
            let name = entry.object()?.require("name")?;
            if ids.insert(name.string()?, I::at(position)).is_some() {
                return Err(name.error(format!("a second {noun} is named `{}`", name.string()?)));
            }
        }
        Ok(Self { ids, noun })
    }
}

/// The entries of a list, if each can have an id of type `I`.
pub(crate) fn numbered<'a, I: Id>(list: Node<'a>) -> Result<impl Iterator<Item = Node<'a>>> {
    let entries = list.list()?;
    // Ids wrap round, and the largest number is kept free.
    if (0..entries.len()).any(|position| I::at(position + 1) < I::at(position)) {
        return Err(list.error(format!("a list of {} entries is too long", entries.len())));
    }
    Ok(entries)
}

struct Members<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
