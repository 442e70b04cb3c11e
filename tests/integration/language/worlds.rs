//! Ids, vars, props, includes, and what a world may replace.

use crate::common::{play, play_seeded};
use advent::{Ending, World};

#[test]
fn built_in_words_are_good_ids() {
    let mut game = play(
        r#"
        rooms = { hall.exits.outside = "outside", outside.exits.n = "exit", exit = {} }
        items = { key.in = "hall", light.in = "hall", text = {}, list = {} }
        vars = { name = "N", number = 2, open = true }
        rules = [{ on = "take key", after = 'if open and verb != open { say "{name} {number} {list} {text} {list(player)}"; try go outside }' }]
        "#,
    );
    game.does("take key", "Taken.\nN 2 list text a key\n\nOutside");
}

#[test]
fn vars_clamp_and_hold_things() {
    let mut game = play(
        r#"
        rooms.hall = {}
        vars = { oil = { start = 1, min = 0, max = 3 }, best = { thing = "hall" } }
        rules = [{ on = "wait", do = 'oil += 9; say oil; oil -= 9; say oil; oil = 7; say oil; say best; best = player; say best' }]
        "#,
    );
    game.does("wait", "3\n0\n3\nhall\nyourself");
}

#[test]
fn props_read_as_blank_where_undeclared() {
    let mut game = play(
        r#"
        rooms.hall = {}
        items = { hat.props = { wet = true, age = { start = 2, max = 3 }, tag = "x" }, cup = {} }
        rules = [{ on = "wait", do = 'hat.age += 5; say "{hat.wet} {hat.age} {hat.tag}|{cup.wet} {cup.age} {cup.tag}|"' }]
        "#,
    );
    game.does("wait", "true 3 x|false 0 |");
}

#[test]
fn health_stays_within_bounds_and_at_zero_the_game_is_lost() {
    let mut game = play(
        r#"
        rooms.hall = {}
        player = { health = 3, max_health = 5 }
        rules = [{ on = "wait", do = 'health += 9; say health' }, { on = "jump", do = 'health -= 9; say health' }]
        events = [{ say = "Tick." }]
        "#,
    );
    game.does("wait", "5\nTick.");
    game.after(&["jump"]);
    assert!(game.said.starts_with("0\nYour strength is gone.") && !game.said.contains("Tick"));
    assert_eq!(game.game.ending(), Some(Ending::Lose));
}

#[test]
fn a_worlds_patterns_and_messages_win_over_the_librarys() {
    let mut game = play(
        r#"
        rooms.hall = {}
        items.cup.in = "hall"
        verbs = { admire = { patterns = ["get {thing}"], default = "Nice." }, take.patterns = ["nab {thing}"] }
        messages.taken = "Got {the noun}."
        "#,
    );
    game.refuses("get cup", "Nice.");
    game.does("nab cup", "Got the cup.");
}

#[test]
fn undo_can_be_turned_off() {
    let mut game = play(
        r#"
        rooms.hall = {}
        world = { title = "T", start = "hall", undo = false } # [world]
        "#,
    );
    game.after(&["wait"]);
    game.refuses("undo", "This game has no undo.");
}

#[test]
fn toml_1_1_allows_an_inline_table_over_several_lines() {
    let game = play(
        r#"
        rooms.hall = {
          description = "\x41 room.",
        }
        "#,
    );
    assert_eq!(game.said, "Hall\nA room.");
}

#[test]
fn each_included_file_loads_once_and_its_rules_follow() {
    let main = "world = { title = 'T', start = 'hall', include = ['a.toml', 'b.toml'] }\nrules = [{ on = 'wait', say = 'Main.', once = true }]";
    let with = |b: &str| {
        World::from_files("w.toml", main.into(), |name| {
            Ok(if name == "a.toml" {
                "world.include = ['b.toml', 'w.toml']\nrooms.hall = {}"
            } else {
                b
            }
            .into())
        })
    };
    play_seeded(
        &with("rules = [{ on = 'wait', say = 'Included.' }]").unwrap(),
        0,
    )
    .does("z", "Main.")
    .does("z", "Included.");
    let refusal = |b| with(b).unwrap_err().to_string();
    assert!(
        refusal("items.hall = {}").starts_with("error: `hall` is declared twice\n --> b.toml:1:7")
    );
    assert!(
        refusal("world.title = 'B'")
            .starts_with("error: `title` belongs in the world's main file\n --> b.toml:1:15")
    );
}
