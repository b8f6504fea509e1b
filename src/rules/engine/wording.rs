//! Turns a fault into a finding.

use std::rc::Rc;

use super::fault::Fault;
use super::term::{Held, Part, Sort, Step, Term};
use super::walk::Walker;
use crate::diagnostic::{AttributePath, Diagnostic, Related, Stage};
use crate::rules::language::{Certainty, Rule};
use crate::rules::{Existence, Vocabulary, is_placeholder};
use crate::source::Span;
use crate::syntax::hcl::{Expr, ExprKind, TemplatePart};
use crate::value::Marks;

const MAX_SHOWN_CHARACTERS: usize = 100;
const MAX_SHOWN_ELEMENTS: usize = 12;
const MAX_RELATED: usize = 2;

/// The names that lead to a part, without positions: `disk.size`.
fn name_of(term: &Term, vocabulary: Option<&dyn Vocabulary>) -> Option<String> {
    let part = term.part()?;
    let mut names = Vec::new();
    for step in part.ancestry() {
        let is_key_secret =
            step.parent.as_ref().is_some_and(|it| Term::Part(Rc::clone(it)).secret().has(Marks::SECRET));
        match &step.step {
            Step::Key(_) if is_key_secret => names.clear(),
            Step::Attribute(name) | Step::Key(name) => names.push(name.as_str()),
            Step::Document { .. } if !names.is_empty() => break,
            Step::Name => {
                return Some(format!("a key of {}", name_of(&Term::Part(part.parent.clone()?).parent(), vocabulary)?));
            }
            _ => {}
        }
    }
    names.reverse();
    let path = (!names.is_empty()).then(|| names.join("."))?;
    Some(vocabulary.and_then(|words| words.argument(part.instance, &path)).unwrap_or(path))
}

