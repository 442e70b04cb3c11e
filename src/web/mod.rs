//! The game as a web page sees it: a request in JSON, and an answer in JSON.
//!
//! The shapes are declared once, in [`requests`] and the modules of their answers. A test writes `web/page/types.d.ts` from them.

pub mod cover;
pub mod mirror;
mod page;
pub mod pieces;
pub mod requests;
mod scene;
pub mod turn;
#[cfg(test)]
pub mod typescript;

use std::cell::RefCell;

use serde_json::json;

use page::Page;
use requests::Request;

thread_local! {
    static PAGE: RefCell<Option<Page>> = const { RefCell::new(None) };
}

/// Answers one request of the page, such as `{"start": {"seed": "7"}}`, with `{"ok": ...}` or `{"error": "..."}`.
pub fn answer(request: &[u8]) -> String {
    let result = match serde_json::from_slice::<Request>(request) {
        Ok(request) => PAGE.with_borrow_mut(|page| request.answer(page)),
        Err(error) => Err(error.to_string()),
    };
    envelope(result)
}

/// An answer that is JSON already, or an error, as the JSON that a page is given.
pub fn envelope(result: Result<String, String>) -> String {
    match result {
        Ok(answer) => format!("{{\"ok\":{answer}}}"),
        Err(error) => json!({ "error": error }).to_string(),
    }
}
