//! What a provider's history says about a finding, and the warning rule.

use std::collections::hash_map::Entry;
use std::mem::discriminant;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::choice::{Choice, Doubt, Wanted};
use super::{Provider, Release, TypeKind, Version};
use crate::diagnostic::{Diagnostic, Findings, PathStep, Related};
use crate::schema::{Attribute, Node, Schema, Shape, codes};

/// Ends the note of each finding that the warning rule softened.
const REMEDY: &str = "`terravet provider add` can make yours known";

/// How many of a folded warning's other places are shown.
const PLACES_SHOWN: usize = 3;

impl Provider {
    /// Adds what the history knows to a finding about a type, and makes it a warning where the warning rule says so.
    ///
    /// The finding is one of the validator's, or says that the type, or the attribute at its `path`, does not exist.
    pub fn qualify(&self, kind: TypeKind, name: &str, finding: &mut Diagnostic) {
        let choice = &*self.0;
        if choice.release.version().is_none() {
            return;
        }
        let path = finding.path.clone();
        let path = path.steps();
        let schema = choice.release.schema(kind, name);
        let type_address = kind.address(name);
        let missing = match schema.as_deref().map(|schema| locate(schema, path)) {
            None => Some((&path[..0], name.to_owned())),
            Some(Err(depth)) => Some((&path[..=depth], step_name(&path[depth]).unwrap_or_default().to_owned())),
            Some(Ok(_)) => None,
        };
        if let Some((path, subject)) = missing {
            let has = |release: &Release| release.bare_schema(kind, name).is_some_and(|it| locate(&it, path).is_ok());
            return choice.qualify_missing(&type_address, &subject, &has, finding);
        }

        let differs = |here: &Option<Arc<Schema>>, there: Option<Arc<Schema>>| match (here, &there) {
            (Some(here), Some(there)) => !is_same_along(here, there, path),
            _ => false,
        };
        let is_explicable = match &choice.doubt {
            None => false,
            Some(Doubt::GapBefore(next)) => differs(&schema, next.schema(kind, name)),
            Some(Doubt::Unknown(version)) => !is_settled(&choice.release, version, (kind, name), finding),
            Some(Doubt::StandIn(_)) => true,
        };
        if is_explicable {
            choice.soften(&type_address, finding);
        } else if !matches!(choice.wanted, Wanted::Locked(_)) {
            let bare = choice.release.bare_schema(kind, name);
            let mut others = choice.release.earlier().chain(choice.release.later());
            let is_from_rule = [codes::INVALID_VALUE, codes::CONFLICT, codes::MISSING_RELATED].contains(&finding.code);
            if is_from_rule || others.any(|other| differs(&bare, other.bare_schema(kind, name))) {
                choice.name_version(finding);
            }
        }
    }

    /// The same for a finding that a function does not exist.
    pub fn qualify_function(&self, name: &str, finding: &mut Diagnostic) {
        if self.0.release.version().is_some() {
            self.0.qualify_missing(name, name, &|release| release.function(name).is_some(), finding);
        }
    }
}

impl Choice {
    /// For a finding that `subject`, a name in `owner` or `owner` itself, does not exist.
    fn qualify_missing(&self, owner: &str, subject: &str, has: &dyn Fn(&Release) -> bool, finding: &mut Diagnostic) {
        let is_explicable = match &self.doubt {
            Some(Doubt::GapBefore(next)) => has(next),
            doubt => doubt.is_some(),
        };
        let change = if let Some(first) = self.release.later().find(has) {
            // The name is right, so a similar one is no help.
            finding.help = None;
            Some(arrival(subject, &first))
        } else {
            // That a stand-in lost a name says nothing of the provider itself.
            let is_stand_in = matches!(self.doubt, Some(Doubt::StandIn(_)));
            self.release.earlier().filter(|_| !is_stand_in).find(has).and_then(|last| removal(subject, &last))
        };
        match change {
            Some(change) => {
                finding.fix.clear();
                finding.notes.push(if is_explicable { change } else { format!("{change}; {}", self.in_use()) });
            }
            None if !is_explicable => self.name_version(finding),
            None => {}
        }
        if is_explicable {
            self.soften(owner, finding);
        }
    }

