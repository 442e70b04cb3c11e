//! Any text as the script of a rule, and of a step in a schedule.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    advent_fuzz::show_or_play(
        advent_fuzz::mill_with("do", text),
        &["Ann", "wait", "wait", "undo"],
    );
    advent_fuzz::show_or_play(advent_fuzz::evening_with(text), &["wait", "north", "1", "undo"]);
});
