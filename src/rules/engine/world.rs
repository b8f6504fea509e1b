//! The instances of a deployment, and the ways from one to another.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::reuse::Reuse;
use super::term::{Held, Items, Sort, Term};
use super::text::Automata;
use crate::diagnostic::PathStep;
use crate::eval::Runtime;
use crate::provider::TypeKind;
use crate::rules::language::{Catalogue, Function};
use crate::rules::library::Profile;
use crate::rules::{Deployment, Existence, Rules};
use crate::value::Value;

pub(in crate::rules) struct World<'a> {
    pub deployment: Deployment<'a>,
    pub rules: &'a Rules,
    /// For each instance.
    pub profiles: Vec<Arc<Profile>>,
    pub runtime: Runtime<'a>,
    pub automata: Automata,
    pub reuse: Reuse<'a>,
    /// Set whenever all instances of a type are looked through.
    pub has_searched: Cell<bool>,
    suggestions: Cell<usize>,
    /// What has been looked up in `rules`, which threads share behind a lock.
    functions: RefCell<FxHashMap<SmolStr, Option<Arc<Function>>>>,
    catalogues: RefCell<FxHashMap<SmolStr, Option<Arc<Catalogue>>>>,
    by_type: FxHashMap<SmolStr, Vec<usize>>,
    columns: RefCell<FxHashMap<(SmolStr, SmolStr), Rc<Column>>>,
    referrers: RefCell<FxHashMap<(usize, SmolStr, SmolStr), Items<'a>>>,
}

/// The attribute of an instance that a value is.
#[derive(Clone, PartialEq, Eq)]
pub(in crate::rules) struct Link {
    pub instance: usize,
    pub path: Vec<PathStep>,
}

impl Link {
    /// The attribute's name, unless the value lies deeper than that.
    pub fn attribute(&self) -> Option<&str> {
        if let [PathStep::Attribute(name)] = &self.path[..] { Some(name) } else { None }
    }
}

/// What the instances of one type hold at one path.
#[derive(Default)]
struct Column {
    /// Each instance that is pointed at, with those that point at it.
    by_target: FxHashMap<usize, Vec<usize>>,
    target_types: FxHashSet<SmolStr>,
    /// Each known text that points at nothing, with the instances that hold it.
    by_text: FxHashMap<SmolStr, Vec<usize>>,
    has_unknown: bool,
}

impl<'a> World<'a> {
    pub fn new(rules: &'a Rules, deployment: &Deployment<'a>) -> Self {
        let (mut known, mut by_type) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
        let mut profiles = Vec::with_capacity(deployment.instances.len());
        for (position, instance) in deployment.instances.iter().enumerate() {
            let profile = known.entry(instance.type_key()).or_insert_with_key(|key| rules.profile(key));
            by_type.entry(profile.key.clone()).or_default().push(position);
            profiles.push(Arc::clone(profile));
        }
        let (automata, suggestions, functions, catalogues, columns, referrers) = Default::default();
        let runtime = Runtime::new(deployment.sources, None);
        Self {
            deployment: *deployment,
            rules,
            profiles,
            runtime,
            automata,
            reuse: Reuse::default(),
            has_searched: Cell::new(false),
            suggestions,
            functions,
            catalogues,
            by_type,
            columns,
            referrers,
        }
    }

    pub fn function(&self, name: &SmolStr) -> Option<Arc<Function>> {
        self.functions.borrow_mut().entry(name.clone()).or_insert_with(|| self.rules.function(name)).clone()
    }

    pub fn catalogue(&self, name: &SmolStr) -> Option<Arc<Catalogue>> {
        self.catalogues.borrow_mut().entry(name.clone()).or_insert_with(|| self.rules.catalogue(name)).clone()
    }

    /// A search for a near name reads every candidate, so a flood of findings goes without.
    pub fn may_suggest(&self) -> bool {
        const MAX_SUGGESTIONS: usize = 200;
        self.suggestions.update(|count| count + 1);
        self.suggestions.get() <= MAX_SUGGESTIONS
    }

