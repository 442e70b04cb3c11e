//! What the targets share: a world to play in, and what must hold whatever the input.

use std::sync::LazyLock;

use advent::{Game, LoadError, World};

const MILL: &str = include_str!("../../tests/fixtures/mill.toml");

const EVENING: &str = include_str!("../../tests/fixtures/evening.toml");

/// A world with people who act, a clock and scenes.
pub static PEOPLE: LazyLock<World> = LazyLock::new(|| World::from_text("evening.toml", EVENING).unwrap());

/// A world with every kind of thing, for the targets that load none of their own.
pub static HOUSE: LazyLock<World> = LazyLock::new(|| {
    World::from_text(
        "house.toml",
        include_str!("../../tests/fixtures/parser/house.toml"),
    )
    .unwrap()
});

/// Loads the mill with one more rule, on `wait`, whose `key` is `text`.
pub fn mill_with(key: &str, text: &str) -> Result<World, LoadError> {
    let rule = format!("[[rules]]\non = \"wait\"\n{key} = {}", quoted(text));
    World::from_text("mill.toml", &format!("{MILL}\n{rule}\n"))
}

/// Loads the evening with one more NPC, who runs `script` in every turn.
pub fn evening_with(script: &str) -> Result<World, LoadError> {
    let steps = format!("[{{ do = {} }}]", quoted(script));
    let imp = format!("[npcs.imp]\nin = \"study\"\nschedule_repeats = true\nschedule = {steps}");
    World::from_text("evening.toml", &format!("{EVENING}\n{imp}\n"))
}

/// `text` as a TOML string.
fn quoted(text: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' | '\0'..' ' | '\x7f' => format!("\\u{:04x}", letter as u32),
        _ => letter.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

pub fn assert_printable(text: &str) {
    assert!(
        !text
            .chars()
            .any(|letter| letter.is_control() && letter != '\n'),
        "a control character in {text:?}"
    );
}

/// Plays `lines`, and then checks that the game's save can be restored.
pub fn play<'a>(game: &mut Game, lines: impl IntoIterator<Item = &'a str>) {
    for line in lines {
        assert_printable(&game.step(line).text());
    }
    let saved = game.save();
    assert_eq!(
        game.restore(&saved).unwrap(),
        [""; 0],
        "names were dropped from {saved}"
    );
}

/// Shows a world's errors, or else plays `lines` in it and then a few of the commands that it offers.
pub fn show_or_play(loaded: Result<World, LoadError>, lines: &[&str]) {
    let world = match loaded {
        Ok(world) => world,
        Err(error) => return assert_printable(&error.to_string()),
    };
    assert_printable(world.title());
    let (mut game, opening) = Game::new(&world, 0);
    assert_printable(&opening.text());
    play(&mut game, lines.iter().copied());
    let offered = game.commands();
    play(
        &mut game,
        offered.iter().rev().step_by(3).take(4).map(String::as_str),
    );
}