    /// Where the version in use comes from.
    fn in_use(&self) -> String {
        match &self.wanted {
            Wanted::Locked(version) => format!("your lock file has {version}"),
            Wanted::Requested(version) => format!("--provider-version asks for {version}"),
            Wanted::Admitted(all) if all.is_empty() => {
                format!("checked against {}, the newest known version", self.release.label())
            }
            Wanted::Admitted(all) => {
                let which = if matches!(self.doubt, Some(Doubt::Unknown(_))) {
                    "nearest known version to"
                } else {
                    "newest known version within"
                };
                format!("checked against {}, the {which} `{all}`", self.release.label())
            }
        }
    }

    fn name_version(&self, finding: &mut Diagnostic) {
        match &self.wanted {
            Wanted::Locked(_) => {}
            Wanted::Requested(_) => {
                finding.notes.push(format!("checked against {} for --provider-version", self.release.label()));
            }
            Wanted::Admitted(_) => finding.notes.push(self.in_use()),
        }
    }

    fn soften(&self, owner: &str, finding: &mut Diagnostic) {
        let reason = match (&self.doubt, &self.wanted) {
            (Some(Doubt::StandIn(source)), Wanted::Locked(version) | Wanted::Requested(version)) => {
                format!("there is no schema for {source} {version}")
            }
            (Some(Doubt::StandIn(source)), _) => format!("there is no schema for {source}"),
            (Some(Doubt::GapBefore(next)), Wanted::Admitted(all)) => {
                format!("`{all}` admits unknown versions before {}, which differs here", next.label())
            }
            (_, Wanted::Admitted(all)) => format!("`{all}` admits no known version"),
            _ => format!("{}, which is not known", self.in_use()),
        };
        finding.soften(format!("{owner} was checked against {}, but {reason}; {REMEDY}", self.release.label()));
    }
}

fn arrival(subject: &str, first: &Release) -> String {
    let before_gap = first.earlier().next().filter(|before| before.gap_after().is_some());
    match before_gap.as_ref().and_then(Release::version) {
        Some(before) => format!("`{subject}` came after {before}, and {} has it", first.label()),
        None => format!("`{subject}` needs {} or later", first.label()),
    }
}

fn removal(subject: &str, last: &Release) -> Option<String> {
    let next = last.later().next()?;
    let (name, before, after) = (&last.source().name, last.version()?, next.version()?);
    Some(match last.gap_after() {
        Some(_) => format!("`{subject}` was removed after {name} {before}, and by {after}"),
        None if after.first_of_minor() > *before => {
            format!("`{subject}` was removed in {name} {}", after.first_of_minor())
        }
        None => format!("`{subject}` was removed in {name} {after}"),
    })
}

/// Whether the finding is about a value's type, and the known releases on both sides of `version` agree on that type.
fn is_settled(release: &Release, version: &Version, (kind, name): (TypeKind, &str), finding: &Diagnostic) -> bool {
    let other_side = if release.version() < Some(version) { release.later().next() } else { release.earlier().next() };
    let schemas = other_side.and_then(|other| other.bare_schema(kind, name)).zip(release.bare_schema(kind, name));
    [codes::SINGLE_VALUE, codes::WRONG_TYPE].contains(&finding.code)
        && schemas.is_some_and(|(there, here)| {
            let path = finding.path.steps();
            // A learned rule, such as that a number is whole, can give these codes too, and may differ.
            release.schema(kind, name).is_some_and(|joined| has_same_shapes(&joined, &here, path))
                && is_same_along(&here, &there, path)
        })
}

fn step_name(step: &PathStep) -> Option<&str> {
    match step {
        PathStep::Attribute(name) | PathStep::Key(name) => Some(name),
        PathStep::Index(_) => None,
    }
}

