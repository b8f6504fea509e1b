//! Well-typed expressions, some of which fail on the values that they meet.

use fastrand::Rng;
use serde_json::{Value, json};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Text,
    Number,
    Flag,
    List,
    Map,
    Object,
}

use Kind::{Flag, List, Map, Number, Object, Text};

pub const KINDS: [Kind; 8] = [Text, Text, Number, Number, Flag, List, Map, Object];

/// How to build each kind. `%T`, `%N`, `%F`, `%L`, `%M` and `%O` stand for an expression of that kind.
const FORMS: &[(Kind, &str)] = &[
    (Text, "upper(%T)"),
    (Text, "\"${%T}-${%N}\""),
    (Text, "(%F ? %T : %T)"),
    (Text, "join(\",\", %L)"),
    (Text, "%O.name"),
    (Text, "lookup(%M, %T, \"b\")"),
    (Text, "try(%L[%N], %T)"),
    (Text, "coalesce(%T, %T)"),
    (Text, "cidrsubnet(\"10.0.0.0/28\", %N, 1)"),
    (Text, "format(\"%s:%d\", %T, %N)"),
    (Number, "length(%L)"),
    (Number, "length(%M)"),
    (Number, "length(%T)"),
    (Number, "(%N + %N)"),
    (Number, "(%F ? %N : 0)"),
    (Number, "max(%N, 1)"),
    (Number, "%O.size"),
    (Flag, "(%N > %N)"),
    (Flag, "(%T == %T)"),
    (Flag, "(%T != null)"),
    (Flag, "(%O != null)"),
    (Flag, "(%F && %F)"),
    (Flag, "(%F || %F)"),
    (Flag, "contains(%L, %T)"),
    (Flag, "can(%M[%T])"),
    (Flag, "startswith(%T, \"a\")"),
    (List, "tolist([%T, %T])"),
    (List, "concat(%L, %L)"),
    (List, "keys(%M)"),
    (List, "[for v in %L : upper(v) if %F]"),
    (List, "compact(%L)"),
    (Map, "tomap({ a = %T, b = %T })"),
    (Map, "merge(%M, %M)"),
    (Object, "{ name = %T, size = %N }"),
];

const RISKY_FORMS: &[(Kind, &str)] = &[
    (Text, "%L[%N]"),
    (Text, "%M[%T]"),
    (Text, "element(%L, %N)"),
    (Number, "(%N - 1)"),
    (Number, "index(%L, %T)"),
    (List, "slice(%L, 0, %N)"),
    (Map, "{ for v in %L : v => %T }"),
    (Map, "zipmap(%L, %L)"),
    (Object, "(%F ? %O : null)"),
];

impl Kind {
    pub fn constraint(self) -> &'static str {
        match self {
            Text => "string",
            Number => "number",
            Flag => "bool",
            List => "list(string)",
            Map => "map(string)",
            Object => "object({ name = string, size = optional(number, 2) })",
        }
    }

    pub fn constant(self, rng: &mut Rng) -> Value {
        let choices = match self {
            Text => json!(["a", "a", "b", "b", "ab", "ED25519", ""]),
            Number => json!([0, 1, 1, 1, 2, 2, 3]),
            Flag => json!([true, true, false]),
            List => json!([["a", "b"], ["a", "b", "ab"], ["b", "a"], ["a"], []]),
            Map => json!([{ "a": "x", "b": "y" }, { "a": "b", "b": "a", "ab": "a" }, { "a": "a" }, {}]),
            Object => json!([{ "name": "a", "size": 1 }, { "name": "b", "size": 3 }]),
        };
        choices.as_array().and_then(|choices| rng.choice(choices)).cloned().unwrap_or_default()
    }
}

/// What an expression may refer to.
#[derive(Clone)]
pub struct Scope {
    pub names: Vec<(Kind, String)>,
    /// One expression in this many may use a form that fails on some values.
    pub caution: u8,
}

impl Scope {
    pub fn expression(&self, kind: Kind, depth: usize, rng: &mut Rng) -> String {
        let risky = if rng.u8(..self.caution) == 0 { RISKY_FORMS } else { &[] };
        let forms: Vec<_> = FORMS.iter().chain(risky).filter(|(of, _)| *of == kind).collect();
        let Some((_, form)) = rng.choice(forms).filter(|_| depth > 0 && rng.u8(..3) > 0) else {
            let names: Vec<_> = self.names.iter().filter(|(of, _)| *of == kind).collect();
            let name = rng.choice(names).filter(|_| rng.u8(..5) > 0);
            return name.map_or_else(|| kind.constant(rng).to_string(), |(_, name)| name.clone());
        };
        let mut pieces = form.split('%');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let holes = [('T', Text), ('N', Number), ('F', Flag), ('L', List), ('M', Map), ('O', Object)];
            text += &match holes.into_iter().find(|(letter, _)| piece.starts_with(*letter)) {
                Some((_, kind)) => self.expression(kind, depth - 1, rng) + &piece[1..],
                None => format!("%{piece}"),
            };
        }
        text
    }
}
