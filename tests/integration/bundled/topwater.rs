//! Top Water: its endings, its fairness, and play by taps.

use advent::{Ending, Game, Outcome, World};
use serde_json::{Value, json};

use crate::common::{Play, advent_in, files_in_page, play_seeded};

/// The names of the buttons that win the game. The browser's tests click the same ones.
const TAPS: &str = include_str!("../../fixtures/topwater_taps.txt");

fn start() -> Play {
    let folder = format!("{}/worlds", env!("CARGO_MANIFEST_DIR"));
    let read = |name: &str| std::fs::read(format!("{folder}/{name}")).map_err(|e| e.to_string());
    let world = World::from_files("topwater.toml", read("topwater.toml").unwrap(), read);
    play_seeded(&world.unwrap(), 0)
}

/// Repeats a command that passers-by may interrupt, until the reply has these words.
#[track_caller]
fn persist(game: &mut Game, command: &str, words: &str) {
    let is_reached = (0..40).any(|_| game.step(command).text().contains(words));
    assert!(is_reached, "{command} never led to {words:?}");
}

fn exported_page() -> String {
    let folder = tempfile::tempdir().unwrap();
    let run = advent_in(folder.path(), &["export", "topwater", "-o", "a.html"], b"");
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    std::fs::read_to_string(folder.path().join("a.html")).unwrap()
}

fn ask(request: &str, fields: Value) -> Value {
    let request = json!({ request: fields }).to_string();
    let mut answer: Value = serde_json::from_str(&advent::answer_page(request.as_bytes())).unwrap();
    assert_eq!(answer["error"], Value::Null);
    answer["ok"].take()
}

fn members(list: &Value) -> Vec<Value> {
    list.as_array().unwrap().clone()
}

#[test]
fn the_page_has_the_picture() {
    let image = r#"<img data-file="topwater/valley.png" data-pictures="valley" src="data:image/png;base64,"#;
    assert!(exported_page().contains(image));
}

#[test]
fn it_is_won_by_the_buttons_of_the_page_and_needs_no_long_menu() {
    ask("load", json!({ "files": files_in_page(&exported_page()) }));
    let mut turn = ask("start", json!({ "seed": "0" }));
    let mut taps = TAPS.lines().flat_map(|line| line.split(", "));
    while let Some(mut tap) = taps.next() {
        let scene = &turn["scene"];
        let things = members(&scene["things"]);
        let offers = match things.iter().position(|thing| thing["name"] == tap) {
            Some(thing) => {
                tap = taps.next().unwrap();
                members(&ask("offer", json!({ "thing": thing })))
            }
            None => [&scene["choices"], &scene["exits"], &ask("offer", json!({}))]
                .map(members)
                .concat(),
        };
        let offer = offers
            .iter()
            .find(|offer| offer["label"] == tap && offer["isLikely"] == true)
            .unwrap_or_else(|| panic!("no button {tap:?} after {}", turn["text"]));
        turn = ask("play", json!({ "input": offer["command"], "wait": 0 }));
    }
    assert_eq!(turn["scene"]["ended"], "win", "{}", turn["text"]);
}

#[test]
fn a_player_who_misses_everything_until_half_past_ten_can_still_win() {
    let mut play = start();
    play.after(&["e", "e", "d"]);
    persist(&mut play.game, "wait until 22:35", "It is 10:35 pm.");
    let commands = "u|n|s|ask birkett about pond|sergeant|w|w|x ashes|dot, go to high intake|\
        s|w|x log|x spool|w|u|x level|d|e|accuse lathom|flood|ashes|doorstep|truth";
    for command in commands.split('|') {
        let reply = play.game.step(command);
        let is_accepted = matches!(reply.outcome(), Outcome::Done | Outcome::Question);
        assert!(is_accepted, "{command}: {}", reply.text());
    }
    assert_eq!(play.game.ending(), Some(Ending::Win));
}

#[test]
fn the_level_shows_nothing_until_dot_is_sent() {
    let mut play = start();
    play.after(&["dot, follow me", "s", "w", "w", "u", "x level"]);
    assert!(play.said.contains("Somebody would have to show a lamp"));
    play.after(&["dot, go to high intake", "wait 5 minutes", "x level"]);
    assert!(play.said.contains("The lamp is above the hair."));
}

#[test]
fn nobody_walks_off_while_being_questioned() {
    let mut play = start();
    play.after(&["s", "w", "wait until 19:19", "talk to lathom", "1", "2"]);
    play.does("time", "It is 7:22 pm.");
    assert!(play.after(&["wait"]).said.contains("Mr Lathom goes west."));
    assert!(play.after(&["follow him"]).said.contains("Foot of the Dam"));
}

#[test]
fn what_the_rooms_name_can_be_examined() {
    let mut play = start();
    for (steps, things) in [
        ("look", "houses, bench, bonfire, inn, churchyard, bridge"),
        ("n", "settle, range, barrel, drips, stairs"),
        ("u", "bed, candle, window, jacket, bedpost, bandage"),
        ("d. s. w", "church, headstones, wall, yew"),
        ("e. e", "doorsteps, telephone box, school, mill"),
        ("n", "desks, plan, blackboard, ledger, pink tape"),
        ("s. e", "wheel, plank, race, ladder, pond, bank"),
        ("d", "stone, grating, strap, bars"),
        ("u. n", "mud, heron, sluice"),
        ("s. w. w. s", "river, arch, dam, wrack, path, lane"),
        ("w", "hatch, gauge post, log, shelf, spool, nail"),
        ("w", "concrete, sky, culvert, screen, valves, steps"),
        ("u", "sill, level, tripod, valley"),
        ("d. e. e. s", "walls, stumps, wood"),
        ("s", "farmhouse, shutters, red cross, doorstep, pegs"),
        ("s", "clock, tea chests, letters, plates, dresser"),
    ] {
        let prose = play.game.step(steps).text().to_lowercase();
        for thing in things.split(", ") {
            assert!(prose.contains(thing), "no {thing} in {prose:?}");
            let reply = play.game.step(&format!("x {thing}"));
            assert_eq!(reply.outcome(), Outcome::Done, "{thing}");
            assert!(!reply.text().contains("nothing special"), "{thing}");
        }
    }
}
