//! How each type is spelled in JSON. Both directions stand together, so that they stay in step.

use std::any::TypeId;

use tdreg_source::Result;
use tdreg_tables::{ClassId, Id, IndexId, LaneMask, List, ModeId, PressureSetId, RegId, UnitId};

use crate::reader::{Ids, Node, Object, numbered};
use crate::{Ref, Value};

/// A type that is one JSON value.
pub(crate) trait Json: Sized {
    fn value(&self) -> Value<'_>;

    fn read(node: Node, ids: &Ids) -> Result<Self>;

    /// Resets the fields that have no core key.
    fn keep_core(&mut self) {}
}

/// A spelling for a `T`, where the type alone does not decide it.
pub(crate) trait Form<T> {
    fn value(field: &T) -> Value<'_>;

    fn read(node: Node, ids: &Ids) -> Result<T>;
}

/// A type that is several keys of the object that holds it.
pub(crate) trait Inline: Sized {
    fn keys(&self) -> Vec<(&'static str, Value<'_>)>;

    fn read_keys(object: &Object, ids: &Ids) -> Result<Self>;
}

/// Implements [`Json`] for a struct, as an object whose keys are its fields' names.
///
/// The first fields must be in a file. `inline` fields implement [`Inline`]. `extra` fields take
/// their default when they are absent, so a field that is added to a released format goes there.
/// `field as F` picks the [`Form`] `F`.
macro_rules! record {
    ($type:ident { $($core:ident $(as $core_form:ty)?),* $(,)? }
     $(inline { $($inline:ident),* $(,)? })?
     $(extra { $($extra:ident $(as $extra_form:ty)?),* $(,)? })?) => {
        impl $crate::codec::Json for $type {
            fn value(&self) -> $crate::Value<'_> {
                use $crate::codec::Form;
                let keys = std::iter::empty()
                    .chain([$((stringify!($core), <record!(@form $($core_form)?)>::value(&self.$core))),*])
                    $($(.chain($crate::codec::Inline::keys(&self.$inline)))*)?
                    $(.chain([$((stringify!($extra), <record!(@form $($extra_form)?)>::value(&self.$extra))),*]))?;
                $crate::Value::Object(keys.collect())
            }

            fn read(node: $crate::reader::Node, ids: &$crate::reader::Ids) -> tdreg_source::Result<Self> {
                let object = node.object()?;
                Ok(Self {
                    $($core: object.required::<record!(@form $($core_form)?), _>(stringify!($core), ids)?,)*
                    $($($inline: $crate::codec::Inline::read_keys(&object, ids)?,)*)?
                    $($($extra: object.optional::<record!(@form $($extra_form)?), _>(stringify!($extra), ids)?,)*)?
                })
            }

            $(fn keep_core(&mut self) {
                $(self.$extra = Default::default();)*
            })?
        }
    };
    (@form) => { $crate::codec::Plain };
    (@form $form:ty) => { $form };
}
pub(crate) use record;

/// The type's own spelling.
pub(crate) struct Plain;

impl<T: Json> Form<T> for Plain {
    fn value(field: &T) -> Value<'_> {
        field.value()
    }

    fn read(node: Node, ids: &Ids) -> Result<T> {
        T::read(node, ids)
    }
}

/// Distinct entries, ascending. A file may list them in any order.
pub(crate) struct Set;

impl<I: Json + Id + Into<Ref>> Form<Vec<I>> for Set {
    fn value(set: &Vec<I>) -> Value<'_> {
        Value::Set(set.iter().map(|&id| id.into()).collect())
    }

    fn read(node: Node, ids: &Ids) -> Result<Vec<I>> {
        sort_distinct(Vec::read(node, ids)?, |&id| id, node)
    }
}

/// A map from indices, ascending, to values of the form `F`.
pub(crate) struct Map<F = Plain>(F);

impl<T, F: Form<T>> Form<Vec<(IndexId, T)>> for Map<F> {
    fn value(map: &Vec<(IndexId, T)>) -> Value<'_> {
        Value::Map(map.iter().map(|(index, value)| (Ref::Index(*index), F::value(value))).collect())
    }

    fn read(node: Node, ids: &Ids) -> Result<Vec<(IndexId, T)>> {
        let entry = |(key, value)| Ok((IndexId::read(key, ids)?, F::read(value, ids)?));
        sort_distinct(node.members()?.map(entry).collect::<Result<_>>()?, |entry| entry.0, node)
    }
}

