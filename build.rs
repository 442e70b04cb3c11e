//! Copies the bundled worlds into the binary, as the table that `src/cli/worlds.rs` includes.
//!
//! Cargo recompiles a package whenever its build script runs. With the `checkout` feature the binary reads `worlds/`
//! as it runs, so the copy is renewed only along with the code. Without it, any change to a world renews the copy.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

#[path = "src/cli/worlds/folder.rs"]
mod folder;

fn main() -> io::Result<()> {
    let watched = if cfg!(feature = "checkout") {
        "src"
    } else {
        "worlds"
    };
    println!("cargo::rerun-if-changed={watched}");

    let mut table = String::from("&[\n");
    for (name, bytes) in folder::read_all(Path::new("worlds"))? {
        table += &format!("({name:?}, b\"{}\"),\n", bytes.escape_ascii());
    }
    table += "]\n";
    let output = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(output.join("worlds.rs"), table)
}
