//! Evaluates a rule's expressions, in a logic of three values.
//!
//! References, loops and logic are done here, on terms that keep their places. Arithmetic and the built-in functions
//! are the language's own. Nothing fails: what cannot be computed is unknown, and so proves nothing.

use std::rc::Rc;
use std::sync::Arc;

use smol_str::SmolStr;

use super::functions;
use super::term::{Items, Part, Sort, Term};
use super::world::World;
use crate::diagnostic::Findings;
use crate::eval::{Evaluator, Scope};
use crate::rules::language::{Catalogue, Function, Preamble};
use crate::schema::FunctionSignature;
use crate::source::Span;
use crate::syntax::hcl::{
    BinaryOperator, Call, Expr, ExprKind, For, Ident, Reference, Step, TemplatePart, UnaryOperator,
};
use crate::value::{Kind, Marks, Value};

/// For one rule on one instance.
pub(super) const MAX_STEPS: usize = 2_000_000;
const MAX_DEPTH: usize = 400;
/// Reads beyond these add nothing to a finding.
const MAX_READS: usize = 24;

pub(in crate::rules) struct Walker<'w, 'a> {
    pub world: &'w World<'a>,
    pub instance: usize,
    pub bindings: Vec<(SmolStr, Term<'a>)>,
    /// Evaluated at each use, so that what they read is noted there.
    lets: &'w [(SmolStr, Expr)],
    preamble: Arc<Preamble>,
    /// Whether a secret was looked at since this was last cleared.
    pub has_seen_secret: bool,
    /// The parts that references have led to, in order.
    pub reads: Vec<Rc<Part<'a>>>,
    /// The last catalogue that was asked for a name.
    pub catalogue: Option<Arc<Catalogue>>,
    /// A limit has made some expression unknown.
    pub is_cut_off: bool,
    steps: usize,
    depth: usize,
}

/// True if any is, and false if all are and there are no others.
pub(in crate::rules) fn any(truths: impl IntoIterator<Item = Option<bool>>, is_open: bool) -> Option<bool> {
    let mut is_undecided = is_open;
    for truth in truths {
        match truth {
            Some(true) => return truth,
            Some(false) => {}
            None => is_undecided = true,
        }
    }
    (!is_undecided).then_some(false)
}

pub(in crate::rules) fn not(truth: Option<bool>) -> Option<bool> {
    truth.map(|flag| !flag)
}

impl<'w, 'a> Walker<'w, 'a> {
    pub fn new(world: &'w World<'a>, own: &Term<'a>, lets: &'w [(SmolStr, Expr)], preamble: &Arc<Preamble>) -> Self {
        world.runtime.renew_budget();
        // Room for `self`, `it`, `value` and the name of a loop.
        let mut bindings = Vec::with_capacity(4);
        bindings.push((SmolStr::new_static("self"), own.clone()));
        Self {
            world,
            instance: own.as_instance().unwrap_or_default(),
            bindings,
            lets,
            preamble: Arc::clone(preamble),
            has_seen_secret: false,
            reads: Vec::new(),
            catalogue: None,
            is_cut_off: false,
            steps: 0,
            depth: 0,
        }
    }

    pub fn eval(&mut self, expr: &Expr) -> Term<'a> {
        if !self.may_descend() {
            return Term::UNKNOWN;
        }
        self.depth += 1;
        let term = match &expr.kind {
            ExprKind::Literal(value) => value.clone().into(),
            ExprKind::Reference(reference) => self.reference(reference),
            ExprKind::Traverse(source, steps) => {
                let source = self.eval(source);
                self.traverse(source, steps)
            }
            ExprKind::Template(parts) => self.template(parts),
            ExprKind::Tuple(items) => Term::List(match self.world.reuse.literals(expr, items) {
                Some(literals) => {
                    self.steps += items.len();
                    literals
                }
                None => Items::new(items.iter().map(|item| self.eval(item)), false),
            }),
            ExprKind::Object(items) => self.object(items).unwrap_or(Term::UNKNOWN),
            ExprKind::Call(call) => self.call(call, expr.span),
            ExprKind::Unary(UnaryOperator::Not, operand) => not(self.holds(operand)).into(),
            ExprKind::Unary(operator, operand) => {
                let operand = self.literal(operand);
                self.delegate(ExprKind::Unary(*operator, Box::new(operand)), expr.span)
            }
            ExprKind::Binary(operator, operands) => self.binary(*operator, operands, expr.span),
            ExprKind::Conditional(parts) => match self.holds(&parts[0]) {
                Some(flag) => self.eval(&parts[if flag { 1 } else { 2 }]),
                None => Term::UNKNOWN,
            },
            ExprKind::For(comprehension) => self.comprehension(comprehension),
            ExprKind::Parenthesized(inner) => self.eval(inner),
            ExprKind::JsonString(_) | ExprKind::Invalid => Term::UNKNOWN,
        };
        self.depth -= 1;
        term
    }

