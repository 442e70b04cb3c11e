//! `advent map`: writes a picture of a world.

use std::path::PathBuf;
use std::process::ExitCode;

use super::failure::Failure;
use super::kinds::{Product, has_ending};
use super::output::deliver;
use super::worlds::Origin;
use crate::tools::{self, MapFormat};

#[derive(clap::Args)]
pub struct Options {
    /// A world's file, or the name of a bundled world
    world: PathBuf,
    /// The file to write, ending in .svg or .dot. Unless given, SVG goes to standard output
    #[arg(short, long, value_name = "FILE", value_parser = picture_file)]
    output: Option<PathBuf>,
}

fn picture_file(path: &str) -> Result<PathBuf, &'static str> {
    let is_known = [".svg", ".dot"]
        .iter()
        .any(|ending| path.to_lowercase().ends_with(ending));
    is_known
        .then(|| path.into())
        .ok_or("its name must end in .svg or .dot")
}

pub fn run(options: &Options) -> Result<ExitCode, Failure> {
    let world = Origin::find(&options.world)?.load()?;
    let file = options.output.as_deref();
    let format = match file {
        Some(path) if has_ending(path, "dot") => MapFormat::Dot,
        _ => MapFormat::Svg,
    };
    deliver(Product::Map, tools::map(&world, format).as_bytes(), file)
}
