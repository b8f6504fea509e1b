//! Speaks the language server protocol. Holds no knowledge of Terraform.
//!
//! One thread does all the work. It handles every message that has arrived, and only then takes one step of checking, so
//! edits that come in a burst cost one check.

mod answers;
mod capabilities;
mod documents;
mod edits;
mod findings;
mod lines;
mod transport;

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Context;
use gen_lsp_types as lsp;
use lsp_server::{ErrorCode, Notification, Request, Response, ResponseError};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use url::Url;

use crate::project::{Snapshot, Workspace, threads};
use capabilities::Client;
use documents::{Document, Documents};
use findings::Shown;
use transport::{Inbox, Incoming, Outbox};

/// How a session ended.
pub(crate) enum Ending {
    AfterShutdown,
    /// The editor left without asking for a shutdown.
    Abrupt,
}

type Answer<T> = Result<T, ResponseError>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

struct Server {
    phase: Phase,
    outbox: Outbox,
    client: Client,
    documents: Documents,
    workspace: Workspace,
    /// The findings that were last published, as values and as the editor got them.
    snapshot: Snapshot,
    shown: BTreeMap<Url, Shown>,
    /// A step of checking hit a bug. It would hit it again, so the next waits for a message.
    is_stalled: bool,
}

/// Serves the editor on standard input and output until it leaves.
pub(crate) fn serve() -> anyhow::Result<Ending> {
    let mut inbox = Inbox::of_standard_input().context("cannot start a thread")?;
    let mut server = Server::new();
    while !server.outbox.is_closed {
        match inbox.next(server.next_work()) {
            None => server.work(),
            Some(Incoming::End) => break,
            Some(Incoming::Notification(note)) if note.method == "exit" => break,
            Some(Incoming::Notification(note)) => server.take_note(note),
            Some(Incoming::Request(request)) => server.respond(request),
            Some(Incoming::Cancelled(id)) => {
                let response_result = Err(refusal(ErrorCode::RequestCanceled, "the request was cancelled"));
                server.outbox.send(Response { id, response_result });
            }
            Some(Incoming::Malformed { id, code, reason }) => server.outbox.refuse(&id, code, &reason),
        }
    }
    Ok(if server.phase == Phase::ShutDown { Ending::AfterShutdown } else { Ending::Abrupt })
}

impl Server {
    fn new() -> Self {
        Self {
            phase: Phase::Starting,
            outbox: Outbox::default(),
            client: Client::default(),
            documents: Documents::default(),
            workspace: Workspace::new(),
            snapshot: Snapshot::default(),
            shown: BTreeMap::new(),
            is_stalled: false,
        }
    }

    fn next_work(&self) -> Option<Duration> {
        if self.phase == Phase::Serving && !self.is_stalled { self.workspace.next_work() } else { None }
    }

    fn work(&mut self) {
        let step = guarded(|| {
            if let Some(snapshot) = self.workspace.work() {
                self.publish(snapshot);
            }
            Ok(())
        });
        if let Err(error) = step {
            self.is_stalled = true;
            self.outbox.log_error(&format!("the findings are out of date: {}", error.message));
        }
    }

    fn respond(&mut self, Request { id, method, params }: Request) {
        let response_result = guarded(|| self.answer(&method, params));
        self.outbox.send(Response { id, response_result });
    }

    fn answer(&mut self, method: &str, params: Value) -> Answer<Value> {
        match (self.phase, method) {
            (Phase::Starting, "initialize") => Ok(self.initialize(&params)),
            (Phase::Starting, _) => Err(refusal(ErrorCode::ServerNotInitialized, "send `initialize` first")),
            (Phase::ShutDown, _) => Err(refusal(ErrorCode::InvalidRequest, "the server has been shut down")),
            (_, "initialize") => Err(refusal(ErrorCode::InvalidRequest, "the server is initialized already")),
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (_, "textDocument/completion") => self.call(Self::complete, params),
            (_, "textDocument/signatureHelp") => self.call(Self::signature, params),
            (_, "textDocument/hover") => self.call(Self::hover, params),
            (_, "textDocument/definition") => self.call(Self::definition, params),
            (_, "textDocument/references") => self.call(Self::references, params),
            (_, "textDocument/prepareRename") => self.call(Self::prepare_rename, params),
            (_, "textDocument/rename") => self.call(Self::rename, params),
            (_, "textDocument/documentSymbol") => self.call(Self::symbols, params),
            (_, "textDocument/codeAction") => self.call(Self::code_actions, params),
            (_, "textDocument/formatting") => self.call(Self::format, params),
            _ => Err(refusal(ErrorCode::MethodNotFound, format!("there is no method {method:?}"))),
        }
    }

