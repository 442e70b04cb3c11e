//! Reloads a watched world while a line is being typed, and shows the result above that line.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;

use rustyline::ExternalPrinter;

use crate::Reply;
use crate::cli::session::Session;
use crate::cli::watch;

/// As much stack as the main thread has, so that a world that loads there loads here.
const STACK: usize = 8 << 20;

pub struct Notices(Sender<String>);

impl Notices {
    /// The printer gets a thread of its own, as it can block until the next line is begun.
    pub fn new(mut printer: impl ExternalPrinter + Send + 'static) -> Notices {
        let (sender, notices) = mpsc::channel();
        thread::spawn(move || {
            notices
                .into_iter()
                .try_for_each(|notice| printer.print(notice))
        });
        Notices(sender)
    }

    /// Runs `read`. Until it returns, each reload is printed in the words that `describe` gives.
    pub fn during<T>(
        &self,
        session: &mut Session,
        mut describe: impl FnMut(&mut Session, &Reply) -> String + Send,
        read: impl FnOnce() -> T,
    ) -> T {
        thread::scope(|scope| {
            let (_reading, finished) = mpsc::channel::<()>();
            let watch = move || {
                while finished.recv_timeout(watch::INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    if let Some(reply) = session.reload() {
                        self.0.send(describe(session, &reply)).unwrap_or_default();
                    }
                }
            };
            // Without the thread, the world is still reloaded when the line is entered.
            thread::Builder::new()
                .stack_size(STACK)
                .spawn_scoped(scope, watch)
                .ok();
            read()
        })
    }
}
