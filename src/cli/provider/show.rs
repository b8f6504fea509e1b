//! `terravet provider show`.

use std::path::Path;

use anyhow::{Context, anyhow, bail};

use super::table;
use crate::authoring::export::{
    self, attribute_at, facts, has_path, objects_in, presence_word, status_phrase, type_label,
};
use crate::cli::{CatalogArgs, Console};
use crate::diagnostic::nearest;
use crate::provider::{Catalog, ProviderSchema, ProviderSource, Release, SchemaSet, TypeKind};
use crate::report::printable;
use crate::rules::Rules;
use crate::schema::{Attribute, Presence, Schema, SchemaMap};
use crate::source::Sources;

#[derive(clap::Args)]
pub(super) struct Args {
    /// TYPE, data.TYPE, ephemeral.TYPE or provider.NAME. Add .BLOCK for one of its blocks, and @VERSION for a version
    #[arg(value_name = "TYPE")]
    address: String,
    /// The provider's name or source, where several have the type
    #[arg(long)]
    provider: Option<String>,
    /// How many levels of blocks to show
    #[arg(long, default_value_t = 3, value_name = "N")]
    depth: u8,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    catalog: CatalogArgs,
}

#[derive(clap::Args)]
pub(super) struct FormatArgs {
    /// How to print it
    #[arg(long, value_parser = ["text", "json"], default_value = "text")]
    format: String,
    /// The same as `--format json`
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

impl FormatArgs {
    pub fn is_json(&self) -> bool {
        self.json || self.format == "json"
    }
}

/// What the user asked to see.
struct Subject<'a> {
    kind: TypeKind,
    name: &'a str,
    path: Vec<&'a str>,
    release: Release,
}

pub(super) fn run(args: &Args, console: &Console) -> anyhow::Result<()> {
    let catalog = args.catalog.build(&Sources::new(), Path::new("."))?;
    let subject = find(&catalog, &args.address, args.provider.as_deref())?;
    let Subject { kind, name, release, .. } = &subject;
    let schema = release.schema(*kind, name).ok_or_else(|| {
        let has = |other: &Release| other.bare_schema(*kind, name).is_some();
        let other = release.later().find(has).or_else(|| release.earlier().find(has));
        let hint = other.and_then(|other| Some(format!("; try {}@{}", kind.address(name), other.version()?)));
        anyhow!(catalog.failure().unwrap_or(format!(
            "{} has no {}{}",
            release.label(),
            kind.address(name),
            hint.unwrap_or_default()
        )))
    })?;
    if args.format.is_json() {
        let provider =
            ProviderSchema { types: [((*kind, (*name).to_owned()), schema)].into(), ..ProviderSchema::default() };
        let set = SchemaSet::of_providers(vec![(release.source().clone(), provider)]);
        let pages = export::export(&set, export::Format::Json, &[]).map_err(anyhow::Error::msg)?;
        return pages.iter().try_for_each(|page| console.print(&page.text));
    }
    console.print(&(subject.describe(&schema, args.depth)? + &subject.cloud_rules()))
}

fn find<'a>(catalog: &Catalog, text: &'a str, provider: Option<&'a str>) -> anyhow::Result<Subject<'a>> {
    let (address, version) = text.split_at(text.find('@').unwrap_or(text.len()));
    let mut steps = address.split('.').peekable();
    let stated = TypeKind::ALL.into_iter().find(|kind| steps.next_if_eq(&kind.keyword()).is_some());
    let name = steps.next().context("name a type, such as TYPE, data.TYPE or provider.NAME")?;
    let kinds = stated.map_or(TypeKind::ALL[1..].to_vec(), |kind| vec![kind]);
    let owners = |kind| Some((kind, catalog.sources_of_type(kind, name))).filter(|(_, sources)| !sources.is_empty());
    let (kind, name, provider) = match (kinds.iter().copied().find_map(owners), provider) {
        _ if stated == Some(TypeKind::Provider) => (TypeKind::Provider, "", provider.unwrap_or(name).to_owned()),
        (Some((kind, _)), Some(provider)) => (kind, name, provider.to_owned()),
        (Some((kind, sources)), None) => {
            let is_variant = |source: &&ProviderSource| source.sibling().is_some_and(|main| sources.contains(&main));
            match Vec::from_iter(sources.iter().filter(|source| !is_variant(source)))[..] {
                [only] => (kind, name, only.to_string()),
                _ => bail!("both {} and {} have {name}; choose with --provider", sources[0], sources[1]),
            }
        }
        (None, _) => {
            let names = catalog.all_type_names(kinds[0]);
            let hint = match nearest(name, names.iter().map(String::as_str)) {
                _ if catalog.release(name).is_ok() => {
                    format!("; for the provider, see `provider show provider.{name}` and `provider list {name}`")
                }
                Some(near) => format!("; did you mean `{}`?", near.name),
                None => String::new(),
            };
            bail!(catalog.failure().unwrap_or(format!("no known provider has the type `{name}`{hint}")));
        }
    };
    Ok(Subject { kind, name, path: steps.collect(), release: catalog.release(&(provider + version))? })
}

