//! Unary gRPC calls over a local socket.

use std::time::Duration;

use bytes::{Buf, BufMut, Bytes, BytesMut};
use h2::RecvStream;
use h2::client::SendRequest;
use http::{HeaderMap, Request};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::runtime::Runtime;

use super::error::Fault;
use super::process::Address;

/// What providers themselves allow.
const MAX_MESSAGE_BYTES: usize = 256 << 20;
const WINDOW_BYTES: u32 = 16 << 20;
/// A compression flag and a length.
pub(super) const PREFIX_BYTES: usize = 5;

pub(super) struct Channel {
    sender: SendRequest<Bytes>,
    runtime: Runtime,
}

impl Channel {
    pub fn connect(address: &Address) -> Result<Self, Fault> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let sender = runtime.block_on(async {
            match address {
                #[cfg(unix)]
                Address::Unix(path) => open(tokio::net::UnixStream::connect(path).await?).await,
                #[cfg(not(unix))]
                Address::Unix(_) => Err(Fault::Start(std::io::ErrorKind::Unsupported.into())),
                Address::Loopback(socket) => {
                    let stream = tokio::net::TcpStream::connect(socket).await?;
                    stream.set_nodelay(true)?;
                    open(stream).await
                }
            }
        })?;
        Ok(Self { sender, runtime })
    }

    pub fn call(&self, method: &str, message: &[u8], timeout: Duration) -> Result<Bytes, Fault> {
        let exchange = async {
            let (headers, body) = send(self.sender.clone(), method, message).await?;
            receive(&headers, body).await
        };
        let reply = self.runtime.block_on(async { tokio::time::timeout(timeout, exchange).await });
        reply.map_err(|_| Fault::Silent(timeout))?
    }

    /// Reads a server's stream, and throws it away, whenever a call is waiting.
    pub fn drain(&self, method: &'static str) {
        let sender = self.sender.clone();
        self.runtime.spawn(async move {
            let (_, mut body) = send(sender, method, &[]).await?;
            while next_chunk(&mut body).await?.is_some() {}
            Ok::<_, Fault>(())
        });
    }
}

impl From<h2::Error> for Fault {
    fn from(error: h2::Error) -> Self {
        Self::Crashed(error.to_string())
    }
}

pub(super) fn frame(message: &[u8]) -> Bytes {
    let mut frame = BytesMut::with_capacity(PREFIX_BYTES + message.len());
    frame.put_u8(0);
    frame.put_u32(message.len() as u32);
    frame.put_slice(message);
    frame.freeze()
}

pub(super) async fn next_chunk(body: &mut RecvStream) -> Result<Option<Bytes>, h2::Error> {
    let Some(chunk) = body.data().await.transpose()? else { return Ok(None) };
    body.flow_control().release_capacity(chunk.len())?;
    Ok(Some(chunk))
}

async fn open(socket: impl AsyncRead + AsyncWrite + Unpin + Send + 'static) -> Result<SendRequest<Bytes>, Fault> {
    let mut builder = h2::client::Builder::new();
    builder.initial_window_size(WINDOW_BYTES).initial_connection_window_size(WINDOW_BYTES);
    let (sender, connection) = builder.handshake(socket).await?;
    tokio::spawn(connection);
    Ok(sender)
}

async fn send(sender: SendRequest<Bytes>, method: &str, message: &[u8]) -> Result<(HeaderMap, RecvStream), Fault> {
    let request = Request::post(format!("http://localhost{method}"))
        .header("content-type", "application/grpc")
        .header("te", "trailers")
        .body(())
        .map_err(|error| Fault::Unencodable(error.to_string()))?;
    let (response, mut stream) = sender.ready().await?.send_request(request, false)?;
    // A server that refuses the method closes the stream early; its response then says why.
    let _ = stream.send_data(frame(message), true);
    let (head, body) = response.await?.into_parts();
    Ok((head.headers, body))
}

async fn receive(headers: &HeaderMap, mut body: RecvStream) -> Result<Bytes, Fault> {
    check_status(headers)?;
    let mut reply = BytesMut::new();
    while let Some(chunk) = next_chunk(&mut body).await? {
        if reply.len() + chunk.len() > MAX_MESSAGE_BYTES {
            return Err(Fault::Malformed(format!("it is larger than {} MiB", MAX_MESSAGE_BYTES >> 20)));
        }
        reply.put(chunk);
    }
    check_status(&body.trailers().await?.unwrap_or_default())?;
    match (reply.try_get_u8(), reply.try_get_u32()) {
        (Ok(0), Ok(length)) if length as usize == reply.len() => Ok(reply.freeze()),
        _ => Err(Fault::Malformed("it is not one plain gRPC message".into())),
    }
}

fn check_status(headers: &HeaderMap) -> Result<(), Fault> {
    let text = |name| {
        let value = headers.get(name)?;
        Some(percent_encoding::percent_decode(value.as_bytes()).decode_utf8_lossy().escape_debug().to_string())
    };
    match text("grpc-status") {
        Some(status) if status != "0" => {
            Err(Fault::Refused { status, message: text("grpc-message").unwrap_or_default() })
        }
        _ => Ok(()),
    }
}
