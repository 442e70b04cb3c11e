//! Any text as a save, offered to four worlds.

#![no_main]

use std::sync::LazyLock;

use advent::{Game, World};

static GAMES: LazyLock<[Game; 4]> = LazyLock::new(|| {
    let texts = [
        include_str!("../../tests/fixtures/mill.toml"),
        include_str!("../../tests/fixtures/evening.toml"),
        include_str!("../../worlds/bakery.toml"),
        include_str!("../../worlds/crates.toml"),
    ];
    texts.map(|text| Game::new(&World::from_text("world.toml", text).unwrap(), 0).0)
});

libfuzzer_sys::fuzz_target!(|json: &str| {
    for mut game in GAMES.iter().cloned() {
        match game.restore(json) {
            Ok(dropped) => {
                advent_fuzz::assert_printable(&dropped.concat());
                // Whatever was mended on the way in, the result is a state that needs no more mending.
                assert_eq!(game.clone().restore(&game.save()).unwrap(), [""; 0]);
                advent_fuzz::play(
                    &mut game,
                    [
                        "look",
                        "take all",
                        "x it",
                        "north",
                        "undo",
                        "inventory",
                        "again",
                    ],
                );
            }
            Err(error) => advent_fuzz::assert_printable(&error.to_string()),
        }
    }
});
