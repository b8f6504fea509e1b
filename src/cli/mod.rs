//! Arguments, walking, threads and exit codes. Holds no check.

/// Runs the command line.
pub fn main() -> std::process::ExitCode {
    todo!()
}