    pub fn holds(&mut self, expr: &Expr) -> Option<bool> {
        let term = self.eval(expr);
        self.truth(&term)
    }

    /// Whether a condition has the `wanted` value. This stops at an unknown operand, where [`Walker::holds`] must go on.
    pub fn is_surely(&mut self, expr: &Expr, wanted: bool) -> bool {
        if !self.may_descend() {
            return false;
        }
        self.depth += 1;
        let is_sure = match &expr.kind {
            ExprKind::Parenthesized(inner) => self.is_surely(inner, wanted),
            ExprKind::Unary(UnaryOperator::Not, operand) => self.is_surely(operand, !wanted),
            ExprKind::Binary(operator @ (BinaryOperator::And | BinaryOperator::Or), operands) => {
                let needs_both = (*operator == BinaryOperator::And) == wanted;
                let is_wanted = |operand| self.is_surely(operand, wanted);
                if needs_both { operands.iter().all(is_wanted) } else { operands.iter().any(is_wanted) }
            }
            ExprKind::Call(call)
                if functions::find(&call.name.name).is_none()
                    && let Some(function) = self.world.function(&call.name.name) =>
            {
                self.arguments(call)
                    .is_some_and(|given| self.within(&function, given, |this| this.is_surely(&function.result, wanted)))
            }
            _ => self.holds(expr) == Some(wanted),
        };
        self.depth -= 1;
        is_sure
    }

    /// Counts one step. False past a limit.
    fn may_descend(&mut self) -> bool {
        self.steps += 1;
        let is_within_limits = self.steps <= MAX_STEPS && self.depth < MAX_DEPTH;
        self.is_cut_off |= !is_within_limits;
        is_within_limits
    }

    pub fn with<T>(&mut self, name: &'static str, term: Term<'a>, work: impl FnOnce(&mut Self) -> T) -> T {
        self.bindings.push((SmolStr::new_static(name), term));
        let result = work(self);
        self.bindings.pop();
        result
    }

