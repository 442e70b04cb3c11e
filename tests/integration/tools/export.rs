//! `advent export`, and what the engine tells its page. `web/tests` plays the page itself.

use std::fs;

use crate::common::{advent, advent_in, files_in_page};
use serde_json::{Value, json};

const STUDY: &str = r#"
world = { title = "Study", start = "study" }
rooms = { study.exits.north = "vault", vault = {} }
items = { bust = { in = "study", fixed = true }, globe = { in = "study", fixed = true }, pen = { in = "player" } }
verbs = { zabrak.patterns = ["zabrak"], dial.patterns = ["dial {thing} to {number}"] }
rules = [
  { on = "pull bust", say = "Click." },
  { on = "use pen globe", say = "Scratch." },
  { on = "zabrak", say = "Poof." },
  { on = "dial globe 417", say = "Open." },
]
"#;

fn ask(to: &str, fields: Value) -> Value {
    let request = json!({ to: fields });
    serde_json::from_str(&advent::answer_page(request.to_string().as_bytes())).unwrap()
}

fn start(world: &str) -> Value {
    assert_eq!(
        ask("load", json!({ "files": [["world.toml", world]] }))["error"],
        Value::Null
    );
    ask("start", json!({ "seed": "0" }))["ok"].take()
}

fn offers(scene: &Value, name: &str) -> Value {
    let thing = scene["things"]
        .as_array()
        .unwrap()
        .iter()
        .position(|thing| thing["name"] == name)
        .unwrap();
    ask("offer", json!({ "thing": thing }))["ok"].take()
}

#[test]
fn each_bundled_page_is_under_a_megabyte_and_has_a_strict_policy() {
    let worlds = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/worlds")).unwrap();
    let names = worlds.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    for name in names.filter(|name| name.ends_with(".toml")) {
        let page = advent(&["export", name.trim_end_matches(".toml")], "").stdout;
        assert!(
            (100_000..1_000_000).contains(&page.len()),
            "{name}: {}",
            page.len()
        );
        assert!(
            page.contains("default-src 'none'; script-src 'sha256-")
                && !page.contains("unsafe-inline")
        );
    }
}

#[test]
fn a_page_holds_the_included_files_and_not_the_name_of_their_folder() {
    let folder = tempfile::tempdir().unwrap();
    let main = "world = { title = '<b>{{script}}', start = 'hall', include = ['hall.toml'] }";
    fs::write(folder.path().join("main.toml"), main).unwrap();
    fs::write(folder.path().join("hall.toml"), "[rooms.hall]").unwrap();
    let world = folder.path().join("main.toml");
    let run = advent_in(
        folder.path(),
        &["export", world.to_str().unwrap(), "-o", "game.html"],
        b"",
    );
    assert_eq!(run.stdout, "Wrote game.html\n", "{run:?}");
    let page = fs::read_to_string(folder.path().join("game.html")).unwrap();
    assert!(page.contains("<title>&lt;b>{{script}}</title>"));
    assert_eq!(
        files_in_page(&page),
        json!([["main.toml", main], ["hall.toml", "[rooms.hall]"]])
    );
}

#[test]
fn a_page_can_be_exported_over_the_last_one() {
    let folder = tempfile::tempdir().unwrap();
    for world in ["cloak", "doors"] {
        let run = advent_in(folder.path(), &["export", world, "-o", "game.html"], b"");
        assert_eq!(run.stdout, "Wrote game.html\n", "{run:?}");
    }
}

#[test]
fn the_exports_that_the_manual_shows_succeed() {
    let manual = [
        include_str!("../../../README.md"),
        include_str!("../../../docs/guide.md"),
        include_str!("../../../docs/web.md"),
    ];
    let folder = tempfile::tempdir().unwrap();
    for name in ["game.toml", "my_game.toml"] {
        fs::write(folder.path().join(name), STUDY).unwrap();
    }
    for page in manual {
        let example = page
            .split(['`', '\n'])
            .find(|text| text.starts_with("advent export "))
            .unwrap();
        let arguments: Vec<&str> = example.split(' ').skip(1).collect();
        let run = advent_in(folder.path(), &arguments, b"");
        assert_eq!(
            run.stdout,
            format!("Wrote {}\n", arguments.last().unwrap()),
            "{run:?}"
        );
    }
}

