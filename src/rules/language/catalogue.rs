//! A dated list of the names that a cloud offers, with facts about each.

use std::borrow::Cow;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::fits;
use super::read::Arguments;
use crate::diagnostic::nearest;
use crate::eval::constant;
use crate::source::{SourceFile, normalize};
use crate::syntax::hcl::Ident;
use crate::value::Value;

#[derive(Debug)]
pub(in crate::rules) struct Catalogue {
    pub name: Ident,
    /// What one entry is, such as "disk type".
    pub noun: SmolStr,
    pub date: SmolStr,
    /// No name will ever be added.
    pub is_closed: bool,
    ignores_case: bool,
    /// With this, a name is `ROW:WORD`, for each word in this column of each row.
    words: Option<SmolStr>,
    /// The table that holds the entries, if they are not written in the block.
    pub file: Option<PathBuf>,
    written: Vec<(SmolStr, Value)>,
    table: OnceLock<Cow<'static, str>>,
    places: OnceLock<FxHashMap<SmolStr, Place>>,
}

#[derive(Debug)]
enum Place {
    Written(usize),
    /// A line of the table, and its facts once they have been asked for.
    Row(Range<usize>, OnceLock<Value>),
}

impl Catalogue {
    pub(super) fn read(name: &Ident, file: &SourceFile, arguments: &mut Arguments) -> Self {
        let mut required = |name| arguments.require(name).and_then(|expr| arguments.text_of(&expr)).unwrap_or_default();
        let (noun, date) = (required("noun"), required("date"));
        // The origin is for whoever reads the file.
        required("origin");
        let no_facts = Value::object::<&str>([]);
        let mut written: Vec<_> = arguments.texts("names").into_iter().map(|name| (name, no_facts.clone())).collect();
        if let Some(expr) = arguments.take("entries") {
            written.extend(constant(&expr, arguments.findings).entries().map(|(name, it)| (name.into(), it.clone())));
        }
        let table = arguments.text("file").map(|name| normalize(&file.path().with_file_name("").join(&*name)));
        if written.is_empty() && table.is_none() {
            arguments.refuse("a catalogue needs `names`, `entries` or `file`", arguments.header);
        }
        Self {
            name: name.clone(),
            noun,
            date,
            is_closed: arguments.flag("closed"),
            ignores_case: arguments.flag("ignore_case"),
            words: arguments.text("words"),
            file: table,
            written,
            table: OnceLock::new(),
            places: OnceLock::new(),
        }
    }

    /// Gives it the text of its `file`, unless it has that.
    pub fn fill(&self, table: impl FnOnce() -> Cow<'static, str>) {
        self.table.get_or_init(table);
    }

    pub fn has(&self, name: &str) -> bool {
        if self.words.is_none() {
            return self.places().contains_key(&self.key(name));
        }
        let Some((row, wanted)) = name.split_once(':') else { return false };
        let words = self.words_of(row);
        if has_word(words, wanted) {
            return true;
        }
        // Either may have a wildcard, and then one match is enough.
        let wanted = wanted.to_lowercase();
        let pattern = wanted.replace('?', "*");
        let fixed_start = pattern.split_once('*').map(|(start, _)| start);
        words.split(' ').any(|word| {
            let starts_alike = |start: &str| word.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
            word.eq_ignore_ascii_case(&wanted)
                || (word.ends_with('*') && fits(&word.to_lowercase(), &wanted))
                || (!word.is_empty() && fixed_start.is_some_and(starts_alike) && fits(&pattern, &word.to_lowercase()))
        })
    }

    /// The name that `wrong` may be a misspelling of.
    pub fn nearest(&self, wrong: &str) -> Option<String> {
        match wrong.split_once(':').filter(|_| self.words.is_some()) {
            Some((row, word)) if self.places().contains_key(&self.key(row)) => {
                Some(format!("{row}:{}", nearest(word, self.words_of(row).split(' '))?.name))
            }
            Some((row, word)) => Some(format!("{}:{word}", nearest(row, self.names())?.name)),
            None => Some(nearest(wrong, self.names())?.name.to_owned()),
        }
    }

