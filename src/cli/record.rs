//! `--record`: writes play to a transcript as it happens.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use super::failure::Failure;
use super::files::create;
use crate::Reply;
use crate::game::{SaveEvent, is_automatic};
use crate::transcript::{Exchange, Transcript};

pub struct Recorder {
    file: File,
    /// The names of the saves that the player has made while recording, which a replay makes too.
    own_saves: Vec<String>,
}

impl Recorder {
    pub fn start(path: &Path, seed: u64, opening: &Reply) -> Result<Self, Failure> {
        let transcript = Transcript {
            seed,
            exchanges: vec![Exchange::new(None, Duration::ZERO, &opening.text())],
        };
        create(path, &transcript.to_string())
            .map(|file| Recorder {
                file,
                own_saves: Vec::new(),
            })
            .map_err(|error| match error.kind() {
                io::ErrorKind::AlreadyExists => Failure::File(format!(
                    "`{}` exists already; record under another name, or delete it first",
                    path.display()
                )),
                _ => Failure::file("write", path, &error),
            })
    }

    /// A replay has none of the player's saves, so the transcript must hold any that it needs.
    pub fn add(&mut self, wait: Duration, input: &str, reply: &Reply) -> io::Result<()> {
        let mut exchange = Exchange::new(Some(input), wait, &reply.text());
        for event in &reply.save_events {
            match event {
                SaveEvent::Saved { name, .. } if !is_automatic(name) => {
                    self.own_saves.push(name.clone())
                }
                SaveEvent::Restored { name, json } if !self.own_saves.contains(name) => {
                    exchange.provide_save(name, json)
                }
                SaveEvent::DescribedStore => exchange.accept_any_reply(),
                _ => {}
            }
        }
        self.file.write_all(exchange.to_string().as_bytes())
    }
}