impl<'a> Walker<'_, 'a> {
    pub(super) fn name_of(&self, term: &Term) -> Option<String> {
        name_of(term, self.world.deployment.vocabulary)
    }

    /// A rule's own words, with the names that the user knows.
    pub(super) fn sentence(&self, text: &str) -> String {
        self.world.deployment.vocabulary.map_or_else(|| text.to_owned(), |words| words.sentence(self.instance, text))
    }

    /// What the user writes to read an attribute, where that is not `ADDRESS.ATTRIBUTE`.
    pub(super) fn written_reference(&self, instance: usize, attribute: &str) -> Option<String> {
        self.world.deployment.vocabulary?.reference(instance, attribute)
    }

    /// The finding, and the instance that it stands in. With `is_hushed`, the names in scope were computed from a secret.
    pub(super) fn finding(&mut self, rule: &Rule, fault: Fault<'a>, is_hushed: bool) -> Option<(usize, Diagnostic)> {
        let is_hushed_value = is_hushed || self.has_seen_secret;
        let reads = std::mem::take(&mut self.reads);
        let place = self.place(rule, &fault, &reads);
        if place.as_ref().is_some_and(|place| self.is_left_blank_for_lack_of_use(place)) {
            return None;
        }
        if reads.iter().any(|part| part.may_be_written_under_another_name()) {
            return None;
        }
        let shown = fault.place.as_ref().filter(|_| fault.shows_value).or(place.as_ref());
        let statement = shown.and_then(|term| self.statement(term, is_hushed_value && term.part().is_none()));
        let words = rule
            .message
            .as_ref()
            .filter(|_| !fault.keeps_phrase)
            .map_or(fault.phrase, |message| self.render(rule, message, is_hushed));
        let mut finding = match statement {
            Some(statement) if fault.shows_value => Diagnostic::error(rule.code(), format!("{statement}: {words}")),
            Some(_) if fault.keeps_phrase => Diagnostic::error(rule.code(), words),
            Some(statement) => Diagnostic::error(rule.code(), words).with_label(statement),
            None => {
                let named = shown.filter(|term| fault.shows_value && term.sort() != Sort::Object);
                match named.and_then(|term| self.name_of(term)) {
                    Some(name) => Diagnostic::error(rule.code(), format!("{name}: {words}")),
                    None => Diagnostic::error(rule.code(), words),
                }
            }
        };
        finding.help = fault.help.or_else(|| Some(self.render(rule, rule.help.as_ref()?, is_hushed)));
        finding.span = self.world.deployment.instances[self.instance].body.span;
        if let Some(part) = place.as_ref().and_then(Term::part) {
            let (outer, inner) = self.spans(part);
            let inner = fault.inner_span.or(inner);
            finding.span = inner.filter(|inner| outer.is_some_and(|outer| outer.contains(*inner))).or(outer);
            if let Some(inner) = inner.filter(|_| inner != finding.span) {
                finding = finding.with_related(inner, "here in the document");
            }
            let is_key_secret = part.secret.has(Marks::SECRET);
            finding.path =
                if is_key_secret { AttributePath(part.path().0.into_iter().take(1).collect()) } else { part.path() };
        }
        let holder = place.as_ref().and_then(Term::part).map_or(self.instance, |part| part.instance);
        if holder != self.instance {
            let user = self.world.deployment.instances[self.instance].body.span;
            finding.related.extend(user.map(|span| Related { span, label: "this resource takes it".into() }));
        } else if !fault.keeps_phrase {
            self.add_grounds(&reads, &mut finding);
        }
        let certainty = fault.certainty.filter(|_| rule.certainty == Certainty::Documented);
        self.qualify(rule, certainty.unwrap_or(rule.certainty), &mut finding);
        Some((holder, finding))
    }

    /// A block that may have no instance is mostly given an empty value just where it has none, as when a module makes
    /// a group only if it is not handed one.
    fn is_left_blank_for_lack_of_use(&self, place: &Term<'a>) -> bool {
        let is_written = place.part().is_some_and(|part| part.span.is_some()) && place.sort() != Sort::Object;
        *self.world.existence(self.instance) == Existence::Maybe && is_written && is_placeholder(&place.to_value())
    }

    /// What the rule names, or else what the test found, or else the first thing that it read in this instance.
    fn place(&mut self, rule: &Rule, fault: &Fault<'a>, reads: &[Rc<Part<'a>>]) -> Option<Term<'a>> {
        let named = rule.at.as_ref().map(|at| self.eval(at));
        let first_part = |term: Term<'a>| match &term {
            Term::List(items) => items.terms.iter().find(|it| it.part().is_some() && it.sort() != Sort::Null).cloned(),
            _ => Some(term),
        };
        let is_written = |part: &&Rc<Part>| matches!(part.held, Held::Entry(_) | Held::Value(_) | Held::Blank);
        let read = reads.iter().filter(is_written).cloned().map(Term::Part);
        let it = self.bindings.iter().rfind(|(name, _)| name == "it").map(|(_, term)| term.clone());
        let is_own = |term: &Term| term.part().is_some_and(|part| part.instance == self.instance);
        // A data source that builds a document is where the document is mended.
        let is_in_data_source = |term: &Term| {
            term.part().is_some_and(|part| self.world.is_data_source(part.instance) && part.parent.is_some())
        };
        let mut chosen = named.into_iter().chain(fault.place.clone()).filter_map(first_part).map(|term| term.anchor());
        chosen.find(|term| is_own(term) || is_in_data_source(term)).or_else(|| read.chain(it).find(is_own))
    }

    /// Where a part is written in its resource, and where in a document.
    pub(super) fn spans(&self, part: &Part<'a>) -> (Option<Span>, Option<Span>) {
        let in_document = part.ancestry().take_while(|it| it.document().is_some());
        let values = in_document.filter_map(|it| if let Held::Value(value) = &it.held { Some(value) } else { None });
        let inner = values.into_iter().find_map(|value| self.world.deployment.lineages.span(value));
        (part.ancestry().find_map(|it| it.span), inner)
    }

    /// Shows the defaults and the other instances that the finding rests on.
    fn add_grounds(&mut self, reads: &[Rc<Part<'a>>], finding: &mut Diagnostic) {
        for part in reads {
            let is_foreign = part.instance != self.instance;
            if !is_foreign && !matches!(part.held, Held::Default(_)) {
                continue;
            }
            let Some(statement) = self.statement(&Term::Part(Rc::clone(part)), false) else { continue };
            match self.spans(part).0.filter(|_| is_foreign) {
                Some(span)
                    if finding.related.len() < MAX_RELATED && finding.related.iter().all(|it| it.span != span) =>
                {
                    finding.related.push(Related { span, label: statement });
                }
                None if !finding.notes.contains(&statement) && finding.label.as_ref() != Some(&statement) => {
                    finding.notes.push(statement);
                }
                _ => {}
            }
        }
    }

    fn qualify(&self, rule: &Rule, certainty: Certainty, finding: &mut Diagnostic) {
        let instance = &self.world.deployment.instances[self.instance];
        finding.stage =
            if matches!(certainty, Certainty::House | Certainty::Advice) { Stage::Style } else { Stage::Apply };
        match (certainty, &self.catalogue) {
            (Certainty::Documented | Certainty::House, _) => {}
            (Certainty::Advice, list) => {
                finding.soften("the cloud accepts this, but it is unlikely to do what was meant");
                finding.notes.extend(list.as_ref().map(|list| format!("the catalogue is of {}", list.date)));
            }
            (Certainty::NewResources, _) if instance.is_new == Some(true) => {}
            (Certainty::NewResources, _) => finding.soften("this stops a new resource; one that exists may be kept"),
            (Certainty::Reported, _) => {
                finding.soften("the cloud is thought to refuse this, but the vendor does not state the rule")
            }
            (Certainty::UnlessAddedElsewhere, _) => finding.soften("another configuration may supply what is missing"),
            (Certainty::Catalogue, Some(list)) => {
                finding.soften(format!("the catalogue is of {}, and may lack a newer {}", list.date, list.noun));
            }
            (Certainty::Catalogue, None) => finding.soften("the vendor may offer more by now"),
        }
        match &instance.existence {
            Existence::Sure => {}
            Existence::Under(condition) => finding.notes.push(format!("this holds when {condition} is true")),
            Existence::Maybe => finding.soften("this fails only if the block has an instance, which is not known"),
        }
        finding.notes.extend(rule.source.as_ref().map(|page| format!("see {page}")));
    }

    /// Such as `size is 5`. `None` for a list, a block, a secret, or an unknown of which nothing can be said.
    pub(super) fn statement(&mut self, term: &Term<'a>, is_hushed: bool) -> Option<String> {
        let is_telling = match term.sort() {
            Sort::Scalar => true,
            Sort::Unknown => {
                term.plain().is_some_and(|value| self.world.link_of(value).is_some())
                    || self.text(term).is_some_and(|text| text.least_length() > 0)
            }
            _ => false,
        };
        let shown = is_telling.then(|| self.guarded(is_hushed, |this| this.show(term, true)))??;
        let name = self.name_of(term).unwrap_or_else(|| "the value".into());
        let reason = if matches!(term.held(), Some(Held::Default(_))) { " by default" } else { "" };
        Some(format!("{name} is {shown}{reason}"))
    }

    fn render(&mut self, rule: &Rule, message: &Expr, is_hushed: bool) -> String {
        let show = |this: &mut Self, expr: &Expr| {
            let shown = this.guarded(is_hushed, |this| {
                let term = this.eval(expr);
                this.show(&term, false)
            });
            shown.unwrap_or_else(|| rule.placeholder(expr))
        };
        if let Some(text) = message.literal_text() {
            return self.sentence(text);
        }
        let ExprKind::Template(parts) = &message.kind else { return show(self, message) };
        let texts = parts.iter().map(|part| match part {
            TemplatePart::Text(text) => self.sentence(text),
            TemplatePart::Interpolation(expr) => show(self, expr),
            TemplatePart::If { .. } | TemplatePart::For { .. } => String::new(),
        });
        texts.collect()
    }

    /// The text that `make` gives, unless it looked at a secret.
    fn guarded(&mut self, is_hushed: bool, make: impl FnOnce(&mut Self) -> String) -> Option<String> {
        let before = std::mem::replace(&mut self.has_seen_secret, is_hushed);
        let text = make(self);
        (!std::mem::replace(&mut self.has_seen_secret, before)).then_some(text)
    }

    fn show(&mut self, term: &Term<'a>, is_quoted: bool) -> String {
        let link = self.world.link(term).filter(|_| term.sort() != Sort::Scalar);
        match (term.sort(), link) {
            (_, Some(link)) if link.path.is_empty() => self.world.address(link.instance).to_owned(),
            (Sort::Unknown, Some(link)) => {
                let path = AttributePath(link.path).to_string();
                let address = self.world.address(link.instance);
                self.written_reference(link.instance, &path).unwrap_or_else(|| format!("{address}.{path}"))
            }
            (Sort::Null, _) => "not set".into(),
            (Sort::Object, _) => "an object".into(),
            (Sort::List, _) => {
                let terms = term.elements().terms;
                let mut shown: Vec<_> =
                    terms.iter().take(MAX_SHOWN_ELEMENTS).map(|it| self.show(it, is_quoted)).collect();
                shown.extend((terms.len() > MAX_SHOWN_ELEMENTS).then(|| "…".into()));
                shown.join(", ")
            }
            (sort, _) => {
                let mut text = self.text(term).map(|text| text.shown()).unwrap_or_default();
                if let Some((end, _)) = text.char_indices().nth(MAX_SHOWN_CHARACTERS) {
                    text.replace_range(end.., "…");
                }
                let is_string = sort == Sort::Unknown || term.plain().is_some_and(|value| value.as_str().is_some());
                if is_quoted && is_string { format!("{text:?}") } else { text }
            }
        }
    }
}
