//! Why a provider could not be asked.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

/// A failure to talk to one provider binary.
#[derive(Debug, thiserror::Error)]
#[error("{} {fault}", binary.display())]
pub struct PluginError {
    pub(super) binary: PathBuf,
    pub(super) fault: Fault,
}

/// Reads as the end of a sentence about the binary.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("could not be started: {0}")]
    Start(#[from] io::Error),
    #[error("is not a provider: {0}")]
    NotAProvider(String),
    #[error("speaks plugin protocol {0}, and terravet speaks 5 and 6")]
    Protocol(String),
    #[error("did not answer within {0:?}; TERRAVET_PLUGIN_TIMEOUT sets the limit in seconds")]
    Silent(Duration),
    #[error("stopped in the middle of a call: {0}")]
    Crashed(String),
    #[error("refused a call with gRPC status {status}: {message}")]
    Refused { status: String, message: String },
    #[error("sent a reply that terravet cannot read: {0}")]
    Malformed(String),
    #[error("could not give its schema: {0}")]
    NoSchema(String),
    #[error("cannot be sent this configuration: {0}")]
    Unencodable(String),
}

impl PluginError {
    /// Whether the process was lost in a call, so that the next call starts a new one.
    pub fn is_crash(&self) -> bool {
        matches!(self.fault, Fault::Crashed(_))
    }

    /// Whether the provider was ended because it did not answer in time.
    pub fn is_timeout(&self) -> bool {
        matches!(self.fault, Fault::Silent(_))
    }

    /// Whether the provider is well, but does not serve this call.
    pub fn is_refusal(&self) -> bool {
        matches!(self.fault, Fault::Refused { .. })
    }
}

impl From<prost::DecodeError> for Fault {
    fn from(error: prost::DecodeError) -> Self {
        Self::Malformed(error.to_string())
    }
}
