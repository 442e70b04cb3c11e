//! A serde reader for parsed TOML that reports every mistake, where serde alone stops at the first.
//!
//! A value of the wrong kind is reported and read as a blank stand-in. Three conventions serve the
//! types in this folder, because spans do not survive serde's own `untagged` and `flatten`:
//!
//! - an enum's variants are named for the kinds of TOML value: `Text`, `Number`, `Boolean`, `Time`, `List`, `Table`;
//! - a field named `*` takes the keys that its struct does not know;
//! - [`Located`](super::Located) gets the value's span.

use std::cell::RefCell;

use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde::de::value::{
    Error, MapAccessDeserializer, MapDeserializer, SeqDeserializer, StrDeserializer,
};
use serde::de::{DeserializeSeed, Deserializer, IntoDeserializer, SeqAccess, Visitor};
use toml::de::{DeTable, DeValue};

use super::hints;
use crate::diagnostic::{Diagnostic, GIVES_ADVICE, Problem, Report, Span, did_you_mean, limits};

/// The name of a field that takes the keys that its struct does not know.
const REST: &str = "*";

pub fn read<T: for<'de> Deserialize<'de> + Default>(
    table: DeTable,
    base: u32,
    report: &mut Report,
) -> T {
    let context = Context {
        base,
        report: RefCell::new(report),
        poisoned: RefCell::default(),
    };
    let root = DeValue::Table(table);
    let span = Span::new(base, 0..0);
    let node = Node {
        context: &context,
        content: Content::Toml(&root),
        key: "",
        span,
        outer_fields: [&[]; 2],
    };
    T::deserialize(node).unwrap_or_else(|error| {
        context.add(Problem::Toml(error.to_string()).at(span));
        T::default()
    })
}

struct Context<'r> {
    base: u32,
    report: RefCell<&'r mut Report>,
    /// The values of the wrong kind and the tables with an unknown key. What they lack is not a second mistake.
    poisoned: RefCell<FxHashSet<Span>>,
}

impl Context<'_> {
    fn add(&self, diagnostic: Diagnostic) {
        self.report.borrow_mut().add(diagnostic);
    }
}

/// What a node holds.
#[derive(Clone, Copy)]
enum Content<'a> {
    Toml(&'a DeValue<'a>),
    Key(&'a str),
    /// A time of day, where one is allowed. It is read as text.
    Time(&'a toml::value::Datetime),
    /// A blank in the stead of a value that has been reported.
    StandIn,
}

/// A key or a value of the document, as a serde deserializer.
#[derive(Clone, Copy)]
struct Node<'a, 'r> {
    context: &'a Context<'r>,
    content: Content<'a>,
    /// The key that this value stands under.
    key: &'a str,
    span: Span,
    /// For a `*` field: the keys that the outer struct has taken, and the struct outside that.
    outer_fields: [&'static [&'static str]; 2],
}

/// The variant that reads `value`, and how to speak of it.
fn kind(value: &DeValue) -> (&'static str, &'static str) {
    match value {
        DeValue::String(_) => ("Text", "text"),
        DeValue::Integer(_) => ("Number", "a whole number"),
        DeValue::Boolean(_) => ("Boolean", "true or false"),
        DeValue::Array(_) => ("List", "a list"),
        DeValue::Table(_) => ("Table", "a table"),
        DeValue::Float(_) => ("", "a number with a fraction"),
        DeValue::Datetime(moment) if moment.date.is_none() => ("Time", "a time"),
        DeValue::Datetime(_) => ("", "a date"),
    }
}

fn describe(variant: &str) -> &'static str {
    match variant {
        "Text" => "text in quotes",
        "Number" => "a whole number",
        "Boolean" => "true or false",
        "Time" => "a time such as 20:00",
        "List" => "a list",
        _ => "a table",
    }
}

impl<'a, 'r> Node<'a, 'r> {
    fn child(self, content: Content<'a>, key: &'a str, range: std::ops::Range<usize>) -> Self {
        Node {
            content,
            key,
            span: Span::new(self.context.base, range),
            outer_fields: [&[]; 2],
            ..self
        }
    }

    fn stand_in(self) -> Self {
        Node {
            content: Content::StandIn,
            span: Span::STAND_IN,
            ..self
        }
    }

    fn mismatch(self, variants: &[&str]) {
        let Content::Toml(value) = self.content else {
            return;
        };
        let kinds: Vec<_> = variants.iter().map(|variant| describe(variant)).collect();
        let expected = match kinds.split_last() {
            Some((last, others)) if others.len() > 1 => format!("{}, or {last}", others.join(", ")),
            _ => kinds.join(" or "),
        };
        let problem = Problem::Mismatch {
            expected,
            found: kind(value).1.into(),
        };
        let hint = GIVES_ADVICE.then(|| hints::wrong_kind(self.key, value, variants));
        self.context.add(problem.at(self.span).hint(hint.flatten()));
        self.poison();
    }

    /// Marks this node as reported, so that no error that follows from it is.
    fn poison(self) {
        self.context.poisoned.borrow_mut().insert(self.span);
    }

