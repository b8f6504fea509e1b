//! Type expressions, such as `list(object({ port = int }))`.

use super::reader::Reader;
use super::section::invalid;
use crate::diagnostic::{Diagnostic, nearest};
use crate::provider::{codes, import};
use crate::schema::{Attribute, ItemCount, Node, Presence, Shape};
use crate::source::Span;
use crate::syntax::hcl::{Expr, ExprKind};

pub(super) const TYPE_NAMES: &[&str] =
    &["string", "bool", "int", "number", "any", "list", "set", "map", "tuple", "object", "any_of"];

impl Reader<'_> {
    /// A faulty type is reported and takes any value.
    pub fn shape(&mut self, expr: &Expr) -> Shape {
        let expr = expr.as_static();
        let shape = match &expr.kind {
            ExprKind::Reference(name) if name.steps.is_empty() => Some(self.named(&name.root.name, expr.span)),
            ExprKind::Literal(value) => value.as_str().map(|name| self.named(name, expr.span)),
            ExprKind::Call(call) if TYPE_NAMES.contains(&call.name.name.as_str()) => {
                let shape = self.nested(expr.span, |reader| reader.constructed(&call.name.name, &call.arguments));
                shape.unwrap_or(Some(Shape::Dynamic))
            }
            ExprKind::Call(call) => Some(self.unknown(&call.name.name, call.name.span)),
            _ => None,
        };
        shape.unwrap_or_else(|| {
            let help =
                "write a type such as `string`, `list(int)`, `tuple([bool, int])` or `object({ name = string })`";
            self.findings.push(invalid("this is not a type").at(expr.span).with_help(help));
            Shape::Dynamic
        })
    }

    /// A bare constructor gets its parts from the blocks beside the `type` argument.
    fn named(&mut self, name: &str, span: Span) -> Shape {
        match name {
            "string" => Shape::String,
            "bool" => Shape::Bool,
            "int" => Shape::Int,
            "number" => Shape::Float,
            "any" => Shape::Dynamic,
            "tuple" => Shape::Tuple(Vec::new()),
            "any_of" => Shape::AnyOf(Vec::new()),
            "object" => Shape::Object(Default::default()),
            _ => collection(name, Shape::Dynamic)
                .or_else(|| self.declared_definitions.get(name).copied().map(Shape::Named))
                .unwrap_or_else(|| self.unknown(name, span)),
        }
    }

    fn unknown(&mut self, name: &str, span: Span) -> Shape {
        let known = TYPE_NAMES.iter().copied().chain(self.declared_definitions.keys().map(|name| name.as_str()));
        let finding =
            Diagnostic::warning(codes::UNKNOWN_TYPE_NAME, format!("`{name}` is not a type, so any value passes"))
                .at(span)
                .with_help(format!("the types are {}", TYPE_NAMES.join(", ")));
        self.findings.push(finding.suggesting(nearest(name, known), None));
        Shape::Dynamic
    }

    fn constructed(&mut self, name: &str, arguments: &[Expr]) -> Option<Shape> {
        match (name, arguments) {
            ("any_of", alternatives) => Some(Shape::AnyOf(self.nodes(alternatives))),
            ("tuple", [Expr { kind: ExprKind::Tuple(elements), .. }]) => Some(Shape::Tuple(self.nodes(elements))),
            ("object", [Expr { kind: ExprKind::Object(fields), .. }]) => {
                let fields = fields.iter().map(|(key, ty)| match &key.kind {
                    ExprKind::Literal(name) => Some((name.as_str()?.into(), self.field(ty))),
                    _ => None,
                });
                Some(Shape::Object(import::map(fields.collect::<Option<_>>()?)))
            }
            (_, [element]) => collection(name, self.shape(element)),
            _ => None,
        }
    }

    fn nodes(&mut self, types: &[Expr]) -> Vec<Node> {
        types.iter().map(|ty| self.shape(ty).into()).collect()
    }

    fn field(&mut self, ty: &Expr) -> Attribute {
        match &ty.kind {
            ExprKind::Call(call) if call.name.name == "optional" && call.arguments.len() == 1 => {
                Attribute::new(Presence::Optional, self.shape(&call.arguments[0]))
            }
            _ => Attribute::new(Presence::Required, self.shape(ty)),
        }
    }
}

fn collection(name: &str, element: Shape) -> Option<Shape> {
    let element = Box::new(element.into());
    match name {
        "list" => Some(Shape::List(element, ItemCount::default())),
        "set" => Some(Shape::Set(element, ItemCount::default())),
        "map" => Some(Shape::Map(element)),
        _ => None,
    }
}
