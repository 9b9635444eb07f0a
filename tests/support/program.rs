//! Runs the `tilebeam` command.

use std::path::Path;
use std::process::Command;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_tilebeam");

/// The exit status, standard output and standard error, with no display to be had.
pub(crate) fn tilebeam(folder: &Path, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(BINARY);
    command.args(arguments.split_whitespace()).current_dir(folder);
    let output = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, errors)
}
