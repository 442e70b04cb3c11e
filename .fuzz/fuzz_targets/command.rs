//! Any text as the lines that a player types.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    for world in [&advent_fuzz::HOUSE, &advent_fuzz::PEOPLE] {
        let (mut game, _) = advent::Game::new(world, 0);
        advent_fuzz::play(&mut game, text.lines());
    }
});
