//! Rewrites the marks of a case file, and nothing else in it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::marks::{Mark, Note};
use crate::source::SourceFile;
use crate::syntax::hcl::comments;

pub(super) struct Edits<'f> {
    file: &'f SourceFile,
    removed: Vec<Range<usize>>,
    /// The new marks of each line.
    added: BTreeMap<usize, Vec<String>>,
}

impl<'f> Edits<'f> {
    pub fn new(file: &'f SourceFile) -> Self {
        Self { file, removed: Vec::new(), added: BTreeMap::new() }
    }

    pub fn remove(&mut self, mark: &Mark) {
        let line = self.file.position(mark.comment.start as usize).line;
        let (text, range) = (self.file.text(), self.file.line_range(line));
        self.removed.push(match text[range.start..mark.comment.start as usize].trim_end().len() {
            0 => range.start..self.file.line_range(line + 1).start,
            code => range.start + code..range.end,
        });
    }

    /// The mark leaves the message out, so that rewording it breaks no case.
    pub fn add(&mut self, found: &Note) {
        let (marks, mark) = (self.added.entry(found.line).or_default(), Note { text: String::new(), ..found.clone() });
        let mark = format!("# {mark}");
        // A provider's findings have no code, and one mark stands for all that it says of an attribute.
        if !(found.code.is_empty() && marks.contains(&mark)) {
            marks.push(mark);
        }
    }

    /// The new text, if anything changes.
    pub fn apply(mut self) -> Option<String> {
        if self.removed.is_empty() && self.added.is_empty() {
            return None;
        }
        self.removed.sort_by_key(|range| range.start);
        let text = self.file.text();
        let mut changes: Vec<(Range<usize>, String)> =
            self.removed.iter().map(|it| (it.clone(), String::new())).collect();
        changes.extend(self.added.iter().map(|(line, marks)| self.insertion(*line, marks)));
        changes.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut updated, mut copied) = (String::with_capacity(text.len()), 0);
        for (range, replacement) in changes {
            updated.extend([&text[copied..range.start], &replacement]);
            copied = range.end;
        }
        updated.push_str(&text[copied..]);
        // Within a heredoc, a mark would be part of the value.
        let expected =
            comments(self.file).len() + self.added.values().map(Vec::len).sum::<usize>() - self.removed.len();
        let rewritten = crate::source::Sources::new().add(self.file.path(), updated.clone());
        (comments(&rewritten).len() == expected).then_some(updated)
    }

    /// One mark goes at the end of its line if there is room. Others go above it.
    fn insertion(&self, line: usize, marks: &[String]) -> (Range<usize>, String) {
        let (text, range) = (self.file.text(), self.file.line_range(line));
        let freed = self.removed.get(self.removed.partition_point(|removed| removed.start <= range.start));
        let end = freed.map_or(range.end, |freed| freed.start.min(range.end));
        let code = &text[range.start..end];
        match marks {
            [only] if !["#", "//", "/*", "<<"].iter().any(|taken| code.contains(taken)) => {
                (end..end, format!(" {only}"))
            }
            _ => {
                let indent = &code[..code.len() - code.trim_start().len()];
                let ending = if text[range.end..].starts_with('\r') { "\r\n" } else { "\n" };
                (range.start..range.start, marks.iter().flat_map(|mark| [indent, mark, ending]).collect())
            }
        }
    }
}