#[test]
fn a_world_with_errors_is_not_exported() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("bad.toml"),
        "world = { title = 'Bad', start = 'hal' }\n[rooms.hall]",
    )
    .unwrap();
    let run = advent_in(
        folder.path(),
        &["export", "bad.toml", "-o", "game.html"],
        b"",
    );
    assert_eq!(run.status, Some(1));
    assert!(run.stderr.contains("bad.toml:1:"), "{run:?}");
    assert!(!folder.path().join("game.html").exists());
}

#[test]
fn only_a_page_is_written_and_only_where_it_can_be() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        advent_in(folder.path(), &["export", "doors", "-o", "doors.toml"], b"").status,
        Some(2)
    );
    let run = advent_in(
        folder.path(),
        &["export", "doors", "-o", "missing/doors.html"],
        b"",
    );
    assert!(
        run.status == Some(1) && run.stderr.starts_with("error: cannot write"),
        "{run:?}"
    );
}

#[test]
fn things_that_differ_only_in_their_rules_have_the_same_offers() {
    let scene = &start(STUDY)["scene"];
    let on_bust = offers(scene, "bust").to_string();
    assert_eq!(
        on_bust.replace("bust", "globe"),
        offers(scene, "globe").to_string()
    );
    for offer in [
        "\"pull bust\"",
        "\"use bust on …\"",
        "\"draft\":\"dial bust to \"",
    ] {
        assert!(on_bust.contains(offer), "{offer} is not in {on_bust}");
    }
}

#[test]
fn the_page_is_told_no_magic_word_combination_or_unvisited_room() {
    let turn = start(STUDY);
    let told = json!([
        turn,
        ask("offer", json!({})),
        offers(&turn["scene"], "globe")
    ])
    .to_string()
    .to_lowercase();
    for secret in ["zabrak", "417", "vault"] {
        assert!(!told.contains(secret), "{secret} is in {told}");
    }
}

fn play(line: &str) -> Value {
    ask("play", json!({ "input": line, "wait": 0 }))["ok"].take()
}

fn labels(list: &Value, key: &str) -> Vec<String> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|each| each[key].as_str().unwrap().into())
        .collect()
}

#[test]
fn a_gesture_that_has_a_rule_is_offered_just_as_a_decoy_is() {
    let bare = |rules: &str| {
        start(&format!(
            "world = {{ title = 'Cave', start = 'cave' }}\nrooms.cave = {{}}\nrules = [{rules}]"
        ));
        ask("offer", json!({}))["ok"].take()
    };
    let plain = bare("");
    let offered = labels(&plain, "label");
    let gestures = "listen smell sing jump dance sleep swim think shout hide dig pray xyzzy";
    let (decoys, others): (Vec<_>, Vec<_>) = gestures
        .split(' ')
        .partition(|&verb| offered.contains(&verb.into()));
    let with_rule = |verb| bare(&format!("{{ on = '{verb}', say = 'Poof.' }}"));
    assert_eq!(with_rule(decoys[0]), plain);
    assert!(labels(&with_rule(others[0]), "label").contains(&others[0].into()));
}

#[test]
fn a_verb_that_fits_one_thing_is_offered_alike_on_all() {
    let world = STUDY.replace(
        "verbs = { ",
        "verbs = { twirl = { patterns = ['twirl {thing}'], fits = 'noun == bust' }, ",
    );
    let scene = &start(&world.replace("pull bust", "twirl bust"))["scene"];
    assert_eq!(
        offers(scene, "bust").to_string().replace("bust", "globe"),
        offers(scene, "globe").to_string()
    );
}

#[test]
fn a_click_types_the_librarys_words_unless_the_world_is_in_another_language() {
    let world = STUDY.replace(
        "verbs = { ",
        "verbs = { go.patterns = ['ve {direction}'], drop.patterns = ['deja {held}'], ",
    );
    let typed = |world: &str| {
        let scene = &start(world)["scene"];
        json!([scene["exits"], offers(scene, "pen")]).to_string()
    };
    let (english, spanish) = (
        typed(&world),
        typed(&format!("{world}words.north = ['norte']")),
    );
    assert!(
        english.contains("\"drop pen\"") && !english.contains("ve north"),
        "{english}"
    );
    assert!(
        spanish.contains("\"deja pen\"") && spanish.contains("\"ve norte\""),
        "{spanish}"
    );
}