    /// Each key of this table with its value.
    fn entries(self) -> impl Iterator<Item = (Self, Self)> {
        let table = match self.content {
            Content::Toml(DeValue::Table(table)) => Some(table),
            _ => {
                self.mismatch(&["Table"]);
                None
            }
        };
        table.into_iter().flatten().map(move |(key, value)| {
            let name: &str = key.get_ref();
            (
                self.child(Content::Key(name), name, key.span()),
                self.child(Content::Toml(value.get_ref()), name, value.span()),
            )
        })
    }

    fn reject_key(self, key: Self, fields: &[&'static str]) {
        self.poison();
        let error = Problem::UnknownKey(key.key.into()).at(key.span);
        if !GIVES_ADVICE || self.context.report.borrow().is_full() {
            return self.context.add(error);
        }
        // Items and doors are read alike, and only a door stands between rooms.
        let is_a_door = self.entries().any(|(key, _)| key.key == "between");
        let foreign: &[&str] = if is_a_door {
            &["in", "counts", "copies"]
        } else {
            &["between"]
        };
        let known = || {
            fields
                .iter()
                .chain(self.outer_fields.into_iter().flatten())
                .copied()
                .filter(|&field| field != REST)
        };
        let all = || {
            format!(
                "the keys here are {}",
                known()
                    .filter(|key| !foreign.contains(key))
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        };
        let hint = hints::unknown_key(key.key, known())
            .or_else(|| did_you_mean(key.key, known()))
            .unwrap_or_else(all);
        self.context.add(error.hint(hint));
    }
}

impl<'de> IntoDeserializer<'de, Error> for Node<'_, '_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Node<'_, '_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.content {
            Content::Key(text) => visitor.visit_str(text),
            Content::Time(time) => visitor.visit_str(&time.to_string()),
            Content::Toml(DeValue::String(text)) => visitor.visit_str(text),
            _ => {
                self.mismatch(&["Text"]);
                visitor.visit_str("")
            }
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if let Content::Toml(DeValue::Boolean(flag)) = self.content {
            return visitor.visit_bool(*flag);
        }
        self.mismatch(&["Boolean"]);
        visitor.visit_bool(false)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Content::Toml(DeValue::Integer(integer)) = self.content else {
            self.mismatch(&["Number"]);
            return visitor.visit_i64(1);
        };
        let number = i64::from_str_radix(integer.as_str(), integer.radix()).ok();
        match number {
            Some(number) if number.unsigned_abs() <= limits::INTEGER as u64 => {
                visitor.visit_i64(number)
            }
            _ => {
                self.context.add(Problem::NumberTooLarge.at(self.span));
                visitor.visit_i64(1)
            }
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let items: &[_] = match self.content {
            Content::Toml(DeValue::Array(items)) => items,
            _ => {
                self.mismatch(&["List"]);
                &[]
            }
        };
        let nodes = items
            .iter()
            .map(|item| self.child(Content::Toml(item.get_ref()), self.key, item.span()));
        visitor.visit_seq(SeqDeserializer::new(nodes))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(MapDeserializer::new(self.entries()))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let has_rest_field = fields.contains(&REST);
        let own = self.entries().filter(|(key, _)| {
            let known = key.key != REST && fields.contains(&key.key);
            let is_outer = key.key != REST
                && self
                    .outer_fields
                    .iter()
                    .any(|outer| outer.contains(&key.key));
            if !known && !has_rest_field && !is_outer {
                self.reject_key(*key, fields);
            }
            known
        });
        let rest = has_rest_field.then_some((
            Node {
                content: Content::Key(REST),
                ..self
            },
            Node {
                outer_fields: [fields, self.outer_fields[0]],
                ..self
            },
        ));
        visitor.visit_map(MapDeserializer::new(own.chain(rest)))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let (variant, node) = match self.content {
            Content::Toml(value @ DeValue::Datetime(time)) if variants.contains(&kind(value).0) => {
                let content = Content::Time(time);
                ("Time", Node { content, ..self })
            }
            Content::Toml(value) if variants.contains(&kind(value).0) => (kind(value).0, self),
            _ => {
                self.mismatch(variants);
                (variants[0], self.stand_in())
            }
        };
        let entry = std::iter::once((StrDeserializer::<Error>::new(variant), node));
        visitor.visit_enum(MapAccessDeserializer::new(MapDeserializer::new(entry)))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        debug_assert_eq!(name, super::values::LOCATED);
        visitor.visit_seq(ValueThenSpan {
            node: self,
            value_read: false,
        })
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf
        unit unit_struct newtype_struct tuple identifier ignored_any
    }
}

/// Gives [`Located`](super::Located) its two parts: the value, and then the span packed into one number.
struct ValueThenSpan<'a, 'r> {
    node: Node<'a, 'r>,
    value_read: bool,
}

impl<'de> SeqAccess<'de> for ValueThenSpan<'_, '_> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Error> {
        if !self.value_read {
            self.value_read = true;
            return seed.deserialize(self.node).map(Some);
        }
        let is_poisoned = self
            .node
            .context
            .poisoned
            .borrow()
            .contains(&self.node.span);
        let span = if is_poisoned {
            Span::STAND_IN
        } else {
            self.node.span
        };
        seed.deserialize((u64::from(span.start) << 32 | u64::from(span.end)).into_deserializer())
            .map(Some)
    }
}
