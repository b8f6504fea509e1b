//! A provider for tests: a shell script gives the handshake, and a thread of the test serves its socket.

mod server_type;

use std::os::unix::net::UnixListener;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io, thread};

use bytes::Bytes;
use h2::RecvStream;
use h2::server::SendResponse;
use http::{HeaderMap, HeaderValue, Request, Response};
use prost::Message;
use tempfile::TempDir;

use super::grpc::{PREFIX_BYTES, frame, next_chunk};
use super::messages;
use super::process::Protocol;

type Outcome = Result<(), Box<dyn std::error::Error + Send + Sync>>;

/// Serves the resource type `mock_server`. See `server_type.rs` for its attributes and checks.
pub struct MockProvider {
    folder: TempDir,
    binary: PathBuf,
}

impl MockProvider {
    /// Writes `terraform-provider-mock_v1.0.0` into a temporary folder.
    pub fn new(protocol: Protocol) -> io::Result<Self> {
        let folder = tempfile::tempdir()?;
        let socket = folder.path().join("socket");
        let listener = UnixListener::bind(&socket)?;
        listener.set_nonblocking(true)?;
        thread::spawn(move || {
            tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(listen(listener, protocol))
        });
        let major = if protocol == Protocol::V5 { 5 } else { 6 };
        Self::with_script(folder, &format!("echo '1|{major}|unix|{}|grpc|'\nexec sleep 600", socket.display()))
    }

    /// A program that runs these shell commands and serves nothing.
    pub fn impostor(commands: &str) -> io::Result<Self> {
        Self::with_script(tempfile::tempdir()?, commands)
    }

    fn with_script(folder: TempDir, commands: &str) -> io::Result<Self> {
        let binary = folder.path().join("terraform-provider-mock_v1.0.0");
        let script = format!("#!/bin/sh\necho $$ >>\"${{0%/*}}/pids\"\n{commands}\n");
        // A file that this process had open for writing could be busy when another test's thread has just forked.
        let write = r#"printf %s "$1" >"$0" && chmod +x "$0""#;
        Command::new("/bin/sh").args(["-c", write]).arg(&binary).arg(script).status()?;
        Ok(Self { folder, binary })
    }

    /// The program to start.
    pub fn binary(&self) -> &Path {
        &self.binary
    }

    /// For each time that it was started, whether that process still runs.
    pub fn running(&self) -> Vec<bool> {
        let runs = |pid: &str| {
            Command::new("/bin/sh").args(["-c", "kill -0 $0", pid]).output().is_ok_and(|out| out.status.success())
        };
        fs::read_to_string(self.folder.path().join("pids")).unwrap_or_default().lines().map(runs).collect()
    }
}

async fn listen(listener: UnixListener, protocol: Protocol) -> Outcome {
    let listener = tokio::net::UnixListener::from_std(listener)?;
    loop {
        tokio::spawn(serve(listener.accept().await?.0, protocol));
    }
}

async fn serve(socket: tokio::net::UnixStream, protocol: Protocol) -> Outcome {
    let mut connection = h2::server::handshake(socket).await?;
    while let Some((request, respond)) = connection.accept().await.transpose()? {
        tokio::spawn(answer(request, respond, protocol));
    }
    Ok(())
}

/// Returning early resets the stream, which the client sees as a crash.
async fn answer(mut request: Request<RecvStream>, mut respond: SendResponse<Bytes>, protocol: Protocol) -> Outcome {
    let mut body = Vec::new();
    while let Some(chunk) = next_chunk(request.body_mut()).await? {
        body.extend(chunk);
    }
    let reply = match (request.uri().path(), protocol) {
        ("/tfplugin5.Provider/GetSchema", Protocol::V5) | ("/tfplugin6.Provider/GetProviderSchema", Protocol::V6) => {
            server_type::schema(protocol).encode_to_vec()
        }
        ("/tfplugin5.Provider/ValidateResourceTypeConfig", Protocol::V5)
        | ("/tfplugin6.Provider/ValidateResourceConfig", Protocol::V6) => {
            let config = messages::Validate::decode(&body[PREFIX_BYTES..])?.config.unwrap_or_default();
            messages::ValidateReply { diagnostics: server_type::validate(&config.msgpack).ok_or("panic")? }
                .encode_to_vec()
        }
        _ => {
            respond.send_response(Response::builder().header("grpc-status", "12").body(())?, true)?;
            return Ok(());
        }
    };
    let mut stream = respond.send_response(Response::new(()), false)?;
    stream.send_data(frame(&reply), false)?;
    stream.send_trailers(HeaderMap::from_iter([("grpc-status".parse()?, HeaderValue::from(0))]))?;
    Ok(())
}
