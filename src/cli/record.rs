//! `--record`: writes play to a transcript as it happens.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use super::failure::Failure;
use super::new::create;
use crate::Reply;
use crate::transcript::{Exchange, Transcript};

pub struct Recorder(File);

impl Recorder {
    pub fn start(path: &Path, seed: u64, opening: &Reply) -> Result<Self, Failure> {
        let transcript = Transcript { seed, exchanges: vec![Exchange::new(None, Duration::ZERO, &opening.text())] };
        create(path, &transcript.to_string()).map(Recorder).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => Failure::File(format!(
                "`{}` exists already; record under another name, or delete it first",
                path.display()
            )),
            _ => Failure::file("write", path, &error),
        })
    }

    pub fn add(&mut self, wait: Duration, input: &str, reply: &Reply) -> io::Result<()> {
        self.0.write_all(Exchange::new(Some(input), wait, &reply.text()).to_string().as_bytes())
    }
}
