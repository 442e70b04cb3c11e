//! Any text as a rule's script.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    advent_fuzz::show_or_play(
        advent_fuzz::mill_with("do", text),
        &["Ann", "wait", "wait", "undo"],
    );
});
