//! The exports of the WebAssembly module. They pass only numbers, and the page copies bytes in and out of one buffer.
//!
//! This is a crate of its own because naming an export or an import counts as unsafe code, which `advent` forbids.

use std::cell::RefCell;

#[cfg(not(feature = "studio"))]
use advent::answer_page as answer_request;

#[cfg(feature = "studio")]
#[link(wasm_import_module = "studio")]
unsafe extern "C" {
    /// Has the worker pass on the JSON at this address, while a long request is still under way.
    safe fn tell(address: usize, length: usize);
}

#[cfg(feature = "studio")]
fn answer_request(request: &[u8]) -> String {
    advent::answer_studio(request, &|news| {
        tell(news.as_ptr().expose_provenance(), news.len())
    })
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room in the buffer for a request of `length` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) {
    BUFFER.set(vec![0; length]);
}

/// Where the buffer is now, in the module's memory.
#[unsafe(no_mangle)]
pub extern "C" fn address() -> usize {
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr().expose_provenance())
}

/// Replaces the request in the buffer with its answer, and gives the answer's length.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    BUFFER.set(answer_request(&BUFFER.take()).into_bytes());
    BUFFER.with_borrow(Vec::len)
}
