//! Input that is no plan.

/// Why a plan could not be judged. No message quotes the input, which may hold secrets.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlanError {
    /// There is no text.
    #[error("it is empty, so the command that wrote it may have failed; {ADVICE}")]
    Empty,
    /// It is the binary file that `plan -out` saves.
    #[error("it is a binary plan; turn it into JSON with `terraform show -json PLAN_FILE`")]
    Binary,
    /// It is a state, not a plan.
    #[error("it is a state, not a plan; {ADVICE}")]
    State,
    /// It is what `plan -json` logs while it runs.
    #[error("it is the log of `plan -json`, not the plan; {ADVICE}")]
    Log,
    /// The JSON ends early.
    #[error("the JSON ends early, so the file was cut short; write it again with `terraform show -json PLAN_FILE`")]
    Truncated,
    /// It is not JSON, or not text.
    #[error("it is not JSON (line {line}, column {column}); {ADVICE}, and let nothing else print into it")]
    #[non_exhaustive]
    NotJson {
        /// The line of the first mistake, counted from 1.
        line: usize,
        /// Its column.
        column: usize,
    },
    /// It is JSON of some other kind.
    #[error("it is JSON, but not a plan; {ADVICE}")]
    NotAPlan,
    /// A part of the plan is missing or has the wrong shape.
    #[error("a part of the plan is missing, repeated or of the wrong type (line {line}, column {column}); {ADVICE}")]
    #[non_exhaustive]
    Malformed {
        /// The line where that shows, counted from 1.
        line: usize,
        /// Its column.
        column: usize,
    },
    /// Its `format_version` has a major number that this version of terravet does not read.
    #[error(
        "it has format_version {major}.x, and this terravet reads up to 1.x; upgrade terravet, or run \
         `terraform show -json PLAN_FILE` with a version that writes 1.x"
    )]
    #[non_exhaustive]
    Version {
        /// The number before the dot.
        major: u32,
    },
}

const ADVICE: &str = "run `terraform plan -out=PLAN_FILE`, then `terraform show -json PLAN_FILE`";
