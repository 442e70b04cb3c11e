//! The files in `web/` from which an exported page is made.

macro_rules! page_files {
    ($($name:literal),*) => {
        concat!($(include_str!(concat!("../../web/page/", $name))),*)
    };
}

pub const MODULE: &[u8] = include_bytes!("../../web/advent.wasm.gz");
pub const TEMPLATE: &str = page_files!("page.html");
pub const STYLES: &str = page_files!(
    "theme.css",
    "page.css",
    "prose.css",
    "controls.css",
    "figures.css"
);
/// Each script comes after those that it imports.
pub const SCRIPTS: &str = page_files!(
    "dom.js",
    "unpack.js",
    "engine.js",
    "notice.js",
    "storage.js",
    "appearance.js",
    "board.js",
    "prose.js",
    "pictures.js",
    "story.js",
    "status.js",
    "map.js",
    "word-picker.js",
    "prompt.js",
    "menu.js",
    "controls.js",
    "keypad.js",
    "files.js",
    "history.js",
    "saves.js",
    "saved-games.js",
    "session.js",
    "main.js"
);
