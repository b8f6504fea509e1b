//! Go's patterns in the plain subset of ECMAScript's syntax that every validator reads alike.

use regex_syntax::hir::{Class, Hir, HirKind, Look};

use crate::schema::{Dialect, Pattern, compile_go_pattern};

/// `None` if the pattern does not compile, or has no equal there.
pub(super) fn translate(pattern: &Pattern) -> Option<String> {
    let compiled = compile_go_pattern(&pattern.source).ok()?.filter(|_| pattern.dialect == Dialect::Go)?;
    written(&regex_syntax::parse(compiled.as_str()).ok()?)
}

/// Matches exactly these texts, in any case.
pub(super) fn any_case(texts: &[impl AsRef<str>]) -> Option<String> {
    let alternatives: Vec<_> = texts.iter().map(|text| regex_syntax::escape(text.as_ref())).collect();
    written(&regex_syntax::parse(&format!("(?i)^(?:{})$", alternatives.join("|"))).ok()?)
}

/// Text that stands for itself, within a class and outside one.
pub(super) fn escape(text: &str) -> String {
    text.chars().map(escape_char).collect()
}

fn escape_char(c: char) -> String {
    match c {
        '^' | '$' | '\\' | '.' | '*' | '+' | '?' | '(' | ')' | '[' | ']' | '{' | '}' | '|' => format!("\\{c}"),
        '-' | '&' | '~' | '\0'..='\x1f' | '\x7f' => format!("\\x{:02x}", c as u32),
        _ => c.to_string(),
    }
}

fn written(hir: &Hir) -> Option<String> {
    let each = |parts: &[Hir]| parts.iter().map(written).collect::<Option<Vec<_>>>();
    Some(match hir.kind() {
        HirKind::Empty => String::new(),
        HirKind::Literal(literal) => escape(str::from_utf8(&literal.0).ok()?),
        HirKind::Class(Class::Unicode(class)) => {
            // A class that reaches the last character is shorter, and portable, as the negation of the rest.
            let (mut class, mut lead) = (class.clone(), "");
            if class.ranges().last()?.end() == char::MAX {
                class.negate();
                lead = "^";
            }
            let range = |(first, last)| {
                if first == last { escape_char(first) } else { escape_char(first) + "-" + &escape_char(last) }
            };
            let ranges: String = class.iter().map(|it| range((it.start(), it.end()))).collect();
            if ranges.is_empty() { r"[\s\S]".to_owned() } else { format!("[{lead}{ranges}]") }
        }
        HirKind::Class(Class::Bytes(class)) => written(&Hir::class(Class::Unicode(class.to_unicode_class()?)))?,
        HirKind::Look(Look::Start) => "^".to_owned(),
        HirKind::Look(Look::End) => "$".to_owned(),
        HirKind::Look(_) => return None,
        HirKind::Repetition(repetition) => {
            let inner = written(&repetition.sub)?;
            let inner = if matches!(repetition.sub.kind(), HirKind::Class(_)) { inner } else { format!("(?:{inner})") };
            format!("{inner}{{{},{}}}", repetition.min, repetition.max.map(|max| max.to_string()).unwrap_or_default())
        }
        HirKind::Capture(capture) => written(&capture.sub)?,
        HirKind::Concat(parts) => each(parts)?.concat(),
        HirKind::Alternation(parts) => format!("(?:{})", each(parts)?.join("|")),
    })
}
