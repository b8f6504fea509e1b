//! Messages on standard input and output. Nothing that comes in, however malformed, ends the stream.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, BufRead, BufWriter, Read, Write};
use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId};
use regex::bytes::{Captures, Regex};
use serde::Serialize;
use serde_json::{Value, json};

/// Room for the largest file that is checked, with the escapes that JSON adds.
const MAX_MESSAGE_BYTES: u64 = 64 << 20;
/// No header is longer, so only this much of the end of a line is kept.
const MAX_HEADER_BYTES: usize = 1024;

pub(super) enum Incoming {
    Request(Request),
    Notification(Notification),
    /// A request that was cancelled before its turn came.
    Cancelled(RequestId),
    /// `id` is null unless the message has one that can be read.
    Malformed {
        id: Value,
        code: ErrorCode,
        reason: String,
    },
    End,
}

/// The messages that have arrived, and are not handled yet.
pub(super) struct Inbox {
    receiver: Receiver<Incoming>,
    queue: VecDeque<Incoming>,
}

impl Inbox {
    pub fn of_standard_input() -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        std::thread::Builder::new().spawn(move || {
            let mut input = io::stdin().lock();
            while let Ok(Some(incoming)) = read_message(&mut input) {
                if sender.send(incoming).is_err() {
                    break;
                }
            }
        })?;
        Ok(Self { receiver, queue: VecDeque::new() })
    }

    /// The next message, if one comes in time. Without a `patience` it waits for one.
    pub fn next(&mut self, patience: Option<Duration>) -> Option<Incoming> {
        if self.queue.is_empty() {
            match self.receiver.recv_timeout(patience.unwrap_or(Duration::MAX)) {
                Ok(incoming) => self.queue.push_back(incoming),
                Err(RecvTimeoutError::Timeout) => return None,
                Err(RecvTimeoutError::Disconnected) => return Some(Incoming::End),
            }
        }
        while let Ok(incoming) = self.receiver.try_recv() {
            match incoming {
                Incoming::Notification(note) if note.method == "$/cancelRequest" => self.cancel(&note.params["id"]),
                other => self.queue.push_back(other),
            }
        }
        self.queue.pop_front()
    }

    fn cancel(&mut self, id: &Value) {
        let Ok(id) = serde_json::from_value::<RequestId>(id.clone()) else { return };
        let is_meant = |waiting: &&mut Incoming| matches!(waiting, Incoming::Request(request) if request.id == id);
        if let Some(waiting) = self.queue.iter_mut().rev().find(is_meant) {
            *waiting = Incoming::Cancelled(id);
        }
    }
}

/// `None` at the end of the input.
pub(super) fn read_message(input: &mut impl BufRead) -> io::Result<Option<Incoming>> {
    let (mut length, mut has_other_lines) = (None, false);
    while let Some(line) = read_end_of_line(input)? {
        if !line.is_empty() {
            length = stated_length(&line).or(length);
            has_other_lines = true;
            continue;
        }
        match length.take() {
            // The body is not skipped by its length, which may be wrong. The search for the next header passes over it.
            Some(length) if length > MAX_MESSAGE_BYTES => {
                let reason = format!("the message is larger than the limit of {} MiB", MAX_MESSAGE_BYTES >> 20);
                return Ok(Some(malformed(Value::Null, ErrorCode::InvalidRequest, reason)));
            }
            Some(length) => {
                let mut body = Vec::new();
                input.take(length).read_to_end(&mut body)?;
                if let Some(incoming) = parse(&body) {
                    return Ok(Some(incoming));
                }
                has_other_lines = false;
            }
            None if has_other_lines => {
                return Ok(Some(malformed(Value::Null, ErrorCode::ParseError, "the message has no Content-Length")));
            }
            None => {}
        }
    }
    Ok(None)
}

/// In lower case, and without the white space at its end.
fn read_end_of_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    while line.last() != Some(&b'\n') {
        line.drain(..line.len().saturating_sub(MAX_HEADER_BYTES));
        if input.take(8 * MAX_HEADER_BYTES as u64).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
    }
    Ok(Some(String::from_utf8_lossy(&line).trim_end().to_ascii_lowercase()))
}

/// After a message with a wrong length, the rest of its body stands before the next header on the same line.
fn stated_length(line: &str) -> Option<u64> {
    line.rsplit_once("content-length:")?.1.trim().parse().ok()
}

/// `None` for a response. The server's one request, for file watchers, needs no answer.
fn parse(body: &[u8]) -> Option<Incoming> {
    let message: Value = match serde_json::from_slice(body).or_else(|_| serde_json::from_slice(&mend_surrogates(body)))
    {
        Ok(message) => message,
        Err(cause) => return Some(malformed(Value::Null, ErrorCode::ParseError, format!("invalid JSON: {cause}"))),
    };
    let has = |member| message.get(member).is_some();
    if !has("method") && (has("result") || has("error")) {
        return None;
    }
    let id = message.get("id").filter(|id| id.is_number() || id.is_string()).cloned().unwrap_or_default();
    let parsed = match message {
        Value::Object(_) if has("id") => serde_json::from_value(message).ok().map(Incoming::Request),
        Value::Object(_) => serde_json::from_value(message).ok().map(Incoming::Notification),
        _ => None,
    };
    parsed.or_else(|| Some(malformed(id, ErrorCode::InvalidRequest, "this is neither a request nor a notification")))
}

/// An editor that keeps UTF-16 can send half of a surrogate pair. U+FFFD is as wide, so later positions stay right.
fn mend_surrogates(body: &[u8]) -> Cow<'_, [u8]> {
    static ESCAPES: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)").expect("the pattern is valid")
    });
    ESCAPES.replace_all(body, |escape: &Captures<'_>| match escape.get(1) {
        Some(_) => br"\ufffd".to_vec(),
        None => escape[0].to_vec(),
    })
}

fn malformed(id: Value, code: ErrorCode, reason: impl Into<String>) -> Incoming {
    Incoming::Malformed { id, code, reason: reason.into() }
}

/// Standard output.
#[derive(Default)]
pub(super) struct Outbox {
    /// Nobody reads any more.
    pub is_closed: bool,
}

impl Outbox {
    pub fn send(&mut self, message: impl Into<Message>) {
        self.is_closed |= message.into().write(&mut BufWriter::new(io::stdout().lock())).is_err();
    }

    pub fn notify(&mut self, method: &str, params: impl Serialize) {
        self.send(Notification::new(method.to_owned(), params));
    }

    /// Writes to the editor's log of this server.
    pub fn log_error(&mut self, message: &str) {
        self.notify("window/logMessage", json!({ "type": 1, "message": message }));
    }

    /// Answers a malformed message. [`Message`] cannot hold the null id that this may take.
    pub fn refuse(&mut self, id: &Value, code: ErrorCode, reason: &str) {
        let body =
            json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code as i32, "message": reason } }).to_string();
        let mut out = io::stdout().lock();
        self.is_closed |=
            write!(out, "Content-Length: {}\r\n\r\n{body}", body.len()).and_then(|()| out.flush()).is_err();
    }
}
