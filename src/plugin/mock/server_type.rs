//! The mock provider's one resource type, with checks worded as the plugin SDK words them.

use std::sync::LazyLock;

use bytes::Bytes;
use prost::Message;
use regex::Regex;
use rmp::{Marker, decode};

use crate::plugin::messages::{self, Diagnostic};
use crate::plugin::process::Protocol;
use crate::value::{Kind, Number, Type, Value};

const NAME_PATTERN: &str = "^[a-z][a-z0-9-]{0,19}$";
static NAME: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(NAME_PATTERN).ok());
const PAIR_PATTERN: &str = "^[^&=]+=[^&=]+$";
static PAIR: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(PAIR_PATTERN).ok());

fn attribute(name: &str, ty: &str, tail: &impl Message) -> Bytes {
    let head = messages::Attribute {
        name: name.into(),
        ty: ty.into(),
        required: name == "name",
        optional: name != "name",
        computed: name == "id",
        ..Default::default()
    };
    [head.encode_to_vec(), tail.encode_to_vec()].concat().into()
}

pub(super) fn schema(protocol: Protocol) -> messages::SchemaReply {
    let texts = |names: &[&str]| Vec::from_iter(names.iter().map(|name| attribute(name, r#""string""#, &())));
    let mut attributes = texts(&["id", "name", "protocol", "address", "note", "image", "snapshot", "owner", "zone"]);
    attributes.extend(texts(&["query"]));
    attributes.extend(["port", "weight"].map(|name| attribute(name, r#""number""#, &())));
    attributes.push(attribute("aliases", r#"["list","string"]"#, &()));
    if protocol == Protocol::V5 {
        let tail = messages::AttributeTail5 { write_only: true, ..Default::default() };
        attributes.push(attribute("password", r#""string""#, &tail));
    } else {
        let tail = messages::AttributeTail6 { write_only: true, ..Default::default() };
        attributes.push(attribute("password", r#""string""#, &tail));
        let nested = Some(messages::Object { attributes: texts(&["cpu"]), nesting: 1 });
        attributes.push(attribute("limits", "", &messages::AttributeTail6 { nested, ..Default::default() }));
    }
    let disk = messages::Block { attributes: texts(&["device", "kind", "label"]), ..Default::default() };
    let blocks = vec![messages::NestedBlock { name: "disk".into(), block: Some(disk), nesting: 3, min: 0, max: 0 }];
    let server = messages::Schema { block: Some(messages::Block { attributes, blocks, ..Default::default() }) };
    messages::SchemaReply { resources: [("mock_server".into(), server)].into(), ..Default::default() }
}

/// `None` where the provider panics: on an empty `zone`.
pub(super) fn validate(mut msgpack: &[u8]) -> Option<Vec<Diagnostic>> {
    let config = read(&mut msgpack)?;
    let is_set = |name: &str| config.get(name).is_some_and(|value| !value.is_null());
    let mut found = Vec::new();
    for (name, value) in config.entries() {
        if name == "zone" && value.as_str() == Some("") {
            return None;
        }
        let messages = match relation(name, is_set) {
            Some(message) => vec![message],
            None if value.is_wholly_known() => check(name, value),
            None => Vec::new(),
        };
        found.extend(messages.into_iter().map(|message| Diagnostic {
            severity: if name == "note" { messages::SEVERITY_WARNING } else { 1 },
            summary: message.into(),
            detail: Vec::new(),
            path: Some(messages::Path {
                steps: vec![messages::Step { name: Some(name.into()), ..Default::default() }],
            }),
        }));
    }
    Some(found)
}

fn relation(name: &str, is_set: impl Fn(&str) -> bool) -> Option<String> {
    Some(match name {
        "id" if is_set(name) => "Invalid or unknown key".into(),
        "name" if !is_set(name) => r#"The argument "name" is required, but no definition was found."#.into(),
        "image" if is_set(name) && is_set("snapshot") => r#""image": conflicts with snapshot"#.into(),
        "password" if is_set(name) && !is_set("owner") => {
            r#""password": all of `owner,password` must be specified"#.into()
        }
        _ => return None,
    })
}

fn check(key: &str, value: &Value) -> Vec<String> {
    if let Some(items) = value.as_slice() {
        if key == "aliases" && items.len() > 3 {
            return vec![format!(
                "Attribute aliases supports 3 item maximum, but config has {} declared.",
                items.len()
            )];
        }
        let members = items.iter().enumerate().flat_map(|(at, item)| item.entries().map(move |entry| (at, entry)));
        return members.flat_map(|(at, (name, member))| check(&format!("{key}.{at}.{name}"), member)).collect();
    }
    let last = key.rsplit('.').next().unwrap_or(key);
    let Some(text) = value.as_str() else {
        return match (last, value.as_f64()) {
            ("port", Some(port)) if port.fract() != 0.0 => {
                vec![format!("Attribute must be a whole number, got {port}")]
            }
            ("port", Some(port)) if port != -1.0 && !(1.0..=65535.0).contains(&port) => vec![
                format!("expected {key} to be in the range (1 - 65535), got {port}"),
                format!("expected {key} to be one of [-1], got {port}"),
            ],
            _ => Vec::new(),
        };
    };
    match last {
        "name" if !NAME.as_ref().is_some_and(|pattern| pattern.is_match(text)) => {
            vec![format!("expected value of {key} to match regular expression {NAME_PATTERN:?}, got {text}")]
        }
        "protocol" if !["HTTP", "HTTPS", "TCP"].contains(&text) => {
            vec![format!(r#"expected {key} to be one of ["HTTP" "HTTPS" "TCP"], got {text}"#)]
        }
        "kind" if !["ssd", "hdd"].contains(&text.to_lowercase().as_str()) => {
            vec![format!(r#"expected {key} to be one of ["ssd" "hdd"], got {text}"#)]
        }
        "device" => vec!["Value for unconfigurable attribute".into()],
        "label" if text.len() > 12 => vec!["a label has no more than 12 characters".into()],
        "address" if text != "any" && text.parse::<ipnet::IpNet>().is_err() => {
            vec![format!("{key:?} must be a CIDR block or any, got {text}")]
        }
        "query" if !text.split('&').all(|pair| PAIR.as_ref().is_some_and(|pattern| pattern.is_match(pair))) => {
            vec![format!("each pair of the query must match {PAIR_PATTERN:?}")]
        }
        "note" if text.len() > 40 => vec!["long notes are cut".into()],
        _ => Vec::new(),
    }
}

fn read(input: &mut &[u8]) -> Option<Value> {
    Some(match Marker::from_u8(*input.first()?) {
        Marker::Null => decode::read_nil(input).ok().map(|()| Value::NULL)?,
        Marker::True | Marker::False => decode::read_bool(input).ok()?.into(),
        Marker::FixExt1 => decode::read_fixext1(input).ok().map(|_| Value::unknown(Type::Dynamic))?,
        Marker::FixStr(_) | Marker::Str8 | Marker::Str16 | Marker::Str32 => read_text(input)?.into(),
        Marker::FixArray(_) | Marker::Array16 | Marker::Array32 => {
            Value::tuple((0..decode::read_array_len(input).ok()?).map(|_| read(input)).collect::<Option<Vec<_>>>()?)
        }
        Marker::FixMap(_) | Marker::Map16 | Marker::Map32 => {
            let entries = (0..decode::read_map_len(input).ok()?).map(|_| read_member(input));
            Value::object(entries.collect::<Option<Vec<_>>>()?)
        }
        _ => decode::read_int::<i64, _>(input).ok()?.into(),
    })
}

/// Fractions travel as text.
fn read_member<'a>(input: &mut &'a [u8]) -> Option<(&'a str, Value)> {
    let (name, value) = (read_text(input)?, read(input)?);
    let number = value.as_str().filter(|_| ["port", "weight"].contains(&name)).and_then(Number::parse);
    Some((name, number.map_or(value, |number| Kind::Number(number).into())))
}

fn read_text<'a>(input: &mut &'a [u8]) -> Option<&'a str> {
    let length = decode::read_str_len(input).ok()? as usize;
    str::from_utf8(input.split_off(..length)?).ok()
}
