//! A root module and all that it calls. A module that is called twice stands in it once.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::load::Loader;
use super::manifest::Manifest;
use super::module::{Call, ItemId, Module};
use super::{Error, codes};
use crate::diagnostic::{Diagnostic, Findings, UncheckedKind};
use crate::source::normalize;
use crate::syntax::hcl::ExprKind;

const MAX_DEPTH: usize = 100;

/// An index into [`Tree::nodes`].
pub(super) type NodeId = usize;

pub(super) struct Tree {
    /// Each stands after those that it calls.
    pub nodes: Vec<Node>,
}

pub(super) struct Node {
    pub module: Arc<Module>,
    /// The value of `path.module`.
    pub path: PathBuf,
    /// The calls whose module is on disk.
    pub children: FxHashMap<ItemId, NodeId>,
    pub is_root: bool,
    /// It is someone else's code, which `terraform init` fetched.
    pub is_installed: bool,
}

impl Tree {
    pub fn load(
        loader: &Loader<'_>,
        folder: &Path,
        data_folder: &Path,
        findings: &mut Findings,
    ) -> Result<Self, Error> {
        let module = loader.root(&normalize(folder))?;
        if module.file_count == 0 {
            return Err(Error::NoConfiguration(folder.to_owned()));
        }
        if !module.has_text && !module.is_broken() {
            findings.skip(UncheckedKind::Module, folder.display().to_string(), "its files are empty", None);
        }
        let mut builder = Builder {
            loader,
            root: module.folder.clone(),
            data_folder,
            manifest: OnceCell::new(),
            nodes: Vec::new(),
            known: FxHashMap::default(),
            callers: Vec::new(),
            findings,
        };
        builder.add(
            Node { module, path: ".".into(), children: FxHashMap::default(), is_root: true, is_installed: false },
            "",
        );
        Ok(Self { nodes: builder.nodes })
    }

    pub fn root_id(&self) -> NodeId {
        self.nodes.len() - 1
    }

    pub fn root(&self) -> &Node {
        &self.nodes[self.root_id()]
    }
}

struct Builder<'a> {
    loader: &'a Loader<'a>,
    root: PathBuf,
    data_folder: &'a Path,
    manifest: OnceCell<Manifest>,
    nodes: Vec<Node>,
    /// By real folder, and by manifest key where that decides which modules it calls.
    known: FxHashMap<(PathBuf, String), NodeId>,
    callers: Vec<Arc<Module>>,
    findings: &'a mut Findings,
}

impl Builder<'_> {
    fn add(&mut self, mut node: Node, key_prefix: &str) -> NodeId {
        let module = Arc::clone(&node.module);
        self.callers.push(Arc::clone(&module));
        for (id, call) in module.calls() {
            if let Some(child) = self.child(&node, call, &format!("{key_prefix}{}", call.name.name)) {
                node.children.insert(id, child);
            }
        }
        self.callers.pop();
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    fn manifest(&self) -> &Manifest {
        self.manifest.get_or_init(|| Manifest::read(self.loader.sources, &self.root.join(self.data_folder)))
    }

    fn child(&mut self, parent: &Node, call: &Call, key: &str) -> Option<NodeId> {
        let child = self.locate(parent, call, key).map_err(|problem| self.report(parent, call, problem)).ok()?;
        let identity =
            (child.module.real_folder().to_owned(), if self.manifest().has(key) { key } else { "" }.to_owned());
        if let Some(&known) = self.known.get(&identity) {
            return Some(known);
        }
        let id = self.add(child, &format!("{key}."));
        self.known.insert(identity, id);
        Some(id)
    }

    fn locate(&self, parent: &Node, call: &Call, key: &str) -> Result<Node, Problem> {
        let source = call.source.literal_text().ok_or(Problem::Unchecked("its source is not a literal".into()))?;
        let is_local = matches!(source.split(['/', '\\']).next(), Some("." | ".."));
        let (module, path) = if is_local {
            if let Some((_, span)) = call.version {
                let error = Diagnostic::error(codes::MODULE_SOURCE, "a module with a local source takes no version");
                return Err(Problem::Wrong(Box::new(error.at(call.source.span).with_related(span, "remove this"))));
            }
            let source = source.replace('\\', "/");
            (self.local(&parent.module, Path::new(&source), call)?, normalize(&parent.path.join(source)))
        } else {
            check_remote_form(source, call)?;
            let path = self.manifest().folder(key, source, call).map_err(|why| Problem::Unchecked(why.into()))?;
            let module = self.loader.called(&normalize(&self.root.join(path)));
            (module.map_err(|error| Problem::Unchecked(format!("{error}; run `terraform get`")))?, path.to_owned())
        };
        if self.callers.iter().any(|caller| caller.real_folder() == module.real_folder()) {
            let message =
                format!("module.{} calls the module that it stands in, or one that calls that", call.name.name);
            return Err(Problem::wrong(call, message, "a module cannot call itself, directly or not"));
        }
        if self.callers.len() > MAX_DEPTH {
            return Err(Problem::Unchecked(format!("modules are nested deeper than the limit of {MAX_DEPTH}")));
        }
        let is_installed = parent.is_installed || !is_local;
        Ok(Node { module, path, children: FxHashMap::default(), is_root: false, is_installed })
    }

    fn local(&self, parent: &Module, source: &Path, call: &Call) -> Result<Arc<Module>, Problem> {
        let load = |base: &Path| self.loader.called(&normalize(&base.join(source)));
        // Terraform resolves the symbolic links in a called module's path before it goes on from there.
        let is_linked = self.callers.len() > 1
            && std::path::absolute(&parent.folder).is_ok_and(|path| normalize(&path) != parent.real_folder());
        load(if is_linked { parent.real_folder() } else { &parent.folder }).map_err(|error| {
            let message = format!("the source of module.{} is no folder that can be read", call.name.name);
            Problem::wrong(call, message, &error.to_string())
        })
    }

    fn report(&mut self, parent: &Node, call: &Call, problem: Problem) {
        match problem {
            _ if matches!(call.source.kind, ExprKind::Invalid) => {}
            Problem::Wrong(_) if parent.module.broken_files.contains(&call.source.span.file) => {}
            Problem::Wrong(error) => self.findings.push(*error),
            Problem::Unchecked(reason) => {
                self.findings.skip(UncheckedKind::Module, format!("module.{}", call.name.name), reason, call.header);
            }
        }
    }
}

enum Problem {
    Wrong(Box<Diagnostic>),
    Unchecked(String),
}

impl Problem {
    fn wrong(call: &Call, message: String, note: &str) -> Self {
        Self::Wrong(Box::new(Diagnostic::error(codes::MODULE_SOURCE, message).at(call.source.span).with_note(note)))
    }
}

/// A registry address has three parts, and every other remote form has a host or a scheme.
fn check_remote_form(source: &str, call: &Call) -> Result<(), Problem> {
    let package = source.split("//").next().unwrap_or_default();
    let first = package.split('/').next().unwrap_or_default();
    if source.starts_with('/') || first.contains(['.', ':', '@']) || package.split('/').count() >= 3 {
        return Ok(());
    }
    let message = format!("{source:?} is neither a local path nor the address of a remote module");
    Err(Problem::wrong(call, message, "a local path starts with ./ or ../"))
}
