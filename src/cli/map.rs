//! `advent map`: writes a picture of a world.

use std::path::PathBuf;
use std::process::ExitCode;

use super::failure::Failure;
use super::kinds::Product;
use super::worlds::Origin;
use crate::map;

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
    let is_dot = file
        .and_then(|path| path.extension())
        .is_some_and(|ending| ending.eq_ignore_ascii_case("dot"));
    let draw = if is_dot { map::dot } else { map::svg };
    super::deliver(Product::Map, draw(&world.compiled).as_bytes(), file)
}
