//! Expands the vocabulary's forms at random.

use crate::vocabulary::{ANY_SORT, FORMS, LEAVES};

/// One hole in so many is filled with the wrong sort of value, and likewise for the other twists.
const WRONG_SORT: u32 = 25;
const SENSITIVE: u32 = 25;
const UNKNOWN: u32 = 8;

/// Each form is the outermost one in turn, so a run as long as the vocabulary covers all of it.
pub fn expressions(seed: u64, count: usize) -> Vec<String> {
    let mut generator = Generator(fastrand::Rng::with_seed(seed));
    let forms = FORMS.iter().flat_map(|(_, forms)| forms.iter()).cycle().take(count);
    forms.map(|form| generator.outermost(form)).collect()
}

struct Generator(fastrand::Rng);

impl Generator {
    fn outermost(&mut self, form: &str) -> String {
        let depth = self.0.usize(..3);
        match form.strip_suffix(')') {
            Some(open) if !open.ends_with(['(', '.']) && !open.starts_with('(') && self.one_in(50) => {
                self.fill(&format!("{open}, <any>)"), depth)
            }
            _ => self.fill(form, depth),
        }
    }

    /// Replaces each `<sort>`.
    fn fill(&mut self, form: &str, depth: usize) -> String {
        let mut pieces = form.split('<');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece.split_once('>').filter(|(sort, _)| sort.bytes().all(|byte| byte.is_ascii_lowercase())) {
                Some((sort, rest)) => text.extend([self.value(sort, depth).as_str(), rest]),
                None => text.extend(["<", piece]),
            }
        }
        text
    }

    fn value(&mut self, sort: &str, depth: usize) -> String {
        if self.one_in(SENSITIVE) {
            // The tools are least regular in how they pass on the mark of an unknown.
            let inner = if self.one_in(6) { "var.d".into() } else { self.value(sort, depth) };
            return format!("sensitive({inner})");
        }
        let sort = if sort == "any" || self.one_in(WRONG_SORT) { self.pick(ANY_SORT) } else { sort };
        if let Some((_, forms)) = FORMS.iter().find(|(name, _)| *name == sort)
            && depth > 0
            && self.0.bool()
        {
            let form = self.pick(forms);
            return self.fill(form, depth - 1);
        }
        let Some((_, unknowns, literals)) = LEAVES.iter().find(|(name, ..)| *name == sort) else {
            panic!("the vocabulary has no sort `{sort}`");
        };
        let choices = if self.one_in(UNKNOWN) { unknowns } else { literals };
        self.pick(choices).to_owned()
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.0.u32(..odds) == 0
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.0.usize(..choices.len())]
    }
}