impl Subject<'_> {
    fn describe(&self, schema: &Schema, depth: u8) -> anyhow::Result<String> {
        let version = self.release.version().map(|version| format!(" {version}")).unwrap_or_default();
        let title = [self.kind.keyword(), self.name].join(" ");
        let mut heading = vec![format!("{} of {}{version}", title.trim_end(), self.release.source())];
        heading
            .extend(self.since(&[]).into_iter().chain(status_phrase(&schema.status)).chain(schema.description.clone()));
        heading.extend(schema.root.relations.iter().map(|relation| relation.check.to_string()));

        let mut rows = Vec::new();
        match self.path.split_last() {
            None => self.members(schema, &schema.root, &mut Vec::new(), depth, &mut rows),
            Some((last, _)) => {
                let found = attribute_at(schema, &self.path);
                let attribute =
                    found.with_context(|| format!("{} has no `{}`", title.trim_end(), self.path.join(".")))?;
                self.attribute(schema, (last, attribute), &mut self.path.clone(), depth, &mut rows);
            }
        }
        Ok(heading.iter().map(|line| printable(line) + "\n").collect::<String>() + "\n" + &table(&rows))
    }

    fn cloud_rules(&self) -> String {
        let rules = Rules::bundled().of_type(&self.address());
        if rules.is_empty() || !self.path.is_empty() {
            return String::new();
        }
        let lines = rules.iter().map(|rule| format!("  {}: {}\n", rule.name.name, printable(&rule.summary())));
        format!("\nCloud rules, which `terravet check` runs:\n{}", String::from_iter(lines))
    }

    fn members<'s>(
        &self,
        schema: &Schema,
        map: &'s SchemaMap,
        path: &mut Vec<&'s str>,
        depth: u8,
        rows: &mut Vec<[String; 4]>,
    ) {
        let mut attributes: Vec<_> = map.attributes.iter().collect();
        attributes.sort_by_key(|(_, it)| {
            (it.presence == Presence::Computed, it.is_block(), it.presence != Presence::Required)
        });
        for (name, attribute) in attributes {
            path.push(name);
            self.attribute(schema, (name, attribute), path, depth, rows);
            path.pop();
        }
    }

    fn attribute<'s>(
        &self,
        schema: &Schema,
        (name, attribute): (&str, &'s Attribute),
        path: &mut Vec<&'s str>,
        depth: u8,
        rows: &mut Vec<[String; 4]>,
    ) {
        let inner = objects_in(&attribute.node).filter(|map| !map.attributes.is_empty());
        let mut notes = facts(attribute);
        notes.extend(self.since(path).filter(|since| Some(since) != self.since(&path[..path.len() - 1]).as_ref()));
        if inner.is_some() && depth <= 1 {
            notes.push(format!("more: provider show {}.{}", self.address(), path.join(".")));
        }
        let indent = "  ".repeat(path.len() - self.path.len().max(1));
        rows.push([
            indent + name,
            type_label(attribute, schema),
            presence_word(&attribute.presence).to_owned(),
            notes.join("; "),
        ]);
        if let Some(map) = inner.filter(|_| depth > 1) {
            self.members(schema, map, path, depth - 1, rows);
        }
    }

    fn address(&self) -> String {
        let name = if self.kind == TypeKind::Provider { &self.release.source().name } else { self.name };
        if self.kind == TypeKind::Resource { name.to_owned() } else { format!("{}.{name}", self.kind.keyword()) }
    }

    /// The first of the known versions that have had what is at `path` without a break. `None` if all have.
    fn since(&self, path: &[&str]) -> Option<String> {
        let first = self.release.first_with(self.kind, self.name, |schema| has_path(schema, path))?;
        Some(format!("since {}", first.version()?))
    }
}
