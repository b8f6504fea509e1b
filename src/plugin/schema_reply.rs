//! From a provider's schema reply to the core's model.

use std::sync::Arc;

use bytes::Bytes;
use prost::Message;
use smol_str::SmolStr;

use super::error::Fault;
use super::messages;
use super::process::Protocol;
use crate::provider::import::{self, Nesting};
use crate::provider::{ProviderSchema, TypeKind};
use crate::schema::{Attribute, FunctionParameter, FunctionSignature, Schema, SchemaMap, Status};
use crate::value::Type;

/// Nested attributes are decoded one level at a time, out of reach of prost's own limit.
const MAX_NESTING: usize = 100;

pub(super) fn decode(reply: Bytes, protocol: Protocol) -> Result<ProviderSchema, Fault> {
    let reply = messages::SchemaReply::decode(reply)?;
    if let Some(error) = reply.diagnostics.iter().find(|found| found.severity != messages::SEVERITY_WARNING) {
        return Err(Fault::NoSchema(format!("{:?}", String::from_utf8_lossy(&error.summary))));
    }
    let actions = reply.actions.into_iter().map(|(name, action)| (name, action.schema.unwrap_or_default()));
    let kinds = [
        (TypeKind::Provider, [(String::new(), reply.provider.unwrap_or_default())].into()),
        (TypeKind::Resource, reply.resources),
        (TypeKind::Data, reply.data_sources),
        (TypeKind::Ephemeral, reply.ephemeral_resources),
        (TypeKind::List, reply.list_resources),
        (TypeKind::Action, actions.collect()),
    ];
    let mut provider = ProviderSchema::default();
    for (kind, types) in kinds {
        for (name, schema) in types {
            provider.types.insert((kind, name), Arc::new(root(schema.block.unwrap_or_default(), protocol)?));
        }
    }
    for (name, function) in reply.functions {
        provider.functions.insert(name, Arc::new(signature(&function)?));
    }
    Ok(provider)
}

fn root(block: messages::Block, protocol: Protocol) -> Result<Schema, Fault> {
    Ok(Schema {
        root: body(&block, protocol)?,
        status: status(block.deprecated, &block.deprecation_message),
        description: some_text(&block.description),
        ..Schema::default()
    })
}

fn body(block: &messages::Block, protocol: Protocol) -> Result<Arc<SchemaMap>, Fault> {
    let mut members = attributes(&block.attributes, protocol, 0)?;
    let empty = messages::Block::default();
    for nested in &block.blocks {
        let inner = nested.block.as_ref().unwrap_or(&empty);
        let count = |count: i64| u32::try_from(count).unwrap_or(0);
        let attribute = Attribute {
            status: status(inner.deprecated, &inner.deprecation_message),
            description: some_text(&inner.description),
            ..import::block(nesting(nested.nesting)?, body(inner, protocol)?, count(nested.min), count(nested.max))
        };
        members.push((nested.name.as_str().into(), attribute));
    }
    Ok(import::map(members))
}

fn attributes(encoded: &[Bytes], protocol: Protocol, depth: usize) -> Result<Vec<(SmolStr, Attribute)>, Fault> {
    if depth > MAX_NESTING {
        return Err(Fault::Malformed(format!("its attributes nest more than {MAX_NESTING} deep")));
    }
    encoded.iter().map(|bytes| attribute(bytes, protocol, depth)).collect()
}

fn attribute(bytes: &Bytes, protocol: Protocol, depth: usize) -> Result<(SmolStr, Attribute), Fault> {
    let head = messages::Attribute::decode(bytes.clone())?;
    let tail = match protocol {
        Protocol::V5 => {
            let messages::AttributeTail5 { write_only, deprecation_message } = Message::decode(bytes.clone())?;
            messages::AttributeTail6 { nested: None, write_only, deprecation_message }
        }
        Protocol::V6 => Message::decode(bytes.clone())?,
    };
    let presence = import::presence(head.required, head.optional, head.computed);
    let plain = match tail.nested {
        Some(object) => {
            let members = import::map(attributes(&object.attributes, protocol, depth + 1)?);
            import::nested(nesting(object.nesting)?, members, presence)
        }
        None => import::attribute(&parse_type(&head.ty)?, presence),
    };
    let attribute = Attribute {
        sensitive: head.sensitive,
        write_only: tail.write_only,
        status: status(head.deprecated, &tail.deprecation_message),
        description: some_text(&head.description),
        ..plain
    };
    Ok((head.name.into(), attribute))
}

fn signature(function: &messages::Function) -> Result<FunctionSignature, Fault> {
    let parameter = |parameter: &messages::Parameter| {
        let name = parameter.name.as_str().into();
        Ok::<_, Fault>(FunctionParameter { name, ty: parse_type(&parameter.ty)?, allows_null: parameter.allows_null })
    };
    Ok(FunctionSignature {
        parameters: function.parameters.iter().map(parameter).collect::<Result<_, _>>()?,
        variadic: function.variadic.as_ref().map(parameter).transpose()?,
        result: function.result.as_ref().map_or(Ok(Type::Dynamic), |result| parse_type(&result.ty))?,
    })
}

fn parse_type(json: &[u8]) -> Result<Type, Fault> {
    let ty = serde_json::from_slice(json).ok().and_then(|json| import::parse_type(&json));
    ty.ok_or_else(|| Fault::Malformed(format!("{:?} is not a type", String::from_utf8_lossy(json))))
}

fn nesting(mode: i32) -> Result<Nesting, Fault> {
    Ok(match mode {
        1 => Nesting::Single,
        2 => Nesting::List,
        3 => Nesting::Set,
        4 => Nesting::Map,
        5 => Nesting::Group,
        _ => return Err(Fault::Malformed(format!("{mode} is not a nesting mode"))),
    })
}

fn status(is_deprecated: bool, message: &str) -> Status {
    if is_deprecated { Status::Deprecated(some_text(message)) } else { Status::Supported }
}

fn some_text(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.to_owned())
}
