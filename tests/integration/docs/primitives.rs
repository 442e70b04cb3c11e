//! The tables of `docs/scripts.md` come from the table of primitives. `ADVENT_BLESS=1` rewrites them.

use advent::World;

use super::tables::{assert_fresh, examples, read_page, table_under};

/// All that the examples name.
const WORLD: &str = r#"
    world = { title = "Examples", start = "yard", time_limit = 60 }
    player.health = 5
    rooms.yard = {}
    clock.start = "20:00"
    scenes.storm = {}
    boards.field = { rows = 2, columns = 2 }
    vars.depth = 0
    items.lamp = { in = "yard", light = true, switchable = true }
    items.box = { in = "yard", container = true, openable = true }
    items.coin.counts = { box = 3 }
    npcs.guard = { in = "yard", health = 3 }
    scripts.ring = 'say "Ding."'
    questions.sure = { say = "Sure?", choices = [{ words = ["yes"], say = "Good." }] }
"#;

fn assert_compiles(script: &str) {
    let world = format!("{WORLD}\nrules = [{{ on = 'wait', do = '{script}' }}]");
    if let Err(error) = World::from_text("examples.toml", &world) {
        panic!("{error}");
    }
}

#[test]
fn the_tables_are_fresh() {
    assert_fresh("scripts.md", &advent::manual_tables());
}

#[test]
fn every_example_compiles() {
    for (name, table) in advent::manual_tables() {
        for example in examples(&table) {
            assert_compiles(&match name {
                "statements" | "procedures" => example.to_string(),
                "sets" => format!("for member in {example} {{ }}"),
                _ => format!("let value = {example}"),
            });
        }
    }
}

/// These tables are written by hand, since what they list is syntax and has no row among the primitives.
#[test]
fn every_example_of_syntax_compiles() {
    for (page, name, script) in [
        ("scripts.md", "operators", "let value = EXAMPLE"),
        ("scripts.md", "tags", "say \"EXAMPLE\""),
        ("time.md", "time in scripts", "EXAMPLE"),
        ("time.md", "properties of scenes", "let value = EXAMPLE"),
    ] {
        let text = read_page(page);
        for example in examples(&text[table_under(&format!("Tested: {name}"), &text)]) {
            assert_compiles(&script.replace("EXAMPLE", example));
        }
    }
}
