//! Configurations in the wire format.

use rmp::encode::{self, ByteBuf};

use crate::provider::import::type_json;
use crate::schema::{Attribute, Form, SchemaMap, Shape};
use crate::value::{Kind, Number, Value, convert};

/// Writes to memory, which cannot fail.
#[derive(Default)]
pub(super) struct Writer(ByteBuf);

impl Writer {
    pub fn finish(self) -> Vec<u8> {
        self.0.into_vec()
    }

    pub fn raw(&mut self, bytes: &[u8]) {
        self.0.as_mut_vec().extend_from_slice(bytes);
    }

    pub fn null(&mut self) {
        let _ = encode::write_nil(&mut self.0);
    }

    pub fn unknown(&mut self) {
        self.raw(&[0xd4, 0, 0]);
    }

    pub fn bool(&mut self, value: bool) {
        let _ = encode::write_bool(&mut self.0, value);
    }

    pub fn text(&mut self, text: &str) {
        let _ = encode::write_str(&mut self.0, text);
    }

    pub fn number(&mut self, number: &Number) {
        match number.to_i64() {
            Some(whole) => drop(encode::write_sint(&mut self.0, whole)),
            None if number.is_infinite() => drop(encode::write_f64(&mut self.0, number.to_f64())),
            None => self.text(&number.to_string()),
        }
    }

    pub fn array(&mut self, length: usize) {
        let _ = encode::write_array_len(&mut self.0, length as u32);
    }

    pub fn map(&mut self, length: usize) {
        let _ = encode::write_map_len(&mut self.0, length as u32);
    }

    /// What stands for an argument or a block that the configuration leaves out.
    pub fn absent(&mut self, attribute: &Attribute) {
        match (attribute.form, &attribute.node.shape) {
            (Form::Block, Shape::List(..) | Shape::Set(..)) => self.array(0),
            (Form::Block, Shape::Map(_)) => self.map(0),
            (Form::GroupBlock, Shape::Object(map)) => {
                self.map(map.attributes.len());
                for (name, member) in &map.attributes {
                    self.text(name);
                    self.absent(member);
                }
            }
            _ => self.null(),
        }
    }

    /// An object with every member of `map`. The error says what does not fit.
    pub fn body(&mut self, map: &SchemaMap, value: &Value) -> Result<(), String> {
        let fields = value.as_fields().ok_or("an object is required")?;
        if let Some((name, _)) = fields.iter().find(|(name, _)| map.get(name).is_none()) {
            return Err(format!("the schema has no {name:?}"));
        }
        self.map(map.attributes.len());
        for (name, attribute) in &map.attributes {
            self.text(name);
            match fields.get(name).filter(|member| !member.is_null()) {
                Some(member) => self.value(&attribute.node.shape, member).map_err(|why| format!("{name}: {why}"))?,
                None => self.absent(attribute),
            }
        }
        Ok(())
    }

    fn value(&mut self, shape: &Shape, value: &Value) -> Result<(), String> {
        match (shape, &value.kind) {
            (_, Kind::Null(_)) => self.null(),
            (_, Kind::Unknown(_)) => self.unknown(),
            (Shape::Object(map), _) => self.body(map, value)?,
            (Shape::List(element, _) | Shape::Set(element, _), _) if shape.body().is_some() => {
                let items = value.as_slice().ok_or("a list is required")?;
                self.array(items.len());
                items.iter().try_for_each(|item| self.value(&element.shape, item))?;
            }
            (Shape::Map(element), _) => {
                self.map(value.as_fields().ok_or("a map is required")?.len());
                for (key, member) in value.entries() {
                    self.text(key);
                    self.value(&element.shape, member)?;
                }
            }
            (Shape::Dynamic, _) => {
                self.array(2);
                let _ = encode::write_bin(&mut self.0, type_json(&value.ty()).to_string().as_bytes());
                self.plain(value);
            }
            _ => self.plain(&convert(value, &shape.value_type()).map_err(|error| error.to_string())?),
        }
        Ok(())
    }

    /// A value that has the type that the reader expects.
    pub fn plain(&mut self, value: &Value) {
        match &value.kind {
            Kind::Null(_) => self.null(),
            Kind::Unknown(_) => self.unknown(),
            Kind::Bool(value) => self.bool(*value),
            Kind::Number(number) => self.number(number),
            Kind::String(text) => self.text(text),
            Kind::List(_, items) | Kind::Set(_, items) | Kind::Tuple(items) => {
                self.array(items.len());
                items.iter().for_each(|item| self.plain(item));
            }
            Kind::Map(_, fields) | Kind::Object(fields) => {
                self.map(fields.len());
                for (name, member) in fields.iter() {
                    self.text(name);
                    self.plain(member);
                }
            }
        }
    }
}