const CELL: &str = r#"
world = { title = "Cell", start = "cell" }
rooms = { cell = { description = "Damp walls, and an iron door.", exits.north = "yard" }, yard = {} }
doors.gate = { name = "iron door", between = ["cell", "yard"] }
npcs.spy = { in = "cell", listed = "" }
[items]
wall = { in = "cell", scenery = true, description = "One brick is loose." }
brick = { name = "loose brick", in = "cell", scenery = true }
hatch = { name = "secret door", in = "cell", scenery = true }
coin = { counts = { cell = 3 } }
"#;

#[test]
fn an_unlisted_thing_has_no_button_or_completion_until_the_story_names_it() {
    let mut turn = start(CELL);
    // A save names every thing, but is only stored, never shown.
    turn["saved"].take();
    let mut things = labels(&turn["scene"]["things"], "name");
    things.sort();
    assert_eq!(things, ["3 coins", "iron door", "wall"]);
    let words = ask("complete", json!({ "line": "x b" }));
    let told = json!([turn, offers(&turn["scene"], "wall"), words]).to_string();
    assert!(
        ["brick", "secret", "spy"]
            .iter()
            .all(|secret| !told.contains(secret)),
        "{told}"
    );
    play("x wall");
    let words = ask("complete", json!({ "line": "x b" }));
    assert_eq!(words["ok"], json!({ "before": "x ", "words": ["brick"] }));
    assert!(labels(&play("wait")["scene"]["things"], "name").contains(&"loose brick".into()));
}

#[test]
fn a_pile_is_taken_one_at_a_time_or_whole() {
    let offered = offers(&start(CELL)["scene"], "3 coins");
    let command = |label: &str| {
        offered
            .as_array()
            .unwrap()
            .iter()
            .find(|offer| offer["label"] == label)
            .unwrap()
    };
    assert_eq!(command("take")["command"], "take coin");
    let things = play(command("take 3")["command"].as_str().unwrap())["scene"]["things"].take();
    assert!(things.as_array().unwrap().contains(
        &json!({ "name": "3 coins", "isCarried": true, "isWorn": false, "hasOffers": true })
    ));
}

#[test]
fn the_choices_are_those_of_whoever_was_spoken_to() {
    start(
        r#"world = { title = "Inn", start = "inn" }
        rooms.inn = {}
        npcs.cook = { in = "inn", topics = [{ words = ["soup"], label = "Soup", say = "Hot." }] }
        npcs.maid = { in = "inn", topics = [{ words = ["beds"], label = "Beds", say = "Cold." }] }
        messages.topics = 'Ask about:'"#,
    );
    assert_eq!(
        labels(&play("talk to maid")["scene"]["choices"], "label"),
        ["Beds"]
    );
    assert_eq!(play("wait")["scene"]["choices"], json!([]));
}

#[test]
fn a_bad_request_is_an_error_or_has_no_offers() {
    assert_eq!(ask("save", json!({}))["error"], "no world is loaded");
    assert!(ask("dance", json!({}))["error"].is_string());
    assert_eq!(
        ask("load", json!({ "files": [] }))["error"],
        "the world has no files"
    );
    ask("load", json!({ "files": [["world.toml", STUDY]] }));
    assert_eq!(ask("undo", json!({}))["error"], "no game has begun");
    start(STUDY);
    assert_eq!(ask("offer", json!({ "thing": 99 }))["ok"], json!([]));
    for pattern in 0..1000 {
        assert!(ask("offer", json!({ "pattern": pattern }))["ok"].is_array());
    }
}

#[test]
fn a_finished_board_game_says_how_it_ended_after_a_reload() {
    start(&crate::common::bundled_world("frodo"));
    ask("play", json!({ "input": "east", "wait": 3_600_000 }));
    let save = ask("save", json!({}))["ok"].take();
    let mut turn = ask("restore", json!({ "save": save }))["ok"].take();
    turn["saved"].take();
    assert_eq!(turn["scene"]["ended"], "lose");
    assert_eq!(turn["scene"]["canUndo"], false);
    assert!(turn.to_string().contains("The time is up."), "{turn}");
}
