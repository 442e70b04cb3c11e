//! Sends what a command has made to a file or to standard output.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use super::failure::Failure;
use super::files;
use super::kinds::Product;

/// Writes `bytes` to the file and says so, or with no file prints them.
pub fn deliver(product: Product, bytes: &[u8], file: Option<&Path>) -> Result<ExitCode, Failure> {
    let Some(path) = file else {
        return print(bytes);
    };
    product.check_replaceable(path)?;
    files::write_atomically(path, bytes).map_err(|error| Failure::file("write", path, &error))?;
    print(format!("Wrote {}\n", path.display()).as_bytes())
}

pub fn print(bytes: &[u8]) -> Result<ExitCode, Failure> {
    io::stdout().write_all(bytes)?;
    Ok(ExitCode::SUCCESS)
}
