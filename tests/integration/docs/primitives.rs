//! The tables of `docs/scripts.md` come from the table of primitives. `ADVENT_BLESS=1` rewrites them.

use std::fs;

use advent::World;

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

#[test]
fn the_tables_are_fresh() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/scripts.md");
    let page = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let mut fresh = page.clone();
    for (name, table) in advent::manual_tables() {
        let mark = format!("<!-- Generated: {name} -->\n\n");
        let start = fresh.find(&mark).unwrap() + mark.len();
        let length = fresh[start..].find("\n\n").unwrap() + 1;
        fresh.replace_range(start..start + length, &table);
    }
    if std::env::var_os("ADVENT_BLESS").is_some_and(|value| value == "1") {
        fs::write(path, fresh).unwrap();
    } else {
        assert!(
            page == fresh,
            "docs/scripts.md is stale: run `ADVENT_BLESS=1 cargo test docs::`"
        );
    }
}

#[test]
fn every_example_compiles() {
    for (name, table) in advent::manual_tables() {
        for row in table.lines().skip(2) {
            let code: Vec<&str> = row.split('`').skip(1).step_by(2).collect();
            let script = match name {
                "statements" => code[0].to_string(),
                "sets" => format!("for member in {} {{ }}", code[0]),
                "queries" => format!("let value = {}", code[0]),
                "procedures" => code[code.len() - 1].to_string(),
                _ => format!("let value = {}", code[code.len() - 1]),
            };
            let world = format!("{WORLD}\nrules = [{{ on = 'wait', do = '{script}' }}]");
            if let Err(error) = World::from_text("examples.toml", &world) {
                panic!("{error}");
            }
        }
    }
}
