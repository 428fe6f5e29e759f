//! Two views of a JSON document: a compact one for nested arrays of numbers, and a general one.

use std::fmt;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::model::{Column, push};
use crate::text::numerals::Numeral;
use crate::{Error, Result};

/// Unlike `serde_json::Value`, this keeps an object's keys in order, and keeps repeated ones.
pub(super) enum Json {
    Number(Numeral),
    Text(String),
    Array(Vec<Json>),
    Object(Vec<(String, Json)>),
}

/// Arrays nested two or three deep, whose innermost hold only numbers.
#[derive(Default)]
pub(super) struct Nest {
    pub(super) values: Column,
    /// The length of each array, depth by depth.
    pub(super) lengths: [Vec<usize>; 3],
    /// How many arrays enclose each number; 0 if there is none.
    pub(super) depth: usize,
}

/// `None` if the text is anything but a nest, be it valid JSON or not.
pub(super) fn nest(text: &str) -> Option<Nest> {
    let (mut nest, mut parser) = (Nest::default(), serde_json::Deserializer::from_str(text));
    Level { nest: &mut nest, depth: 0 }
        .deserialize(&mut parser)
        .and_then(|()| parser.end())
        .ok()?;
    (nest.depth != 2 || nest.lengths[2].is_empty()).then_some(nest)
}

pub(super) fn parse(text: &str) -> Result<Json> {
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        let message = match error.is_eof() {
            true => "the JSON stops before it is complete; is the file cut short?".into(),
            false => format!("not valid JSON: {cause}"),
        };
        Error::invalid(message).at((error.line().max(1), error.column().max(1)))
    })
}

fn whole<E: de::Error>(value: impl TryInto<i64>) -> Result<Numeral, E> {
    let value = value.try_into().ok().filter(|value| value.unsigned_abs() < i64::MAX as u64);
    value.map(Numeral::Whole).ok_or_else(|| E::custom("too large a whole number"))
}

/// The visitor's methods for numbers, booleans and null, which all go to `self.number`.
macro_rules! visit_numbers {
    () => {
        fn visit_bool<E: de::Error>(self, value: bool) -> Result<Self::Value, E> {
            self.number(Numeral::Whole(value.into()))
        }
        #[inline]
        fn visit_i64<E: de::Error>(self, value: i64) -> Result<Self::Value, E> {
            self.number(whole(value)?)
        }
        #[inline]
        fn visit_u64<E: de::Error>(self, value: u64) -> Result<Self::Value, E> {
            self.number(whole(value)?)
        }
        #[inline]
        fn visit_f64<E: de::Error>(self, value: f64) -> Result<Self::Value, E> {
            self.number(Numeral::Real(value))
        }
        fn visit_unit<E: de::Error>(self) -> Result<Self::Value, E> {
            self.number(Numeral::Missing)
        }
        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a map or a graph")
        }
    };
}

struct Level<'a> {
    nest: &'a mut Nest,
    depth: usize,
}

impl Level<'_> {
    #[inline]
    fn number<E: de::Error>(self, numeral: Numeral) -> Result<(), E> {
        if self.nest.depth != self.depth || self.depth < 2 {
            if self.nest.depth != 0 || self.depth < 2 {
                return Err(E::custom("no nest"));
            }
            self.nest.depth = self.depth;
        }
        self.nest.values.push(numeral).map_err(E::custom)
    }
}

impl<'de> DeserializeSeed<'de> for Level<'_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Level<'_> {
    type Value = ();
    visit_numbers!();

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let Self { nest, depth } = self;
        let mut length = 0;
        while items.next_element_seed(Level { nest, depth: depth + 1 })?.is_some() {
            length += 1;
        }
        let lengths = nest.lengths.get_mut(depth).ok_or_else(|| de::Error::custom("no nest"))?;
        push(lengths, length).map_err(de::Error::custom)
    }
}

struct Any;

impl Any {
    fn number<E>(self, numeral: Numeral) -> Result<Json, E> {
        Ok(Json::Number(numeral))
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Any)
    }
}

impl<'de> Visitor<'de> for Any {
    type Value = Json;
    visit_numbers!();

    fn visit_str<E>(self, text: &str) -> Result<Json, E> {
        Ok(Json::Text(name(text)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Json, A::Error> {
        let mut array = Vec::new();
        while let Some(item) = items.next_element()? {
            push(&mut array, item).map_err(de::Error::custom)?;
        }
        Ok(Json::Array(array))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Json, A::Error> {
        let mut object = Vec::new();
        while let Some((key, value)) = entries.next_entry::<String, Json>()? {
            push(&mut object, (name(&key), value)).map_err(de::Error::custom)?;
        }
        Ok(Json::Object(object))
    }
}

/// Escapes such as `\u0301` are not seen when the text is decoded.
fn name(text: &str) -> String {
    if text.is_ascii() { text.into() } else { crate::text::tidy_name(text) }
}

impl Json {
    /// The same nest as [`nest`] would find in this value's text.
    pub(super) fn to_nest(&self) -> Option<Nest> {
        fn add(json: &Json, nest: &mut Nest, depth: usize) -> Option<()> {
            match json {
                Json::Number(numeral) => {
                    Level { nest, depth }.number::<de::value::Error>(*numeral).ok()
                }
                Json::Array(items) => {
                    items.iter().try_for_each(|item| add(item, nest, depth + 1))?;
                    push(nest.lengths.get_mut(depth)?, items.len()).ok()
                }
                _ => None,
            }
        }
        let mut nest = Nest::default();
        add(self, &mut nest, 0)?;
        (nest.depth != 2 || nest.lengths[2].is_empty()).then_some(nest)
    }
}
