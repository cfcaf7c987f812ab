//! The names and sizes of value types.

use rustc_hash::FxHashMap;
use tdreg_source::Result;
use tdreg_tablegen::{Record, Records};

/// Finds the basic type behind one that a target defines, such as `i64` behind a pointer type.
pub(super) struct ValueTypes<'a> {
    records: &'a Records<'a>,
    /// The first type with each identity. Few descriptions need it.
    by_identity: Option<FxHashMap<Identity<'a>, Record<'a>>>,
}

/// LLVM knows a type by a number up to release 21, and by a name after that.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Identity<'a> {
    Number(i64),
    Name(&'a str),
}

impl<'a> ValueTypes<'a> {
    pub(super) fn new(records: &'a Records<'a>) -> Self {
        Self { records, by_identity: None }
    }

    pub(super) fn basic(&mut self, ty: Record<'a>) -> Result<Record<'a>> {
        let beside_class =
            self.records.class_span("ValueType").is_some_and(|class| class.file == ty.span().file);
        if beside_class && !ty.is_anonymous() && !ty.is_a("PtrValueType") {
            return Ok(ty);
        }
        let Some(wanted) = identity(ty)? else { return Ok(ty) };
        let by_identity = match &self.by_identity {
            Some(known) => known,
            None => self.by_identity.insert(by_identity(self.records)?),
        };
        Ok(by_identity.get(&wanted).copied().unwrap_or(ty))
    }
}

fn by_identity<'a>(records: &'a Records<'a>) -> Result<FxHashMap<Identity<'a>, Record<'a>>> {
    let mut first = FxHashMap::default();
    for ty in records.instances("ValueType")?.into_iter().filter(|ty| !ty.is_anonymous()) {
        if let Some(identity) = identity(ty)? {
            first.entry(identity).or_insert(ty);
        }
    }
    Ok(first)
}

fn identity(ty: Record<'_>) -> Result<Option<Identity<'_>>> {
    Ok(match ty.try_get("Value")? {
        Some(0) => None,
        Some(number) => Some(Identity::Number(number)),
        None => ty.try_get("LLVMName")?.map(Identity::Name),
    })
}
