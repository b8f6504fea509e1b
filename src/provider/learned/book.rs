//! All of a provider's rules in memory, to add a release and write the file anew.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{FORMAT, Fact, Member, Offset, POOL_KEY, Releases, Rules, TypeRecord, VERSIONS_KEY, decode};
use crate::provider::Version;
use crate::provider::archive::{ArchiveError, ArchiveWriter};
use crate::schema::Engine;

/// Deeper than any schema, and shallow enough for the stack.
const MAX_DEPTH: usize = 256;

/// What was learned of one type in one release.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct TypeRules {
    #[serde(with = "EngineName")]
    pub engine: Engine,
    /// Each with the names that lead to its attribute.
    pub facts: Vec<(Vec<SmolStr>, Fact)>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Engine")]
enum EngineName {
    Sdk,
    Framework,
    Unprobed,
}

/// For each release, its types by [`type_key`](super::type_key).
#[derive(Debug, Default, PartialEq)]
pub(crate) struct RuleBook(pub BTreeMap<Version, BTreeMap<String, TypeRules>>);

#[derive(Default)]
struct Tree<'a> {
    facts: Vec<(Releases, Offset)>,
    members: BTreeMap<&'a str, Tree<'a>>,
}

#[derive(Default)]
struct Pool {
    bytes: Vec<u8>,
    offsets: FxHashMap<Vec<u8>, Offset>,
}

impl RuleBook {
    /// Replaces what was known of the release. A full book forgets its oldest other release.
    pub fn insert(&mut self, version: Version, types: BTreeMap<String, TypeRules>) {
        self.0.remove(&version);
        if self.0.len() == Releases::BITS as usize {
            self.0.pop_first();
        }
        self.0.insert(version, types);
    }

    /// The same rules give the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut writer = ArchiveWriter::default();
        let mut pool = Pool::default();
        let with_facts = self.0.values().flatten().filter(|(_, rules)| !rules.facts.is_empty());
        for key in BTreeSet::from_iter(with_facts.map(|(key, _)| key)) {
            let (mut record, mut tree) = (TypeRecord::default(), Tree::default());
            for (index, rules) in
                self.0.values().enumerate().filter_map(|(index, types)| Some((index, types.get(key)?)))
            {
                record.sdk |= Releases::from(rules.engine == Engine::Sdk) << index;
                record.framework |= Releases::from(rules.engine == Engine::Framework) << index;
                rules.facts.iter().for_each(|(path, fact)| tree.add(path, pool.intern(fact), 1 << index));
            }
            record.body = pool.intern_members(&tree);
            writer.insert(key, &encode(&record));
        }
        writer.insert(VERSIONS_KEY, &encode(&Vec::from_iter(self.0.keys().map(Version::to_string))));
        writer.insert(POOL_KEY, &pool.bytes);
        writer.finish(FORMAT)
    }
}

impl<'a> Tree<'a> {
    fn add(&mut self, path: &'a [SmolStr], fact: Offset, release: Releases) {
        let facts = &mut path.iter().fold(self, |tree, name| tree.members.entry(name).or_default()).facts;
        match facts.iter_mut().find(|(_, known)| *known == fact) {
            Some((releases, _)) => *releases |= release,
            None => facts.push((release, fact)),
        }
    }
}

impl Pool {
    fn intern(&mut self, item: &impl Serialize) -> Offset {
        *self.offsets.entry(encode(item)).or_insert_with_key(|encoded| {
            self.bytes.extend(encoded);
            (self.bytes.len() - encoded.len()) as Offset
        })
    }

    fn intern_members(&mut self, tree: &Tree<'_>) -> Offset {
        let member = |(name, tree): (&&str, &Tree<'_>)| Member {
            name: self.intern(name),
            facts: tree.facts.clone(),
            body: (!tree.members.is_empty()).then(|| self.intern_members(tree)),
        };
        let members: Vec<_> = tree.members.iter().map(member).collect();
        self.intern(&members)
    }
}

/// Only a callback has no encoding, and the learner makes none.
fn encode(item: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(item).unwrap_or_default()
}

impl Rules {
    /// Decodes everything.
    pub fn book(&self) -> Result<RuleBook, ArchiveError> {
        let pool = self.archive.get(POOL_KEY)?.ok_or(ArchiveError::Corrupt)?;
        let mut releases = vec![BTreeMap::new(); self.versions.len()];
        for (key, row) in self.archive.keys("").filter(|(key, _)| key.contains('/')) {
            let record: TypeRecord = decode(&self.archive.record(row)?, 0).ok_or(ArchiveError::Corrupt)?;
            let mut all = Vec::new();
            collect(&pool, record.body, &[], &mut all).ok_or(ArchiveError::Corrupt)?;
            for (index, types) in releases.iter_mut().enumerate() {
                let own = all.iter().filter(|(releases, _)| releases >> index & 1 == 1).map(|(_, fact)| fact.clone());
                let rules = TypeRules { engine: record.engine(1 << index), facts: own.collect() };
                if rules != TypeRules::default() {
                    types.insert(key.to_owned(), rules);
                }
            }
        }
        Ok(RuleBook(self.versions.iter().cloned().zip(releases).collect()))
    }
}

fn collect(pool: &[u8], body: Offset, path: &[SmolStr], all: &mut Vec<(Releases, (Vec<SmolStr>, Fact))>) -> Option<()> {
    for member in decode::<Vec<Member>>(pool, body).filter(|_| path.len() < MAX_DEPTH)? {
        let path = [path, &[decode(pool, member.name)?]].concat();
        for (releases, fact) in member.facts {
            all.push((releases, (path.clone(), decode(pool, fact)?)));
        }
        if let Some(inner) = member.body {
            collect(pool, Some(inner).filter(|&inner| inner < body)?, &path, all)?;
        }
    }
    Some(())
}
