//! A provider's schema as a schema file, as Markdown reference pages, or as JSON Schema.

mod constraints;
mod describe;
mod document;
mod json_schema;
mod links;
pub(super) mod markdown;
mod schema_file;
#[cfg(test)]
mod tests;

pub(crate) use describe::{
    attribute_at, facts, has_path, item_bounds, objects_in, presence_word, status_phrase, type_label, type_phrase,
};

use crate::diagnostic::nearest;
use crate::provider::{ProviderSchema, ProviderSource, SchemaSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// A schema file in HCL's native syntax.
    Hcl,
    /// A schema file in JSON.
    Json,
    Markdown,
    JsonSchema,
}

/// One file of an export.
#[derive(Debug)]
pub(crate) struct Page {
    /// A relative path that stays within its folder.
    pub name: String,
    pub text: String,
}

type Providers = [(ProviderSource, ProviderSchema)];

/// Exports the providers that `set` defines, or only the types in `only`, such as `shop_order` and `data.shop_order`.
/// Markdown gives an index and a page for each type, and every other format one page.
pub(crate) fn export(set: &SchemaSet, format: Format, only: &[String]) -> Result<Vec<Page>, String> {
    if set.providers.is_empty() {
        return Err("only providers can be exported, and the file defines none".to_owned());
    }
    let providers = selected(&set.providers, only)?;
    let page = |name: &str, text| vec![Page { name: name.to_owned(), text }];
    Ok(match format {
        Format::Hcl => page("provider.schema.hcl", schema_file::document(&providers, &set.origin).to_hcl()),
        Format::Json => {
            page("provider.schema.json", format!("{}\n", schema_file::document(&providers, &set.origin).to_json()))
        }
        Format::JsonSchema => page("terraform.schema.json", format!("{}\n", json_schema::document(&providers))),
        Format::Markdown => markdown::pages(&providers),
    })
}

fn selected(providers: &Providers, only: &[String]) -> Result<Vec<(ProviderSource, ProviderSchema)>, String> {
    let mut providers = providers.to_vec();
    if only.is_empty() {
        return Ok(providers);
    }
    let keys = providers.iter().flat_map(|(_, provider)| provider.types.keys());
    let addresses: Vec<_> = keys.map(|(kind, name)| kind.address(name)).collect();
    if let Some(unknown) = only.iter().find(|wanted| !addresses.contains(wanted)) {
        let near = nearest(unknown, addresses.iter().map(String::as_str));
        let hint = near.map(|near| format!("; did you mean `{}`?", near.name)).unwrap_or_default();
        return Err(format!("there is no type `{unknown}` to export{hint}"));
    }
    providers.retain_mut(|(_, provider)| {
        provider.functions.clear();
        provider.types.retain(|(kind, name), _| only.contains(&kind.address(name)));
        !provider.types.is_empty()
    });
    Ok(providers)
}

/// A known value as JSON.
fn to_json(value: &crate::value::Value) -> serde_json::Value {
    use crate::value::Kind;
    match &value.kind {
        Kind::Null(_) | Kind::Unknown(_) => serde_json::Value::Null,
        Kind::Bool(value) => (*value).into(),
        Kind::Number(number) => number.to_i64().map_or_else(|| number.to_f64().into(), Into::into),
        Kind::String(text) => text.as_str().into(),
        Kind::List(_, items) | Kind::Set(_, items) | Kind::Tuple(items) => items.iter().map(to_json).collect(),
        Kind::Map(..) | Kind::Object(_) => value.entries().map(|(name, value)| (name, to_json(value))).collect(),
    }
}

/// A whole number is written without a fraction.
fn number(number: f64) -> serde_json::Value {
    const LARGEST_EXACT: f64 = (1u64 << 53) as f64;
    if number.fract() == 0.0 && number.abs() <= LARGEST_EXACT { (number as i64).into() } else { number.into() }
}