    /// The names to offer after `typed`. Of names in two parts, the rows come first, as `ROW:`, and then one row's words.
    pub fn names_for(&self, typed: &str) -> Vec<String> {
        match typed.split_once(':') {
            _ if self.words.is_none() => self.names().map(str::to_owned).collect(),
            Some((row, _)) => self.words_of(row).split_whitespace().map(|word| format!("{row}:{word}")).collect(),
            None => self.names().map(|row| format!("{row}:")).collect(),
        }
    }

    fn words_of(&self, row: &str) -> &str {
        let Some(Place::Row(range, _)) = self.places().get(&self.key(row)) else { return "" };
        let mut cells = self.headings().zip(self.table()[range.clone()].split('\t'));
        cells.find(|(heading, _)| heading.strip_suffix("[]") == self.words.as_deref()).map_or("", |(_, cell)| cell)
    }

    /// The facts about a name. In a table, a column whose heading ends in `[]` holds words. An empty cell is
    /// unknown.
    pub fn entry(&self, name: &str) -> Option<Value> {
        let facts = match self.places().get(&self.key(name))? {
            Place::Written(position) => &self.written[*position].1,
            Place::Row(range, facts) => facts.get_or_init(|| self.facts_in(&self.table()[range.clone()])),
        };
        Some(facts.clone())
    }

    fn facts_in(&self, row: &str) -> Value {
        let cells = self.headings().zip(row.split('\t').chain(std::iter::repeat("")));
        Value::object(cells.map(|(heading, cell)| match heading.strip_suffix("[]") {
            list if cell.is_empty() => (list.unwrap_or(heading), Value::DYNAMIC),
            Some(heading) => (heading, Value::tuple(cell.split_whitespace().map(Value::from))),
            None => (heading, cell.into()),
        }))
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.written.iter().map(|(name, _)| name.as_str()).chain(self.rows().map(|(_, row)| first_cell(row)))
    }

    /// Whether any entry has a fact of this name.
    pub fn has_column(&self, name: &str) -> bool {
        self.headings().any(|heading| heading.trim_end_matches("[]") == name)
            || self.written.iter().any(|(_, facts)| facts.get(name).is_some())
    }

    fn key(&self, name: &str) -> SmolStr {
        if self.ignores_case { name.to_lowercase().into() } else { name.into() }
    }

    fn table(&self) -> &str {
        self.table.get().map_or("", |table| table)
    }

    fn headings(&self) -> impl Iterator<Item = &str> {
        self.lines().take(1).flat_map(|(_, line)| line.split('\t'))
    }

    fn rows(&self) -> impl Iterator<Item = (usize, &str)> {
        self.lines().skip(1)
    }

    /// Each line of the table that is no comment, with its offset.
    fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let lines = self.table().split_inclusive('\n').scan(0, |offset, line| {
            *offset += line.len();
            Some((*offset - line.len(), line.trim_end_matches(['\n', '\r'])))
        });
        lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
    }

    fn places(&self) -> &FxHashMap<SmolStr, Place> {
        self.places.get_or_init(|| {
            let rows = self
                .rows()
                .map(|(at, row)| (self.key(first_cell(row)), Place::Row(at..at + row.len(), OnceLock::new())));
            let written = self.written.iter().enumerate().map(|(at, (name, _))| (self.key(name), Place::Written(at)));
            rows.chain(written).collect()
        })
    }
}

/// Most names are written exactly as listed, and one search finds those faster than a walk over the words.
fn has_word(words: &str, wanted: &str) -> bool {
    let is_whole = |start: usize| {
        let (before, after) = (&words[..start], &words[start + wanted.len()..]);
        (before.is_empty() || before.ends_with(' ')) && (after.is_empty() || after.starts_with(' '))
    };
    !wanted.is_empty() && !wanted.contains(' ') && memchr::memmem::find_iter(words.as_bytes(), wanted).any(is_whole)
}

fn first_cell(row: &str) -> &str {
    row.split_once('\t').map_or(row, |(first, _)| first)
}
