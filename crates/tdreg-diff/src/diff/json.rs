//! The diff as JSON. Values are spelled as in the JSON tables of their side.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use tdreg_json::{Ref, Value};
use tdreg_tables::Tables;

use super::{Diff, Field, ListDiff};
use crate::both::{Both, End};

/// The edits to one list of entries.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ListEdit {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<String>,
    /// From old name to new. The other edits use the new one.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub renamed: BTreeMap<String, String>,
    /// By entry, then by key.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub changed: BTreeMap<String, BTreeMap<String, ValueEdit>>,
    /// The entries that stay, if their order does not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<Vec<String>>,
    /// Ascending by position.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub added: Vec<Addition>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Addition {
    pub position: usize,
    pub entry: Json,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct ValueEdit {
    pub old: Json,
    pub new: Json,
}

impl Diff<'_> {
    /// An object with the edits to each top-level key of the JSON tables that needs any.
    /// [`apply`](crate::apply) takes it.
    pub fn to_json(&self) -> Json {
        let values = self.values.iter().map(|it| (it.key, serde_json::json!(self.value_edit(it))));
        let lists = self.lists.iter().map(|list| (list.table.key(), self.list_edit(list)));
        let lists = lists.filter(|(_, edit)| *edit != ListEdit::default());
        values.chain(lists.map(|(key, edit)| (key, serde_json::json!(edit)))).collect()
    }

    fn list_edit(&self, list: &ListDiff) -> ListEdit {
        let pairing = &self.pairings[list.table];
        let name = |end, at: usize| pairing.names[end][at].to_string();
        let edits = |fields: &[Field]| {
            fields.iter().map(|field| (field.key.to_owned(), self.value_edit(field))).collect()
        };
        let addition = |&(position, ref entry): &_| Addition {
            position,
            entry: spell(entry, self.tables.new),
        };
        let changed = list.changed.iter().map(|it| (name(End::New, it.at.new), edits(&it.fields)));
        let renamed = pairing.renamed().map(|at| (name(End::Old, at.old), name(End::New, at.new)));
        let reordered = !pairing.pairs().is_sorted_by_key(|at| at.old);
        ListEdit {
            removed: pairing.only(End::Old).map(|at| name(End::Old, at)).collect(),
            renamed: renamed.collect(),
            changed: changed.collect(),
            order: reordered.then(|| pairing.pairs().map(|at| name(End::New, at.new)).collect()),
            added: list.added.iter().map(addition).collect(),
        }
    }

    fn value_edit(&self, field: &Field) -> ValueEdit {
        let Both { old, new } = Both::from_fn(|end| spell(&field.values[end], self.tables[end]));
        ValueEdit { old, new }
    }
}

/// `value` as the JSON tables have it.
pub(super) fn spell(value: &Value, tables: &Tables) -> Json {
    let name = |entry: &Ref| entry.name(tables).unwrap_or_default();
    match value {
        Value::Null => Json::Null,
        Value::Bool(flag) => (*flag).into(),
        Value::Int(number) => serde_json::json!(number),
        Value::Text(text) => (*text).into(),
        Value::Lanes(lanes) => format!("{:#x}", lanes.0).into(),
        Value::Ref(Ref::Unit(unit)) => unit.0.into(),
        Value::Ref(entry) => name(entry).into(),
        Value::List(items) => items.iter().map(|item| spell(item, tables)).collect(),
        Value::Set(set) => set.iter().map(|&entry| spell(&Value::Ref(entry), tables)).collect(),
        Value::Map(map) => map.iter().map(|(key, it)| (name(key), spell(it, tables))).collect(),
        Value::Object(fields) => fields.iter().map(|(key, it)| (*key, spell(it, tables))).collect(),
    }
}