    fn reference(&mut self, Reference { root, steps }: &Reference) -> Term<'a> {
        let (lets, mut steps) = (self.lets, &steps[..]);
        let start = if let Some((_, bound)) = self.bindings.iter().rfind(|(name, _)| *name == root.name) {
            bound.clone()
        } else if let Some((_, expr)) = lets.iter().find(|(name, _)| *name == root.name) {
            self.eval(expr)
        } else if let ("local", [Step::Attribute(wanted), rest @ ..]) = (root.name.as_str(), steps) {
            steps = rest;
            let preamble = Arc::clone(&self.preamble);
            let local = preamble.locals.iter().find(|(name, _)| name.name == wanted.name);
            local.map_or(Term::UNKNOWN, |(_, expr)| self.eval(expr))
        } else {
            Term::UNKNOWN
        };
        self.traverse(start, steps)
    }

    fn traverse(&mut self, mut term: Term<'a>, steps: &[Step]) -> Term<'a> {
        for step in steps {
            self.steps += term.breadth();
            term = match step {
                Step::Attribute(name) if term.as_instance() == Some(self.instance) => {
                    self.world.reuse.argument(self.instance, &term, &name.name)
                }
                Step::Attribute(name) => term.member(&name.name),
                Step::Index(key, _) => {
                    let key = self.eval(key);
                    self.index(&term, &key).unwrap_or(Term::UNKNOWN)
                }
                Step::Splat(each, _) => {
                    let Items { terms, is_open } = term.elements();
                    Term::List(Items::new(terms.iter().map(|item| self.traverse(item.clone(), each)), is_open))
                }
            };
        }
        if self.reads.len() < MAX_READS {
            self.reads.extend(term.part().filter(|part| part.parent.is_some()).cloned());
        }
        term
    }

    fn index(&mut self, term: &Term<'a>, key: &Term<'a>) -> Option<Term<'a>> {
        let is_position = key.plain()?.as_number().is_some() && (term.sort() != Sort::Object || term.part().is_some());
        if !is_position {
            return Some(term.member(&self.string(key)?));
        }
        let (items, position) = (term.elements(), usize::try_from(self.value(key).as_i64()?).ok()?);
        items.terms.get(position).filter(|_| !items.is_open).cloned()
    }

    fn template(&mut self, parts: &[TemplatePart]) -> Term<'a> {
        if let [TemplatePart::Interpolation(only)] = parts {
            return self.eval(only);
        }
        let texts = parts.iter().map(|part| match part {
            TemplatePart::Text(text) => Some(text.clone()),
            TemplatePart::Interpolation(expr) => {
                let term = self.eval(expr);
                self.string(&term)
            }
            TemplatePart::If { .. } | TemplatePart::For { .. } => None,
        });
        texts.collect::<Option<Vec<_>>>().map_or(Term::UNKNOWN, |texts| Value::from(texts.concat()).into())
    }

    fn object(&mut self, items: &[(Expr, Expr)]) -> Option<Term<'a>> {
        let members = items.iter().map(|(key, value)| {
            let key = self.eval(key);
            Some((self.string(&key)?, self.eval(value)))
        });
        members.collect::<Option<_>>().map(Term::Object)
    }

    fn binary(&mut self, operator: BinaryOperator, operands: &[Expr; 2], span: Span) -> Term<'a> {
        let is_null = |expr: &Expr| matches!(&expr.kind, ExprKind::Literal(value) if value.is_null());
        match (operator, operands) {
            (BinaryOperator::Or, _) => any(operands.iter().map(|it| self.holds(it)), false).into(),
            (BinaryOperator::And, _) => not(any(operands.iter().map(|it| not(self.holds(it))), false)).into(),
            (BinaryOperator::Equal | BinaryOperator::NotEqual, [left, right]) => {
                let equal = if is_null(left) || is_null(right) {
                    let term = self.eval(if is_null(left) { right } else { left });
                    self.is_null(&term)
                } else {
                    let left = self.eval(left);
                    if matches!(&left, Term::Value(value) if value.is_unknown() && value.tag.is_none()) {
                        // Nothing is known of it, so the other side cannot decide.
                        return Term::UNKNOWN;
                    }
                    let right = self.eval(right);
                    self.equal(&left, &right)
                };
                equal.map(|equal| equal == (operator == BinaryOperator::Equal)).into()
            }
            (_, [left, right]) => {
                let operands = [self.literal(left), self.literal(right)];
                let is_lacking =
                    |it: &Expr| matches!(&it.kind, ExprKind::Literal(it) if it.is_unknown() || it.is_null());
                if operands.iter().any(is_lacking) {
                    return Term::UNKNOWN;
                }
                self.delegate(ExprKind::Binary(operator, Box::new(operands)), span)
            }
        }
    }

    fn comprehension(&mut self, For { clause, key, value, condition, .. }: &For) -> Term<'a> {
        let collection = self.eval(&clause.collection);
        self.steps += collection.breadth();
        let (rounds, mut is_open): (Vec<(Term<'a>, Term<'a>)>, bool) = match collection.sort() {
            Sort::Object if clause.key_name.is_some() => {
                self.has_seen_secret |= collection.secret().has(Marks::SECRET);
                let named = |(name, term): (SmolStr, Term<'a>)| (collection.key_of(&name, &term), term);
                (collection.members().into_iter().map(named).collect(), false)
            }
            _ => {
                let Items { terms, is_open } = collection.elements();
                let position = |index: usize| if is_open { Term::UNKNOWN } else { Value::from(index as i64).into() };
                (terms.iter().enumerate().map(|(index, term)| (position(index), term.clone())).collect(), is_open)
            }
        };
        let (mut names, mut results, outer) = (Vec::new(), Vec::new(), self.bindings.len());
        for (position, item) in rounds {
            self.bindings.extend(clause.key_name.as_ref().map(|name| (name.name.clone(), position)));
            self.bindings.push((clause.value_name.name.clone(), item));
            match condition.as_ref().map_or(Some(true), |condition| self.holds(condition)) {
                Some(true) => {
                    names.extend(key.as_ref().map(|key| self.eval(key)));
                    results.push(self.eval(value));
                }
                Some(false) => {}
                None => is_open = true,
            }
            self.bindings.truncate(outer);
        }
        if key.is_none() {
            return Term::List(Items::new(results, is_open));
        }
        let members = names.iter().zip(results).map(|(name, term)| Some((self.string(name)?, term)));
        members.collect::<Option<_>>().filter(|_| !is_open).map_or(Term::UNKNOWN, Term::Object)
    }

    /// `None` if it is not known how many there are.
    fn arguments(&mut self, call: &Call) -> Option<Vec<Term<'a>>> {
        let mut arguments: Vec<_> = call.arguments.iter().map(|argument| self.eval(argument)).collect();
        self.steps += arguments.iter().map(Term::breadth).sum::<usize>();
        if let Some(last) = arguments.pop_if(|_| call.expands_last) {
            let Items { terms, is_open: false } = last.elements() else { return None };
            arguments.extend(terms.iter().cloned());
        }
        Some(arguments)
    }

    /// Does `work` with only the names that the result of a rule file's function sees.
    fn within<T>(&mut self, function: &Function, arguments: Vec<Term<'a>>, work: impl FnOnce(&mut Self) -> T) -> T {
        let parameters = function.parameters.iter().cloned().zip(arguments).collect();
        let bindings = std::mem::replace(&mut self.bindings, parameters);
        let preamble = std::mem::replace(&mut self.preamble, Arc::clone(&function.preamble));
        let lets = std::mem::take(&mut self.lets);
        let result = work(self);
        (self.bindings, self.preamble, self.lets) = (bindings, preamble, lets);
        result
    }

    fn call(&mut self, call: &Call, span: Span) -> Term<'a> {
        let Some(arguments) = self.arguments(call) else { return Term::UNKNOWN };
        if let Some(function) = functions::find(&call.name.name) {
            let fits = function.arity.contains(&arguments.len());
            return fits.then(|| (function.body)(self, &arguments)).flatten().unwrap_or(Term::UNKNOWN);
        }
        if let Some(function) = self.world.function(&call.name.name) {
            return self.within(&function, arguments, |this| this.eval(&function.result));
        }
        let literal = |term| Expr { kind: ExprKind::Literal(self.value(term)), span };
        let call =
            Call { name: call.name.clone(), arguments: arguments.iter().map(literal).collect(), expands_last: false };
        self.delegate(ExprKind::Call(Box::new(call)), span)
    }

    fn literal(&mut self, expr: &Expr) -> Expr {
        let term = self.eval(expr);
        Expr { kind: ExprKind::Literal(self.value(&term)), span: expr.span }
    }

    /// Hands an operation on plain values to the language's evaluator.
    fn delegate(&mut self, kind: ExprKind, span: Span) -> Term<'a> {
        let mut findings = Findings::default();
        let value = Evaluator::new(&self.world.runtime, &mut NoNames, &mut findings).eval(&Expr { kind, span });
        if matches!(value.kind, Kind::Unknown(_)) || findings.has_errors() { Term::UNKNOWN } else { value.into() }
    }
}

/// The scope of an expression that is made of literals.
pub(in crate::rules) struct NoNames;

impl Scope for NoNames {
    fn resolve(&mut self, reference: &Reference, _: &mut Findings) -> (Value, usize) {
        (Value::DYNAMIC, reference.steps.len())
    }

    fn provider_function(&mut self, _: &Ident, _: &mut Findings) -> Option<Arc<FunctionSignature>> {
        None
    }
}
