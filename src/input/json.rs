//! JSON to an input and from a result, with errors that name the field.
//!
//! serde_path_to_error would find the same paths, but it wraps every visitor, which costs the embed about 20 kB.

use crate::model::{Error, Result};
use serde::Serialize;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};
use serde_json::Value;
use std::fmt::Display;

pub(crate) fn parse_json(text: &str) -> Result<Value> {
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
        Error::new("", format!("The text is not JSON: {error}. Check its commas, quotes and brackets."))
            .at_text(error.line(), error.column())
    })
}

pub(crate) fn to_json<T: Serialize>(value: &T) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

pub(crate) fn from_json<T: DeserializeOwned>(value: Value) -> Result<T> {
    T::deserialize(Located(value)).map_err(Misfit::into_error)
}

/// What does not fit, and its path so far. The path grows as the error travels outwards.
#[derive(Debug)]
pub(super) struct Misfit(Error);

impl Misfit {
    #[inline(never)]
    fn new(field: &str, message: String) -> Self {
        Self(Error::new(field, message))
    }

    #[inline(never)]
    fn expected(wanted: &str, found: &Value) -> Self {
        let found = match found {
            Value::Null => "null".into(),
            Value::Bool(truth) => truth.to_string(),
            Value::Number(number) => crate::model::prose::significant(number.as_f64().unwrap_or_default(), 7),
            Value::String(text) => format!("\"{}\"", text.chars().take(40).collect::<String>()),
            Value::Array(_) => "a list".into(),
            Value::Object(_) => "an object".into(),
        };
        Self::new("", format!("expected {wanted}, not {found}"))
    }

    #[inline(never)]
    fn under(self, step: &str) -> Self {
        let dot = if self.0.field.is_empty() || self.0.field.starts_with('[') { "" } else { "." };
        Self::new(&format!("{step}{dot}{}", self.0.field), self.0.message.clone())
    }

    #[inline(never)]
    fn into_error(self) -> Error {
        let place = if self.0.field.is_empty() { "the input".into() } else { format!("\"{}\"", self.0.field) };
        Error::new(&self.0.field, format!("In {place}: {}.", self.0.message))
    }
}

impl Display for Misfit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Misfit {}

impl de::Error for Misfit {
    fn custom<T: Display>(message: T) -> Self {
        Self::new("", message.to_string())
    }

    #[inline(never)]
    fn unknown_variant(choice: &str, known: &'static [&'static str]) -> Self {
        Self::new("", format!("there is no choice \"{choice}\". Use one of {}", known.join(", ")))
    }

    #[inline(never)]
    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self::new(key, format!("the key \"{key}\" is unknown. Use only {}", known.join(", ")))
    }

    #[inline(never)]
    fn missing_field(key: &'static str) -> Self {
        Self::new(key, format!("{key} is missing. Add it"))
    }
}

/// A JSON value that offers each type only the one form that fits it.
pub(super) struct Located(pub Value);

type Found<T> = std::result::Result<T, Misfit>;

impl<'de> Deserializer<'de> for Located {
    type Error = Misfit;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Found<V::Value> {
        self.0.deserialize_any(visitor).map_err(de::Error::custom)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Found<V::Value> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Found<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Found<V::Value> {
        visitor.visit_bool(self.0.as_bool().ok_or_else(|| Misfit::expected("true or false", &self.0))?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Found<V::Value> {
        visitor.visit_f64(self.0.as_f64().ok_or_else(|| Misfit::expected("a finite number", &self.0))?)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Found<V::Value> {
        visitor.visit_u64(self.0.as_u64().ok_or_else(|| Misfit::expected("a whole number, 0 or more", &self.0))?)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Found<V::Value> {
        self.deserialize_u64(visitor)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Found<V::Value> {
        visitor.visit_str(self.0.as_str().ok_or_else(|| Misfit::expected("a string", &self.0))?)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Found<V::Value> {
        self.deserialize_string(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &'static [&'static str], visitor: V) -> Found<V::Value> {
        let choice = self.0.as_str().ok_or_else(|| Misfit::expected("the name of a choice", &self.0))?;
        visitor.visit_enum(choice.into_deserializer())
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Found<V::Value> {
        visitor.visit_seq(&mut Entries::of_list(self.0)?)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Found<V::Value> {
        visitor.visit_map(&mut Entries::of_object(self.0)?)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &'static [&'static str], visitor: V) -> Found<V::Value> {
        self.deserialize_map(visitor)
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 f32 char str bytes byte_buf unit unit_struct newtype_struct tuple tuple_struct
    }
}

/// The steps of a path that are still to be taken, last first, each with its value.
struct Entries(Vec<(String, Value)>);

impl Entries {
    #[inline(never)]
    fn of_list(value: Value) -> Found<Self> {
        let Value::Array(items) = value else { return Err(Misfit::expected("a list", &value)) };
        Ok(Self(items.into_iter().enumerate().rev().map(|(i, item)| (format!("[{i}]"), item)).collect()))
    }

    #[inline(never)]
    fn of_object(value: Value) -> Found<Self> {
        let Value::Object(fields) = value else { return Err(Misfit::expected("one object of named fields", &value)) };
        let mut entries: Vec<(String, Value)> = fields.into_iter().collect();
        entries.reverse();
        Ok(Self(entries))
    }

    #[inline(never)]
    fn take<'de, S: DeserializeSeed<'de>>(&mut self, seed: S) -> Found<S::Value> {
        let (step, value) = self.0.pop().unwrap_or_default();
        seed.deserialize(Located(value)).map_err(|misfit| misfit.under(&step))
    }
}

impl<'de> de::SeqAccess<'de> for Entries {
    type Error = Misfit;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Found<Option<S::Value>> {
        if self.0.is_empty() { Ok(None) } else { self.take(seed).map(Some) }
    }
}

impl<'de> de::MapAccess<'de> for Entries {
    type Error = Misfit;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Found<Option<S::Value>> {
        self.0.last().map(|(key, _)| seed.deserialize(Located(key.as_str().into()))).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Found<S::Value> {
        self.take(seed)
    }
}
