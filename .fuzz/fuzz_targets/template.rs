//! Any text as what a rule says.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    advent_fuzz::show_or_play(advent_fuzz::mill_with("say", text), &["Ann", "wait"]);
});
