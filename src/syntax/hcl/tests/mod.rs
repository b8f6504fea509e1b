//! Verdicts and values in these tests are those of OpenTofu 1.11.

mod errors;
mod json;
mod properties;
mod trees;

use super::*;
use crate::source::Sources;

type Entry<T> = fn(&SourceFile, &mut Findings) -> T;

/// The result, and each error as `LINE:CODE`.
fn read<T>(entry: Entry<T>, text: &str) -> (T, Vec<String>) {
    let file = Sources::new().add("input", text);
    let mut findings = Findings::default();
    let result = entry(&file, &mut findings);
    (result, places(&file, &findings))
}

fn places(file: &SourceFile, findings: &Findings) -> Vec<String> {
    let line = |span: Option<Span>| file.position(span.unwrap().range().start).line;
    findings.diagnostics().iter().map(|found| format!("{}:{}", line(found.span), found.code)).collect()
}

fn list<T>(items: impl IntoIterator<Item = T>, show: impl Fn(T) -> String) -> String {
    items.into_iter().map(show).collect::<Vec<_>>().join(" ")
}

fn show_body(body: &Body) -> String {
    let attributes =
        body.attributes.iter().map(|attribute| format!("{}={}", attribute.name.name, show(&attribute.value)));
    let blocks = body.blocks.iter().map(|block| {
        let labels: String = block.labels.iter().map(|label| format!(":{}", label.name)).collect();
        format!("{}{labels}{{{}}}", block.kind.name, show_body(&block.body))
    });
    list(attributes.chain(blocks), |item| item)
}

/// The tree with every grouping made plain.
fn show(expr: &Expr) -> String {
    match &expr.kind {
        ExprKind::Literal(value) => match (value.as_str(), value.as_number(), value.as_bool()) {
            (Some(text), ..) => format!("'{text}'"),
            (_, Some(number), _) => number.to_string(),
            (.., Some(boolean)) => boolean.to_string(),
            _ => "null".into(),
        },
        ExprKind::Template(parts) => format!("<{}>", show_parts(parts)),
        ExprKind::Tuple(items) => format!("[{}]", list(items, show)),
        ExprKind::Object(members) => format!("{{{}}}", list(members, |(key, value)| show(key) + "=" + &show(value))),
        ExprKind::Reference(reference) => format!("{}{}", reference.root.name, show_steps(&reference.steps)),
        ExprKind::Traverse(base, steps) => show(base) + &show_steps(steps),
        ExprKind::Call(call) => {
            format!("{}({}{})", call.name.name, list(&call.arguments, show), if call.expands_last { "..." } else { "" })
        }
        ExprKind::Unary(operator, operand) => format!("({operator:?} {})", show(operand)),
        ExprKind::Binary(operator, operands) => format!("({operator:?} {})", list(operands.iter(), show)),
        ExprKind::Conditional(operands) => format!("(? {})", list(operands.iter(), show)),
        ExprKind::For(each) => {
            let results = list(each.key.iter().chain([&each.value]), show);
            let condition: String = each.condition.iter().map(|condition| format!(" if {}", show(condition))).collect();
            format!("({} {results}{}{condition})", show_clause(&each.clause), if each.groups { "..." } else { "" })
        }
        ExprKind::Parenthesized(inner) => format!("({})", show(inner)),
        ExprKind::JsonString(string) => string.template.as_ref().map_or("!".into(), show),
        ExprKind::Invalid => "!".into(),
    }
}

fn show_steps(steps: &[Step]) -> String {
    let step = |step: &Step| match step {
        Step::Attribute(name) => format!(".{}", name.name),
        Step::Index(key, _) => format!("[{}]", show(key)),
        Step::Splat(each, _) => format!("*({})", show_steps(each)),
    };
    steps.iter().map(step).collect()
}

fn show_clause(clause: &ForClause) -> String {
    let names = list(clause.key_name.iter().chain([&clause.value_name]), |name| name.name.to_string());
    format!("for {names} in {}:", show(&clause.collection))
}

fn show_parts(parts: &[TemplatePart]) -> String {
    list(parts, |part| match part {
        TemplatePart::Text(text) => format!("'{text}'"),
        TemplatePart::Interpolation(expr) => show(expr),
        TemplatePart::If { condition, then, otherwise } => {
            format!("if {} <{}> <{}>", show(condition), show_parts(then), show_parts(otherwise))
        }
        TemplatePart::For { clause, body } => format!("{} <{}>", show_clause(clause), show_parts(body)),
    })
}
