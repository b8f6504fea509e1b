//! Values as they are written.

use smol_str::SmolStr;

use crate::diagnostic::Findings;
use crate::schema::Origin;
use crate::syntax::hcl::{Body, Expr, ExprKind};
use crate::value::Value;

/// `text` is that of the body's file. The blocks of one name make a list.
pub(crate) fn raw_body(body: &Body, text: &str) -> Value {
    let mut groups: std::collections::BTreeMap<SmolStr, Vec<Value>> = Default::default();
    for block in &body.blocks {
        let labelled =
            block.labels.iter().rfold(raw_body(&block.body, text), |inner, it| Value::object([(&it.name, inner)]));
        groups.entry(block.kind.name.clone()).or_default().push(labelled);
    }
    let arguments = body.attributes.iter().map(|attribute| (attribute.name.name.clone(), raw(&attribute.value, text)));
    Value::object(arguments.chain(groups.into_iter().map(|(name, bodies)| (name, Value::tuple(bodies)))))
}

fn raw(expr: &Expr, text: &str) -> Value {
    match &expr.kind {
        ExprKind::Tuple(items) => Value::tuple(items.iter().map(|item| raw(item, text))),
        ExprKind::Object(items) => Value::object(items.iter().map(|(key, value)| {
            (key.literal_text().map_or_else(|| as_template(key, text), str::to_owned), raw(value, text))
        })),
        ExprKind::JsonString(string) => string.text.as_str().into(),
        _ if super::expression::origin_of(expr) == Origin::Literal => {
            crate::eval::constant(expr, &mut Findings::default())
        }
        _ => as_template(expr, text).as_str().into(),
    }
}

fn as_template(expr: &Expr, text: &str) -> String {
    let written = text.get(expr.span.range()).unwrap_or_default();
    let quoted = || written.strip_prefix('"')?.strip_suffix('"');
    let heredoc = || {
        let lines = written.trim_end().split_once('\n')?.1;
        lines.get(..=lines.rfind('\n')?)
    };
    match &expr.kind {
        ExprKind::JsonString(string) => string.text.to_string(),
        ExprKind::Template(_) => quoted().or_else(heredoc).unwrap_or(written).to_owned(),
        _ => format!("${{{written}}}"),
    }
}