    pub fn instance(&self, position: usize) -> Term<'a> {
        let instance = &self.deployment.instances[position];
        let schema = instance.schema.as_ref().map(|schema| &*schema.root);
        Term::instance(position, &instance.body, schema, self.profiles[position].defaults.clone())
    }

    pub fn type_key(&self, instance: usize) -> &SmolStr {
        &self.profiles[instance].key
    }

    pub fn existence(&self, instance: usize) -> &'a Existence {
        &self.deployment.instances[instance].existence
    }

    pub fn address(&self, instance: usize) -> &'a str {
        &self.deployment.instances[instance].address
    }

    pub fn is_data_source(&self, instance: usize) -> bool {
        self.deployment.instances[instance].kind == TypeKind::Data
    }

    pub fn is_resource(&self, instance: usize) -> bool {
        self.deployment.instances[instance].kind == TypeKind::Resource
    }

    /// Whose attribute a term is, if it is a reference, or an attribute that only the provider sets.
    pub fn link(&self, term: &Term) -> Option<Link> {
        match term.part() {
            Some(part) if term.as_instance().is_some() || matches!(part.held, Held::Computed) => {
                Some(Link { instance: part.instance, path: part.path().0 })
            }
            _ => self.link_of(term.plain()?),
        }
    }

    pub fn link_of(&self, value: &Value) -> Option<Link> {
        let target = self.deployment.lineages.target(value)?;
        (target.instance < self.profiles.len()).then(|| Link { instance: target.instance, path: target.path.to_vec() })
    }

    /// A string as its known and unknown parts, in order.
    pub fn pieces(&self, value: &Value) -> Vec<Value> {
        if value.is_unknown() { self.deployment.lineages.pieces(value) } else { vec![value.clone()] }
    }

    /// The instances that a term is an attribute of, or has an attribute of in its text.
    pub fn pointed_at(&self, term: &Term) -> Vec<usize> {
        if let Some(link) = self.link(term) {
            return vec![link.instance];
        }
        let pieces = term.plain().map(|value| self.pieces(value)).unwrap_or_default();
        pieces.iter().filter_map(|piece| Some(self.link_of(piece)?.instance)).collect()
    }

    /// The only instance of a type that has `text` at `path`, among those that share the provider of `near`.
    pub fn sole_holder(&self, type_key: &str, path: &str, text: &str, near: usize) -> Option<usize> {
        self.has_searched.set(true);
        let provider = |instance: usize| self.deployment.instances[instance].provider;
        match self.column(type_key, path).by_text.get(text)?[..] {
            [only] if provider(only) == provider(near) && *self.existence(only) == Existence::Sure => Some(only),
            _ => None,
        }
    }

    /// The instances of a type that point at `target` from `path`. The list is open if any other may.
    pub fn referrers(&self, target: usize, type_key: &str, path: &str) -> Items<'a> {
        self.has_searched.set(true);
        let key = (target, SmolStr::new(type_key), SmolStr::new(path));
        if let Some(found) = self.referrers.borrow().get(&key) {
            return found.clone();
        }
        let column = self.column(type_key, path);
        let all = column.by_target.get(&target).map_or(&[][..], Vec::as_slice);
        let is_sure = |it: &usize| match self.existence(*it) {
            Existence::Maybe => false,
            existence => *existence == Existence::Sure || existence == self.existence(target),
        };
        let sure: Vec<_> = all.iter().copied().filter(is_sure).map(|it| self.instance(it)).collect();
        let is_named = || {
            let arguments = self.instance(target).members();
            arguments
                .iter()
                .any(|(_, it)| it.plain().and_then(Value::as_str).is_some_and(|it| column.by_text.contains_key(it)))
        };
        // An attribute of another type may be the target's id, passed along.
        let is_open = !self.deployment.is_complete
            || column.has_unknown
            || sure.len() < all.len()
            || column.target_types.iter().any(|other| other != self.type_key(target))
            || (!column.by_text.is_empty() && is_named());
        self.referrers.borrow_mut().entry(key).or_insert(Items::new(sure, is_open)).clone()
    }

    fn column(&self, type_key: &str, path: &str) -> Rc<Column> {
        let key = (SmolStr::new(type_key), SmolStr::new(path));
        if let Some(column) = self.columns.borrow().get(&key) {
            return Rc::clone(column);
        }
        let mut column = Column::default();
        let note =
            |holders: &mut Vec<usize>, holder| holders.extend((holders.last() != Some(&holder)).then_some(holder));
        for &holder in self.by_type.get(type_key).into_iter().flatten() {
            let items = self.instance(holder).follow(path).flatten();
            column.has_unknown |= items.is_open;
            for term in items.terms.iter() {
                let targets = self.pointed_at(term);
                match term.plain().and_then(Value::as_str) {
                    Some(text) if targets.is_empty() => note(column.by_text.entry(text.into()).or_default(), holder),
                    _ => column.has_unknown |= targets.is_empty() && term.sort() == Sort::Unknown,
                }
                for target in targets {
                    note(column.by_target.entry(target).or_default(), holder);
                    column.target_types.insert(self.type_key(target).clone());
                }
            }
        }
        Rc::clone(self.columns.borrow_mut().entry(key).or_insert(Rc::new(column)))
    }
}
