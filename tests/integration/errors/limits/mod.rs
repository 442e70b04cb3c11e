//! Each limit, from just within and from just past it. A test's thread has a stack of only 2 MiB.

mod chains;
mod nesting;
mod sizes;
mod steps;

use crate::common::{load, play};
use advent::{Game, Outcome, World};

const MIB: usize = 1 << 20;
const DEEP: &str = "over the limit of 64 deep";
const STEPS: &str = "over the limit of 10,000,000 steps";
const TEXT: &str = "a text is over the limit of 1 MiB";
const ENTITIES: &str = "over the limit of 2,000,000 rooms, cells and things";
const HEADER: &str = "[world]\ntitle = 'Test'\nstart = 'hall'\n";

fn each(numbers: std::ops::Range<usize>, text: impl Fn(usize) -> String) -> String {
    numbers.map(text).collect()
}

fn nest(open: &str, inside: &str, close: &str, depth: usize) -> String {
    format!("{}{inside}{}", open.repeat(depth), close.repeat(depth))
}

/// A world in which `wait` runs `script`.
fn waiting(script: &str, tables: &str) -> String {
    format!(
        "vars = {{ n = 0, t = 'x' }}\n[rooms.hall]\n{tables}\n[[rules]]\non = 'wait'\ndo = '''\n{script}\n'''\n"
    )
}

#[track_caller]
fn assert_refused(loaded: Result<World, advent::LoadError>, limit: &str) {
    let error = loaded.unwrap_err().to_string();
    assert!(error.contains(limit), "{error}");
    assert!(
        error.len() < 200_000,
        "the error takes {} bytes",
        error.len()
    );
}

/// Checks that `line` stops at `limit`, and changes nothing.
#[track_caller]
fn assert_stops(world: &str, line: &str, limit: &str) {
    let mut game = play(world).game;
    let without_parser = |game: &Game| {
        let mut saved: serde_json::Value = serde_json::from_str(&game.save()).unwrap();
        saved["parser"].take();
        saved
    };
    let before = without_parser(&game);
    let said = game.step(line).text();
    assert!(said.contains(limit), "{said:.500}");
    assert_eq!(without_parser(&game), before);
}

/// Checks that a script nested `within` deep says `reply`, and that one level more, or very many, is refused.
#[track_caller]
fn assert_nests(script: impl Fn(usize) -> String, within: usize, reply: &str) {
    play(&waiting(&script(within), "")).does("wait", reply);
    for depth in [within + 1, 50_000] {
        assert_refused(load(&waiting(&script(depth), "")), DEEP);
    }
}

/// Loads a world whose main file includes `first`, and whose file `N` holds `file(N)`.
fn with_files(first: &str, file: impl Fn(usize) -> String) -> Result<World, advent::LoadError> {
    let main = format!("{HEADER}include = [{first}]\n[rooms.hall]");
    World::from_files("main.toml", main.into(), |name| {
        Ok(file(name.parse().unwrap()).into())
    })
}

/// Scripts from `s0` on. Each is `link` with `NEXT` for the one after it, and the last is `last`.
fn scripts(count: usize, link: &str, last: &str) -> String {
    let links = each(1..count, |n| {
        format!(
            "s{} = '{}'\n",
            n - 1,
            link.replace("NEXT", &format!("s{n}"))
        )
    });
    format!("[scripts]\n{links}s{} = '{last}'\n", count - 1)
}

fn messages(count: usize, link: &str, last: &str) -> String {
    scripts(count, link, last).replace("[scripts]", "[messages]")
}
