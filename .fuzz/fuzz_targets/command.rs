//! Any text as the lines that a player types.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mut game, _) = advent::Game::new(&advent_fuzz::HOUSE, 0);
    advent_fuzz::play(&mut game, text.lines());
});
