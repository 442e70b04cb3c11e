//! Any bytes as a world. A form feed starts the file that every include reads.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = bytes.splitn(2, |&byte| byte == b'\x0c').map(<[u8]>::to_vec);
    let (main, included) = (files.next().unwrap_or_default(), files.next());
    let loaded = advent::World::from_files("world.toml", main, |_| {
        included.clone().ok_or("no such file".into())
    });
    advent_fuzz::show_or_play(
        loaded,
        &[
            "1",
            "look",
            "take all",
            "north",
            "wait",
            "undo",
            "inventory",
            "map",
        ],
    );
});
