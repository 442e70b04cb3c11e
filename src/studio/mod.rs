//! What the studio asks of its workers: a request in JSON, and an answer in JSON.
//!
//! Each worker has a copy of the project's files. A test writes `web/studio/types.d.ts` from the types here.

mod origins;
mod overview;
mod place;
mod play;
mod project;
mod requests;
mod solving;
mod testing;

use std::cell::RefCell;

use crate::editor::LanguageServer;
use crate::web::envelope;
use play::Player;
use project::Project;
use requests::Request;

#[cfg(feature = "cli")]
pub use project::FileChange;

/// What a worker keeps between requests.
#[derive(Default)]
struct Worker {
    project: Project,
    server: LanguageServer,
    player: Option<Player>,
    /// The page that the player's frame was last given.
    frame: String,
}

/// A worker while it answers one request.
pub struct Studio<'a> {
    worker: &'a mut Worker,
    /// Passes on news of a long request, as JSON.
    tell: &'a dyn Fn(&str),
}

thread_local! {
    static WORKER: RefCell<Worker> = RefCell::default();
}

/// Answers one request of the studio, such as `{"test": {}}`, with `{"ok": ...}` or `{"error": "..."}`.
pub fn answer(request: &[u8], tell: &dyn Fn(&str)) -> String {
    envelope(match serde_json::from_slice::<Request>(request) {
        Ok(request) => {
            WORKER.with_borrow_mut(|worker| request.answer(&mut Studio { worker, tell }))
        }
        Err(error) => Err(error.to_string()),
    })
}

#[cfg(test)]
mod typescript {
    use crate::web::typescript::Declarations;

    #[test]
    fn the_studios_types_are_fresh() {
        let declarations = Declarations::of(|declarations| {
            super::requests::declare_each(declarations);
            ts_rs::TypeVisitor::visit::<super::solving::SolverNews>(declarations);
        });
        declarations
            .without_the_pages()
            .assert_written("web/studio/types.d.ts", "StudioRequests");
    }
}
