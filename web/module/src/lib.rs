//! The exports of the WebAssembly module. They pass only numbers, and the page copies bytes in and out of one buffer.
//!
//! This is a crate of its own because naming an export counts as unsafe code, which `advent` forbids.

use std::cell::RefCell;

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
    BUFFER.set(advent::answer_page(&BUFFER.take()).into_bytes());
    BUFFER.with_borrow(Vec::len)
}