    fn call<P: DeserializeOwned, R: Serialize>(
        &mut self,
        handler: fn(&mut Self, P) -> Answer<R>,
        params: Value,
    ) -> Answer<Value> {
        let result = handler(self, read(params)?)?;
        serde_json::to_value(result).map_err(|cause| refusal(ErrorCode::InternalError, cause.to_string()))
    }

    fn initialize(&mut self, params: &Value) -> Value {
        self.phase = Phase::Serving;
        self.client = Client::new(params);
        self.documents.encoding = self.client.encoding;
        let folders = capabilities::folders(params);
        folders.iter().for_each(|folder| self.documents.add_folder(folder));
        self.workspace.set_folders(self.documents.folders());
        // Messages name files from the working folder, and outside a git checkout it bounds what `file()` may read.
        if let Some(folder) = folders.first().and_then(|folder| folder.to_file_path().ok()) {
            let _ = std::env::set_current_dir(folder);
        }
        capabilities::of_server(self.client.encoding)
    }

    fn take_note(&mut self, Notification { method, params }: Notification) {
        if self.phase != Phase::Serving {
            return;
        }
        self.is_stalled = false;
        if let Err(error) = guarded(|| self.obey(&method, params)) {
            self.outbox.log_error(&format!("{method}: {}", error.message));
        }
    }

    fn obey(&mut self, method: &str, params: Value) -> Answer<()> {
        match method {
            "initialized" if self.client.watches_files => {
                let method = "client/registerCapability".to_owned();
                self.outbox.send(Request::new("watch".to_owned().into(), method, capabilities::watchers()));
            }
            "textDocument/didOpen" => {
                let params: lsp::DidOpenTextDocumentParams = read(params)?;
                // An editor may drop a file's findings when it closes or opens it, so they are sent in any case.
                if let Some(shown) = self.shown.get_mut(&params.text_document.uri) {
                    shown.forget_version();
                }
                supply(&mut self.workspace, self.documents.open(params.text_document));
            }
            "textDocument/didChange" => match self.documents.change(read(params)?) {
                Some(document) => supply(&mut self.workspace, document),
                None => return Err(refusal(ErrorCode::InvalidParams, "the document is not open")),
            },
            "textDocument/didClose" => {
                let params: lsp::DidCloseTextDocumentParams = read(params)?;
                if let Some(path) = self.documents.close(&params.text_document.uri).and_then(|closed| closed.path) {
                    self.workspace.close(&path);
                }
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => self.workspace.look_at_disk(),
            "workspace/didChangeWorkspaceFolders" => {
                let lsp::DidChangeWorkspaceFoldersParams { event } = read(params)?;
                event.removed.iter().for_each(|folder| self.documents.remove_folder(&folder.uri));
                event.added.iter().for_each(|folder| self.documents.add_folder(&folder.uri));
                self.workspace.set_folders(self.documents.folders());
            }
            _ => {}
        }
        Ok(())
    }
}

fn supply(workspace: &mut Workspace, document: &Document) {
    if let Some(path) = &document.path {
        workspace.supply(path, &document.text);
    }
}

/// Turns a panic in a handler into an error for its one message.
fn guarded<T>(handler: impl FnOnce() -> Answer<T>) -> Answer<T> {
    threads::isolated(|| Ok(handler())).unwrap_or_else(|bug| Err(refusal(ErrorCode::InternalError, bug.to_string())))
}

fn read<P: DeserializeOwned>(params: Value) -> Answer<P> {
    serde_json::from_value(params)
        .map_err(|cause| refusal(ErrorCode::InvalidParams, format!("invalid params: {cause}")))
}

fn refusal(code: ErrorCode, message: impl Into<String>) -> ResponseError {
    ResponseError { code: code as i32, message: message.into(), data: None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_in_a_handler_is_an_internal_error() {
        let answer = guarded::<()>(|| panic!("a stand-in for a bug"));
        assert_eq!(answer.map_err(|error| error.code), Err(ErrorCode::InternalError as i32));
    }
}

/// An entry point for fuzz targets.
#[cfg(feature = "internals")]
pub mod internals {
    /// How many messages the bytes hold, malformed ones included.
    pub fn count_messages(mut bytes: &[u8]) -> usize {
        std::iter::from_fn(|| super::transport::read_message(&mut bytes).ok().flatten()).count()
    }
}
