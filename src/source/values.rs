//! The general shapes of a value in a world file.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use serde::Deserialize;
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};

use crate::diagnostic::Span;

/// A value, and where it was written.
#[derive(Clone, Debug, Default)]
pub struct Located<T> {
    pub value: T,
    pub span: Span,
}

pub type Text = Located<String>;

impl<T> Deref for Located<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// The reader answers a request for this tuple with the value and then its span.
pub(super) const LOCATED: &str = "Located";

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Located<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Pair<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Pair<T> {
            type Value = Located<T>;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a value and its span")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Self::Value, A::Error> {
                let value = parts
                    .next_element()?
                    .ok_or_else(|| A::Error::missing_field("value"))?;
                let span: u64 = parts
                    .next_element()?
                    .ok_or_else(|| A::Error::missing_field("span"))?;
                Ok(Located {
                    value,
                    span: Span {
                        start: (span >> 32) as u32,
                        end: span as u32,
                    },
                })
            }
        }
        deserializer.deserialize_tuple_struct(LOCATED, 2, Pair(PhantomData))
    }
}

/// A table whose keys are the author's, in file order.
#[derive(Clone, Debug)]
pub struct Table<T>(pub Vec<(Text, T)>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Table(Vec::new())
    }
}

impl<T> Deref for Table<T> {
    type Target = [(Text, T)];

    fn deref(&self) -> &[(Text, T)] {
        &self.0
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
            type Value = Table<T>;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a table")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                let mut entries: Vec<(Text, T)> = Vec::with_capacity(map.size_hint().unwrap_or(0));
                while let Some(entry) = map.next_entry()? {
                    entries.push(entry);
                }
                Ok(Table(entries))
            }
        }
        deserializer.deserialize_map(Entries(PhantomData))
    }
}

/// One text, or a list of them.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(untagged, inline)
)]
pub enum Texts {
    List(Vec<Text>),
    Text(Text),
}

impl Default for Texts {
    fn default() -> Self {
        Texts::List(Vec::new())
    }
}

impl Deref for Texts {
    type Target = [Text];

    fn deref(&self) -> &[Text] {
        match self {
            Texts::List(texts) => texts,
            Texts::Text(text) => std::slice::from_ref(text),
        }
    }
}

/// `true`, `false`, or text.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(untagged, inline)
)]
pub enum FlagOrText {
    Boolean(bool),
    Text(Text),
}

#[cfg(feature = "tools")]
mod schema {
    use std::borrow::Cow;
    use std::collections::BTreeMap;

    use schemars::{JsonSchema, Schema, SchemaGenerator};

    /// Gives `$wrapper<T>` the schema of `$plain`.
    macro_rules! schema_of {
        ($wrapper:ident, $plain:ty) => {
            impl<T: JsonSchema> JsonSchema for super::$wrapper<T> {
                fn inline_schema() -> bool {
                    true
                }

                fn schema_name() -> Cow<'static, str> {
                    <$plain>::schema_name()
                }

                fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                    generator.subschema_for::<$plain>()
                }
            }
        };
    }

    schema_of!(Located, T);
    schema_of!(Table, BTreeMap<String, T>);
}
