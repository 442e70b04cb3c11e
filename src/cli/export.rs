//! `advent export`: writes a world, the engine and the page around them as one file.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;

use super::failure::Failure;
use super::kinds::Product;
use super::output::deliver;
use super::worlds::Origin;
use crate::export::{WorldFiles, page};

#[derive(clap::Args)]
pub struct Options {
    /// A world's file, or the name of a bundled world
    world: PathBuf,
    /// The file to write, ending in .html. Unless given, the page goes to standard output, if that is no terminal
    #[arg(short, long, value_name = "FILE", value_parser = page_file)]
    output: Option<PathBuf>,
}

pub fn page_file(path: &str) -> Result<PathBuf, &'static str> {
    let is_known = [".html", ".htm"]
        .iter()
        .any(|ending| path.to_lowercase().ends_with(ending));
    is_known
        .then(|| path.into())
        .ok_or("its name must end in .html")
}

pub fn run(options: &Options) -> Result<ExitCode, Failure> {
    let mut files = WorldFiles::default();
    let world = Origin::find(&options.world)?.load_showing(|name, bytes| files.add(name, bytes))?;
    if options.output.is_none() && std::io::stdout().is_terminal() {
        let (world, name) = (
            options.world.display(),
            options.world.with_extension("html"),
        );
        return Err(Failure::File(format!(
            "say which file to write the page to: `advent export {world} -o {}`",
            name.display()
        )));
    }
    deliver(
        Product::Page,
        page(&world, &files).as_bytes(),
        options.output.as_deref(),
    )
}