/// The attributes that `path` passes, or the position of the step that names none.
fn locate<'a>(schema: &'a Schema, path: &[PathStep]) -> Result<Vec<&'a Attribute>, usize> {
    let mut passed: Vec<&Attribute> = Vec::new();
    let mut shape: Option<&'a Shape> = None;
    for (depth, step) in path.iter().enumerate() {
        // A block that became a list of blocks, or the reverse, keeps its names.
        while let (Some(Shape::List(element, _) | Shape::Set(element, _)), Some(_)) = (shape, step_name(step)) {
            shape = Some(&element.shape);
        }
        let map = match shape {
            None => &*schema.root,
            Some(Shape::Object(map)) => map,
            Some(other) => match other.element() {
                Some(element) => {
                    shape = Some(&element.shape);
                    continue;
                }
                None => break,
            },
        };
        if let Some(name) = step_name(step) {
            shape = Some(&passed.push_mut(map.get(name).ok_or(depth)?).node.shape);
        }
    }
    Ok(passed)
}

/// Whether two schemas say the same about the attribute at the end of `path`, what its objects hold aside.
fn is_same_along(a: &Schema, b: &Schema, path: &[PathStep]) -> bool {
    let (Ok(passed_a), Ok(passed_b)) = (locate(a, path), locate(b, path)) else { return false };
    match (passed_a.last(), passed_b.last()) {
        (Some(a), Some(b)) => {
            (&a.presence, a.form, &a.status, a.write_only, &a.relations)
                == (&b.presence, b.form, &b.status, b.write_only, &b.relations)
                && passed_a.len() == passed_b.len()
                && is_same_outline(&a.node, &b.node)
        }
        _ => a.status == b.status && a.root.relations == b.root.relations,
    }
}

fn has_same_shapes(a: &Schema, b: &Schema, path: &[PathStep]) -> bool {
    let innermost = |schema| {
        let outer = &locate(schema, path).ok()?.pop()?.node.shape;
        std::iter::successors(Some(outer), |shape| Some(&shape.element()?.shape)).last().map(discriminant)
    };
    innermost(a) == innermost(b)
}

fn is_same_outline(a: &Node, b: &Node) -> bool {
    a.rules == b.rules
        && match (&a.shape, &b.shape) {
            (Shape::List(a, count_a), Shape::List(b, count_b)) | (Shape::Set(a, count_a), Shape::Set(b, count_b)) => {
                count_a == count_b && is_same_outline(a, b)
            }
            (Shape::Map(a), Shape::Map(b)) => is_same_outline(a, b),
            (Shape::Object(a), Shape::Object(b)) => a.relations == b.relations,
            (a, b) => a == b,
        }
}

/// Folds the warnings that the warning rule made, and that have one cause, into the first of them.
pub(crate) fn fold_repeats(findings: &mut Findings) {
    let is_softened = |finding: &Diagnostic| finding.notes.iter().any(|note| note.ends_with(REMEDY));
    if !findings.diagnostics.iter().any(is_softened) {
        return;
    }
    let mut kept: Vec<Diagnostic> = Vec::new();
    let mut groups = FxHashMap::default();
    for finding in std::mem::take(&mut findings.diagnostics) {
        if !is_softened(&finding) {
            kept.push(finding);
            continue;
        }
        let names: Vec<_> = finding.path.steps().iter().filter_map(step_name).map(str::to_owned).collect();
        // Two values that break one rule are two mistakes.
        let value = (finding.code == codes::INVALID_VALUE).then(|| finding.message.clone());
        match groups.entry((finding.code, names, value, finding.notes.clone())) {
            Entry::Vacant(group) => {
                group.insert((kept.len(), FxHashSet::from_iter([finding.span])));
                kept.push(finding);
            }
            Entry::Occupied(mut group) => {
                let (first, places) = group.get_mut();
                if places.insert(finding.span)
                    && places.len() <= 1 + PLACES_SHOWN
                    && let Some(span) = finding.span
                {
                    kept[*first].related.push(Related { span, label: "also here".to_owned() });
                }
            }
        }
    }
    for (first, places) in groups.into_values().filter(|(_, places)| places.len() > 1 + PLACES_SHOWN) {
        kept[first].notes.push(format!("it occurs in {} places", places.len()));
    }
    findings.diagnostics = kept;
}
