//! `moved`, `removed` and `import` blocks.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::arguments::{invalid, is_fixed, provider_address, reference, take_flag};
use super::layout::{Layout, Take};
use super::provisioner;
use crate::diagnostic::{Diagnostic, Findings};
use crate::provider::TypeKind;
use crate::source::Span;
use crate::syntax::hcl::{Block, Expr, ExprKind, Reference, Step};
use crate::terraform::codes;
use crate::terraform::module::{Import, Name, Repeat, Space};

const MOVED: Layout = Layout::new(&["from", "to"], &[]);
const REMOVED: Layout =
    Layout::new(&["from"], &[]).with_blocks(&[("connection", 0), ("lifecycle", 0), ("provisioner", 1)]);
const REMOVED_LIFECYCLE: Layout = Layout::new(&[], &["destroy"]);
const IMPORT: Layout = Layout::new(&["to"], &["for_each", "id", "identity", "provider"]);

/// The address of a module or a resource, or of one instance of either.
struct Address {
    is_in_module: bool,
    /// `None` for a module.
    resource: Option<Name>,
    has_keys: bool,
    /// The whole of it, if no key needs evaluating.
    fixed_text: Option<String>,
    span: Span,
}

impl Address {
    fn read(expr: &Expr, findings: &mut Findings) -> Option<Self> {
        let address = reference(expr).and_then(|reference| Self::parse(&reference, expr.span));
        if address.is_none() && !matches!(expr.kind, ExprKind::Invalid) {
            let help = "write TYPE.NAME or module.NAME, without quotes and without attributes";
            findings.push(refuse(expr.span, "this is not the address of a resource or a module").with_help(help));
        }
        address
    }

    fn read_fixed(expr: &Expr, findings: &mut Findings) -> Option<Self> {
        let address = Self::read(expr, findings)?;
        if address.fixed_text.is_none() {
            findings.push(refuse(expr.span, "the keys in this address must be literal"));
        }
        Some(address)
    }

    fn parse(reference: &Reference, span: Span) -> Option<Self> {
        // Each name, and whether a key follows it.
        let mut parts: Vec<(&SmolStr, bool)> = vec![(&reference.root.name, false)];
        let mut text = reference.root.name.to_string();
        for step in &reference.steps {
            match (step, parts.last_mut()) {
                (Step::Attribute(name), _) => {
                    parts.push((&name.name, false));
                    text += &format!(".{}", name.name);
                }
                (Step::Index(key, _), Some((_, has_key @ false))) => {
                    *has_key = true;
                    if let ExprKind::Literal(key) = &key.kind {
                        text += &format!("[{:?}{:?}]", key.as_str(), key.as_i64());
                    }
                }
                _ => return None,
            }
        }
        let mut rest = parts.as_slice();
        while let [(module, false), _, after @ ..] = rest
            && *module == "module"
        {
            rest = after;
        }
        let resource =
            |kind, type_name: &SmolStr, name| Some(Name::new(Space::Resource(kind, type_name.clone()), name));
        let resource = match *rest {
            [] => None,
            [(type_name, false), (name, _)] if type_name != "data" => resource(TypeKind::Resource, type_name, name),
            [(data, false), (type_name, false), (name, _)] if data == "data" => {
                resource(TypeKind::Data, type_name, name)
            }
            [(managed, false), (type_name, false), (name, _)] if managed == "resource" => {
                resource(TypeKind::Resource, type_name, name)
            }
            _ => return None,
        };
        let (is_in_module, has_keys) = (rest.len() < parts.len(), parts.iter().any(|(_, has_key)| *has_key));
        Some(Self { is_in_module, resource, has_keys, fixed_text: is_fixed(reference).then_some(text), span })
    }

    fn is_data(&self) -> bool {
        matches!(self.resource, Some(Name { space: Space::Resource(TypeKind::Data, _), .. }))
    }
}

fn refuse(span: Span, message: &str) -> Diagnostic {
    Diagnostic::error(codes::INVALID_ADDRESS, message).at(span)
}

pub(super) fn moved(block: Block, findings: &mut Findings) {
    let header = block.header;
    let mut body = MOVED.open_block(block, findings);
    let [from, to] = ["from", "to"].map(|name| Address::read_fixed(&body.take_required(name), findings));
    if let Some((from, to)) = from.zip(to).filter(|(from, to)| from.resource.is_some() != to.resource.is_some()) {
        let error = refuse(header, "a moved block goes from resource to resource, or from module to module");
        findings.push(error.with_related(from.span, "from").with_related(to.span, "to"));
    }
}

pub(super) fn removed(block: Block, findings: &mut Findings) {
    let mut body = REMOVED.open_block(block, findings);
    match Address::read_fixed(&body.take_required("from"), findings) {
        Some(from) if from.has_keys => {
            findings.push(refuse(from.span, "a removed block names a whole resource or module, without instance keys"));
        }
        Some(from) if from.is_data() => findings.push(refuse(from.span, "a data source needs no removed block")),
        _ => {}
    }
    if let Some(lifecycle) = body.take_single_block("lifecycle", findings) {
        take_flag(&mut REMOVED_LIFECYCLE.open_block(lifecycle, findings), "destroy", findings);
    }
    for provisioner in provisioner::take_all(&mut body, findings).1.iter().filter(|found| !found.runs_at_destroy) {
        findings.push(invalid(provisioner.header, "a provisioner in a removed block needs `when = destroy`"));
    }
}

/// The targets of a module's `import` blocks so far.
#[derive(Default)]
pub(super) struct Imports(FxHashMap<String, Span>);

impl Imports {
    pub fn add(&mut self, block: Block, findings: &mut Findings) -> Import {
        let header = block.header;
        let mut body = IMPORT.open_block(block, findings);
        let (id, identity) = (body.take("id"), body.take("identity"));
        if id.is_some() == identity.is_some() {
            findings.push(invalid(header, "an import block needs exactly one of id and identity"));
        }
        if let Some(expr) = body.take("provider") {
            provider_address(&expr, findings);
        }
        let repeat = body.take("for_each").map_or(Repeat::Once, Repeat::ForEach);
        let target = Address::read(&body.take_required("to"), findings).and_then(|to| self.target(to, findings));
        Import { header, target, id, identity, repeat }
    }

    fn target(&mut self, to: Address, findings: &mut Findings) -> Option<(Name, Span)> {
        if to.resource.is_none() || to.is_data() {
            findings.push(refuse(to.span, "only a managed resource can be imported"));
            return None;
        }
        if let Some(first) = to.fixed_text.and_then(|text| self.0.insert(text, to.span)) {
            let error = Diagnostic::error(codes::DUPLICATE_DECLARATION, "this resource is imported twice");
            findings.push(error.at(to.span).with_related(first, "the first import"));
        }
        to.resource.filter(|_| !to.is_in_module).map(|name| (name, to.span))
    }
}