fn sort_distinct<T, K: Ord>(mut items: Vec<T>, key: fn(&T) -> K, node: Node) -> Result<Vec<T>> {
    items.sort_by_key(key);
    if items.array_windows().any(|[a, b]| key(a) == key(b)) {
        return Err(node.error("a name appears twice here"));
    }
    Ok(items)
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Json for $type {
            fn value(&self) -> Value<'_> {
                Value::Int((*self).into())
            }

            fn read(node: Node, _: &Ids) -> Result<Self> {
                node.parse(format_args!("a whole number from {} to {}", Self::MIN, Self::MAX))
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, i32, i64);

macro_rules! named {
    ($($type:ty: $variant:ident in $list:ident;)*) => {$(
        impl From<$type> for Ref {
            fn from(id: $type) -> Self {
                Self::$variant(id)
            }
        }

        impl Json for $type {
            fn value(&self) -> Value<'_> {
                Value::Ref((*self).into())
            }

            fn read(node: Node, ids: &Ids) -> Result<Self> {
                ids.$list.find(node)
            }
        }
    )*};
}

named! {
    RegId: Register in registers;
    IndexId: Index in indices;
    ClassId: Class in classes;
    PressureSetId: PressureSet in pressure_sets;
}

impl Json for UnitId {
    fn value(&self) -> Value<'_> {
        Value::Ref(Ref::Unit(*self))
    }

    fn read(node: Node, ids: &Ids) -> Result<Self> {
        let (number, count) = (u16::read(node, ids)?, ids.units);
        if usize::from(number) >= count {
            return Err(node.error(format!("there is no unit {number}: `units` has {count}")));
        }
        Ok(Self(number))
    }
}

impl Json for bool {
    fn value(&self) -> Value<'_> {
        Value::Bool(*self)
    }

    fn read(node: Node, _: &Ids) -> Result<Self> {
        node.parse("`true` or `false`")
    }
}

impl Json for String {
    fn value(&self) -> Value<'_> {
        Value::Text(self)
    }

    fn read(node: Node, _: &Ids) -> Result<Self> {
        node.string().map(Self::from)
    }
}

impl Json for LaneMask {
    fn value(&self) -> Value<'_> {
        Value::Lanes(*self)
    }

    fn read(node: Node, _: &Ids) -> Result<Self> {
        let text = node.string()?;
        let lanes = text.strip_prefix("0x").and_then(|digits| u64::from_str_radix(digits, 16).ok());
        lanes.map(Self).ok_or_else(|| node.error("expected a 64-bit lane mask such as \"0x3\""))
    }
}

impl<T: Json> Json for Option<T> {
    fn value(&self) -> Value<'_> {
        self.as_ref().map_or(Value::Null, T::value)
    }

    fn read(node: Node, ids: &Ids) -> Result<Self> {
        (!node.is_null()).then(|| T::read(node, ids)).transpose()
    }
}

/// A pair is a list of two.
impl<A: Json, B: Json> Json for (A, B) {
    fn value(&self) -> Value<'_> {
        Value::List(vec![self.0.value(), self.1.value()])
    }

    fn read(node: Node, ids: &Ids) -> Result<Self> {
        match node.list()?.collect::<Vec<_>>()[..] {
            [first, second] => Ok((A::read(first, ids)?, B::read(second, ids)?)),
            _ => Err(node.error("expected a list of two")),
        }
    }
}

impl<T: Json> Json for Vec<T> {
    fn value(&self) -> Value<'_> {
        Value::List(self.iter().map(T::value).collect())
    }

    fn read(node: Node, ids: &Ids) -> Result<Self> {
        node.list()?.map(|item| T::read(item, ids)).collect()
    }
}

impl<I: Id + 'static, T: Json> Json for List<I, T> {
    fn value(&self) -> Value<'_> {
        Value::List(self.iter().map(T::value).collect())
    }

    fn read(node: Node, ids: &Ids) -> Result<Self> {
        let list: Self =
            numbered::<I>(node)?.map(|item| T::read(item, ids)).collect::<Result<_>>()?;
        let (modes, found) = (ids.modes, list.len());
        if TypeId::of::<I>() == TypeId::of::<ModeId>() && found != modes {
            return Err(node.error(format!("expected a value per mode, so {modes}, not {found}")));
        }
        Ok(list)
    }

    fn keep_core(&mut self) {
        self.iter_mut().for_each(T::keep_core);
    }
}
