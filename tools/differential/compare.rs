//! Judges terravet's result against the real tools' answers.

use terravet::diagnostic::Findings;
use terravet::internals::eval::to_json;
use terravet::value::{Type, Value};

use crate::oracle::Answer;

/// From the best outcome to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Agreement {
    SameValue,
    SameUnknown,
    BothRefuse,
    ToolCrashes,
    LessPrecise,
    LostMark,
    Miss,
    TooPrecise,
    FalseMark,
    WrongType,
    WrongValue,
    FalseAlarm,
}

impl Agreement {
    pub fn is_full(self) -> bool {
        self <= Self::BothRefuse
    }

    /// Whether it can lead to an error on valid configuration.
    pub fn is_fault(self) -> bool {
        self >= Self::TooPrecise
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::SameValue => "same type and value",
            Self::SameUnknown => "same type, not wholly known on either side",
            Self::BothRefuse => "refused on both sides",
            Self::ToolCrashes => "the real tools crash",
            Self::LessPrecise => "terravet knows less of the value or its type",
            Self::LostMark => "sensitive only for the real tools",
            Self::Miss => "missed: only the real tools refuse",
            Self::TooPrecise => "FAULT: known only to terravet",
            Self::FalseMark => "FAULT: sensitive only for terravet",
            Self::WrongType => "FAULT: wrong type",
            Self::WrongValue => "FAULT: wrong value",
            Self::FalseAlarm => "FAULT: false alarm",
        }
    }
}

/// The outcome, and what each side said.
pub fn judge(value: &Value, findings: &Findings, answers: &[&Answer]) -> (Agreement, String) {
    let error = findings.diagnostics().iter().find(|found| found.is_error());
    let ours = error.map_or_else(|| format!("{} {:?}", value.ty(), to_json(value)), |error| error.message.clone());
    let accepted = || answers.iter().filter(|answer| matches!(answer, Answer::Accepted { .. }));
    let is_public = accepted().any(|answer| matches!(answer, Answer::Accepted { is_sensitive: false, .. }));
    let agreement = match accepted().filter_map(|answer| against(value, answer)).min() {
        None if answers.iter().all(|answer| matches!(answer, Answer::Crashed)) => Agreement::ToolCrashes,
        None if error.is_some() => Agreement::BothRefuse,
        None => Agreement::Miss,
        Some(_) if error.is_some() => Agreement::FalseAlarm,
        Some(best) if is_public && value.is_sensitive() => best.max(Agreement::FalseMark),
        Some(best) if !is_public && !value.is_sensitive() => best.max(Agreement::LostMark),
        Some(best) => best,
    };
    let mut theirs: Vec<_> = answers.iter().map(|answer| summary(answer)).collect();
    theirs.dedup();
    (agreement, format!("ours: {ours}; theirs: {}", theirs.join(" | ")))
}

fn summary(answer: &Answer) -> String {
    match answer {
        Answer::Refused(reason) => reason.chars().take(160).collect(),
        Answer::Crashed => "crash".into(),
        Answer::Accepted { ty, json, is_sensitive, .. } => {
            format!("{ty} {json:?}{}", if *is_sensitive { " sensitive" } else { "" })
        }
    }
}

fn against(value: &Value, answer: &Answer) -> Option<Agreement> {
    let Answer::Accepted { ty, json, is_known, .. } = answer else { return None };
    let mut is_vaguer = false;
    let fits = strip_type(&value.ty(), ty, &mut is_vaguer) == Some(",");
    Some(match (value.is_wholly_known(), is_known) {
        (true, true) if to_json(value) != *json => Agreement::WrongValue,
        (true, false) => Agreement::TooPrecise,
        _ if !fits => Agreement::WrongType,
        (true, true) if is_vaguer => Agreement::WrongType,
        (true, true) => Agreement::SameValue,
        (false, false) if !is_vaguer => Agreement::SameUnknown,
        (false, _) => Agreement::LessPrecise,
    })
}

/// What follows `ours` at the start of `text`, a type as the console prints it. Our `any` stands for every type.
fn strip_type<'t>(ours: &Type, text: &'t str, is_vaguer: &mut bool) -> Option<&'t str> {
    let (open, members, close): (_, Vec<(String, &Type, &str)>, _) = match ours {
        Type::Dynamic => {
            *is_vaguer |= !text.starts_with("dynamic");
            return Some(skip_type(text));
        }
        Type::List(element) => ("list(", vec![(String::new(), &**element, "")], ")"),
        Type::Set(element) => ("set(", vec![(String::new(), &**element, "")], ")"),
        Type::Map(element) => ("map(", vec![(String::new(), &**element, "")], ")"),
        Type::Tuple(elements) => ("tuple([", elements.iter().map(|ty| (String::new(), ty, ",")).collect(), "])"),
        Type::Object(object) => {
            let member = |name: &str| Some((name.split_whitespace().chain([":"]).collect(), object.get(name)?, ","));
            ("object({", object.names().filter_map(member).collect(), "})")
        }
        primitive => return text.strip_prefix(&primitive.to_string()),
    };
    let mut rest = text.strip_prefix(open)?;
    for (label, ty, separator) in members {
        rest = strip_type(ty, rest.strip_prefix(&label)?, is_vaguer)?.strip_prefix(separator)?;
    }
    // An element type of several lines ends in a comma.
    rest.strip_prefix(',').unwrap_or(rest).strip_prefix(close)
}

/// Attribute names are not quoted, so only the brackets that follow a keyword count as opening.
fn skip_type(text: &str) -> &str {
    let mut depth = 0;
    for (offset, letter) in text.char_indices() {
        match letter {
            '(' if ["list", "set", "map", "tuple", "object"].iter().any(|word| text[..offset].ends_with(word)) => {
                depth += 1
            }
            ',' | ')' if depth == 0 => return &text[offset..],
            ')' if text[offset + 1..].starts_with([',', ')']) => depth -= 1,
            _ => {}
        }
    }
    ""
}
