//! `advent check`: each warning with its smallest world and its whole message, and the findings as JSON.

use crate::common::{Run, advent, advent_in};
use serde_json::json;

pub fn check(tables: &str, allow: &str, options: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let text =
        format!("world = {{ title = 'Test', start = 'hall', allow = [{allow}] }}\n{tables}\n");
    std::fs::write(folder.path().join("test.toml"), text).unwrap();
    advent_in(
        folder.path(),
        &[&["check", "test.toml"], options].concat(),
        b"",
    )
}

#[track_caller]
pub fn passes(tables: &str, allow: &str) {
    let run = check(tables, allow, &[]);
    assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""));
    assert!(
        run.stdout.ends_with(" No problems found.\n"),
        "{}",
        run.stdout
    );
}

/// Checks the one warning, and that `allowance` silences it, as does its name alone.
#[track_caller]
pub fn warns(allowance: &str, tables: &str, message: &str) {
    let run = check(tables, "", &[]);
    assert_eq!(
        (run.status, run.stderr.trim_end()),
        (Some(0), message.trim_start())
    );
    assert!(run.stdout.ends_with(" 1 warning.\n"), "{}", run.stdout);
    passes(tables, &format!("'{allowance}'"));
    passes(
        tables,
        &format!("'{}'", allowance.split(':').next().unwrap()),
    );
}

#[test]
fn a_beginners_guess_gets_a_hint_that_leads_to_the_cure() {
    let guesses = [
        (
            "doors.gate.between = 'hall and yard'",
            r#"list the ids of the two rooms: `between = ["hall", "garden"]`"#,
        ),
        (
            "doors.gate.between = ['hall']",
            r#"list the ids of the two rooms: `between = ["hall", "garden"]`"#,
        ),
        (
            "events = [{ when = 30 }]",
            r#"write a condition, in quotes: `when = "turns == 30"`"#,
        ),
        (
            "events = [{ when = '30', say = 'Now.' }]",
            "compare something with it, as in `turns == 30`",
        ),
        (
            "events = [{ every = 5 }]",
            r#"write a condition: `when = "turns == 5"`, or `"turns % 5 == 0"` for every fifth"#,
        ),
        (
            "events = [{ lose = 'Wet.' }]",
            r#"an ending is a statement of a script: `do = 'win "Well done."'`, or `lose`"#,
        ),
        (
            "items = { pin = {}, jar = {} }\nrules = [{ on = 'put pin jar', say = 'In.' }]",
            "did you mean `put_in` or `put_on` or `put_under`? A rule names a verb by its id",
        ),
        ("events = [{ score = 5 }]", "did you mean `points`?"),
        (
            "events = [{ do = 'You have escaped!' }]",
            r#"this is a script; to show text, write `'say "…"'`"#,
        ),
        (
            "events = [{ do = 'score += 1, score += 2' }]",
            "put `;` or a new line between statements",
        ),
        (
            "events = [{ do = 'give brass key to player' }]",
            "`give` takes one id, and gives it to the player: `give brass_key`; to anyone else, `move brass_key to cook`",
        ),
        (
            "vars.sound = ''\nitems.bell.in = 'hall'\nevents = [{ do = 'sound = bell' }]",
            r#"for the word itself, write `"bell"`; for the thing's name, `"{bell}"`"#,
        ),
        (
            "items.jar.fixed = tru",
            "write `true` or `false`, in lower case",
        ),
        (
            "items.jar.takeable = false",
            "a thing can be taken unless `fixed = true`",
        ),
        (
            "items.jar.closed = true",
            "write `openable = true`, and it starts closed",
        ),
        (
            "items.jar.lit = false",
            "write `switchable = true`, and it starts off unless `on = true`",
        ),
        (
            "[rules]\non = 'jump'\n[[rules]]\non = 'sing'\n[[rules]]\non = 'wait'",
            "write `[[rules]]`",
        ),
    ];
    for (guess, hint) in guesses {
        let report = check(&format!("rooms.hall = {{}}\n{guess}"), "", &["--json"])
            .json_lines()
            .remove(0);
        let hints: Vec<_> = report["diagnostics"]
            .as_array()
            .unwrap()
            .iter()
            .map(|found| &found["hint"])
            .collect();
        assert_eq!(hints, [hint], "{guess}");
    }
}

#[test]
fn a_room_with_no_way_in() {
    warns(
        "no_way_in:attic",
        "rooms.hall = {}
rooms.attic = {}",
        r#"
warning[no_way_in]: there is no way into `attic`
 --> test.toml:3:7
  |
3 | rooms.attic = {}
  |       ^^^^^
  |
  = help: exits are one-way: give a room that the player can reach one such as `exits.north = "attic"`
          if it is intended, put "no_way_in:attic" in the `allow` list of [world]"#,
    );
    passes(
        r#"rooms.hall = {}
rooms.attic = {}
rules = [{ on = "jump", do = "move player to attic" }]"#,
        "",
    );
}

#[test]
fn a_route_that_skips_a_room_on_its_way_round() {
    let rooms = "rooms = { hall.exits.east = 'den', den.exits = { west = 'hall', up = 'loft' }, loft.exits.down = 'den' }";
    warns(
        "broken_route:cat",
        &format!("npcs.cat = {{ in = 'hall', wander.route = ['hall', 'den', 'loft'] }}\n{rooms}"),
        r#"
warning[broken_route]: no exit leads from `loft` to `hall`, so `cat` will jump there
 --> test.toml:2:6
  |
2 | npcs.cat = { in = 'hall', wander.route = ['hall', 'den', 'loft'] }
  |      ^^^
  |
  = help: list every room on the way in its `route`, and those on the way back to the first
          if it is intended, put "broken_route:cat" in the `allow` list of [world]"#,
    );
    let route = "['hall', 'hall', 'den', 'loft', 'den']";
    passes(
        &format!("npcs.cat = {{ in = 'hall', wander.route = {route} }}\n{rooms}"),
        "",
    );
}

#[test]
fn an_exit_with_no_way_back() {
    warns(
        "one_way:hall",
        r#"rooms.hall.exits.down = "pit"
rooms.pit = {}"#,
        r#"
warning[one_way]: `pit` has no exit back to `hall`
 --> test.toml:2:25
  |
2 | rooms.hall.exits.down = "pit"
  |                         ^^^^^
  |
  = help: give `pit` the exit `exits.up = "hall"`
          if it is intended, put "one_way:hall" in the `allow` list of [world]"#,
    );
    passes(
        r#"rooms.hall.exits.down = "pit"
rooms.pit.exits.east = "hall""#,
        "",
    );
    passes(
        r#"rooms.hall.exits.down = "pit"
rooms.pit.on_enter = 'lose "Ouch."'"#,
        "",
    );
}

#[test]
fn a_thing_that_never_enters_play() {
    warns(
        "unused_thing:coin",
        "rooms.hall = {}
items.coin = {}",
        r#"
warning[unused_thing]: `coin` never enters play
 --> test.toml:3:7
  |
3 | items.coin = {}
  |       ^^^^
  |
  = help: say where it starts with `in`, or bring it in with `give` or `move`
          if it is intended, put "unused_thing:coin" in the `allow` list of [world]"#,
    );
    passes(
        r#"rooms.hall = {}
items.coin = {}
rules = [{ on = "jump", do = "give coin" }]"#,
        "",
    );
}

#[test]
fn a_var_that_is_never_read() {
    warns(
        "unread_var:lit",
        "rooms.hall = {}
vars.lit = false",
        r#"
warning[unread_var]: `lit` is never read
 --> test.toml:3:6
  |
3 | vars.lit = false
  |      ^^^
  |
  = help: test it in a `when`, show it in a text, or remove it
          if it is intended, put "unread_var:lit" in the `allow` list of [world]"#,
    );
    passes(
        r#"rooms.hall.description = "{name}"
vars.name.ask = "Who?""#,
        "",
    );
}

#[test]
fn a_var_that_is_never_set() {
    warns(
        "unset_var:lit",
        r#"rooms.hall.dark = "not lit"
vars.lit = false"#,
        r#"
warning[unset_var]: `lit` is never set
 --> test.toml:3:6
  |
3 | vars.lit = false
  |      ^^^
  |
  = help: no script changes it, so it keeps its starting value
          if it is intended, put "unset_var:lit" in the `allow` list of [world]"#,
    );
    passes(
        r#"rooms.hall.dark = "not lit"
vars.lit = false
events = [{ do = "lit = true" }]"#,
        "",
    );
}

#[test]
fn a_rule_behind_an_earlier_one() {
    warns(
        "hidden_rule",
        r#"rooms.hall = {}
rules = [
  { on = "jump", say = "Up." },
  { on = "jump", say = "Down." },
]"#,
        r#"
warning[hidden_rule]: this rule can never fire
 --> test.toml:5:3
  |
5 |   { on = "jump", say = "Down." },
  |   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  |
 ::: test.toml:4:3
  |
4 |   { on = "jump", say = "Up." },
  |   ---------------------------- this rule always decides first
  |
  = help: the first matching rule decides: put this one above the other, or give that one a `when`
          if it is intended, put "hidden_rule" in the `allow` list of [world]"#,
    );
    passes(
        r#"rooms.hall = {}
rules = [{ on = "jump", once = true, say = "Up." }, { on = "jump", say = "Down." }]"#,
        "",
    );
}

#[test]
fn a_rule_after_a_verb_with_no_stock_action() {
    warns(
        "hidden_rule",
        r#"rooms.hall = {}
rules = [{ on = "pull", points = 1 }]"#,
        r#"
warning[hidden_rule]: this rule can never fire
 --> test.toml:3:10
  |
3 | rules = [{ on = "pull", points = 1 }]
  |          ^^^^^^^^^^^^^^^^^^^^^^^^^^^
  |
  = help: `report`, `after` and `points` alone need a stock action, and this verb has none: use `say` or `do`
          if it is intended, put "hidden_rule" in the `allow` list of [world]"#,
    );
    passes(
        r#"rooms.hall = {}
rules = [{ on = "take", points = 1 }]"#,
        "",
    );
}

#[test]
fn a_change_before_a_refusal() {
    warns(
        "rolled_back",
        r#"rooms.hall = {}
rules = [{ on = "jump", do = """
score += 1
refuse "No."
""" }]"#,
        r#"
warning[rolled_back]: this has no effect when the `refuse` below is reached
 --> test.toml:4:1
  |
4 | score += 1
  | ^^^^^^^^^^
  |
 ::: test.toml:5:1
  |
5 | refuse "No."
  | ------------ this rolls it back
  |
  = help: a refused command changes nothing and says nothing else: use `say` in place of `refuse`, or refuse first
          if it is intended, put "rolled_back" in the `allow` list of [world]"#,
    );
    passes(
        r#"rooms.hall = {}
rules = [{ on = "jump", do = """
if dark { refuse "No." }
score += 1
""" }]"#,
        "",
    );
}

#[test]
fn a_pattern_of_the_library() {
    warns(
        "shadowed_pattern:take",
        r#"rooms.hall = {}
verbs.steal.patterns = ["take {thing}"]
rules = [{ on = "steal", say = "No." }]"#,
        r#"
warning[shadowed_pattern]: this pattern takes over from the library's `take`
 --> test.toml:3:25
  |
3 | verbs.steal.patterns = ["take {thing}"]
  |                         ^^^^^^^^^^^^^^
  |
  = help: rules on `take` will no longer see these words; the library has them already, so a rule can be `on = "take"`
          if it is intended, put "shadowed_pattern:take" in the `allow` list of [world]"#,
    );
    passes(
        r#"rooms.hall = {}
verbs.take.patterns = ["snaffle {thing}"]"#,
        "",
    );
}

#[test]
fn two_things_with_the_same_words() {
    warns(
        "same_words:b",
        r#"rooms.hall = {}
items.a = { name = "key", in = "hall" }
items.b = { name = "key", in = "hall" }"#,
        r#"
warning[same_words]: no words tell `b` from `a`
 --> test.toml:4:7
  |
4 | items.b = { name = "key", in = "hall" }
  |       ^
  |
 ::: test.toml:3:7
  |
3 | items.a = { name = "key", in = "hall" }
  |       - the other one
  |
  = help: give each a word of its own in `name`, or make them one thing with `copies` or `counts`
          if it is intended, put "same_words:b" in the `allow` list of [world]"#,
    );
    passes(
        r#"rooms.hall = {}
items.a = { name = "red key", in = "hall" }
items.b = { name = "blue key", in = "hall" }"#,
        "",
    );
}

#[test]
fn a_verb_with_no_rule() {
    warns(
        "unused_verb:yodel",
        r#"rooms.hall = {}
verbs.yodel.patterns = ["yodel"]"#,
        r#"
warning[unused_verb]: no rule is about the verb `yodel`
 --> test.toml:3:7
  |
3 | verbs.yodel.patterns = ["yodel"]
  |       ^^^^^
  |
  = help: add a rule with `on = "yodel"`, or it can only ever be refused
          if it is intended, put "unused_verb:yodel" in the `allow` list of [world]"#,
    );
    passes(
        r#"rooms.hall = {}
verbs.yodel.patterns = ["yodel"]
rules = [{ on = "yodel", say = "Oh." }]"#,
        "",
    );
}

#[test]
fn allowing_one_id_leaves_the_others() {
    let run = check(
        "rooms = { hall = {}, Attic = {}, vault = {} }",
        "'no_way_in:ATTIC'",
        &[],
    );
    assert_eq!(run.stdout, "Test: 3 rooms, 0 things, 0 rules. 1 warning.\n");
    assert!(run.stderr.contains("no way into `vault`"), "{}", run.stderr);
}

#[test]
fn a_misspelt_allowance_is_an_error() {
    let run = check("rooms.hall = {}", "'one_wy'", &[]);
    assert!(
        run.status == Some(1) && run.stderr.contains("did you mean `one_way`?"),
        "{run:?}"
    );
}

#[test]
fn only_so_many_warnings_are_shown() {
    let rooms: String = (0..150)
        .map(|number| format!("rooms.r{number} = {{}}\n"))
        .collect();
    let run = check(&format!("rooms.hall = {{}}\n{rooms}"), "", &[]);
    assert_eq!(run.stderr.matches("warning[").count(), 100);
    assert!(
        run.stdout.contains("more warnings than the limit of 100"),
        "{}",
        run.stdout
    );
}

#[test]
fn json_gives_the_place_of_an_error_and_fails() {
    let run = check("rooms.hall.exits.north = 'hal'", "", &["--json"]);
    assert_eq!((run.status, run.stderr.as_str()), (Some(1), ""));
    let report = &run.json_lines()[0];
    let found = &report["diagnostics"][0];
    assert_eq!(
        [&report["ok"], &found["severity"], &found["name"]],
        [&json!(false), &json!("error"), &json!(null)]
    );
    assert_eq!(
        [&found["file"], &found["line"]],
        [&json!("test.toml"), &json!(2)]
    );
}

#[test]
fn json_has_the_same_keys_for_a_missing_file_as_for_a_warning() {
    let keys = |run: Run| {
        run.json_lines()[0]["diagnostics"][0]
            .as_object()
            .unwrap()
            .keys()
            .cloned()
            .collect::<Vec<_>>()
    };
    let warning = check("rooms = { hall = {}, attic = {} }", "", &["--json"]);
    assert_eq!(
        (warning.status, &warning.json_lines()[0]["ok"]),
        (Some(0), &json!(true))
    );
    assert_eq!(
        keys(advent(&["check", "missing.toml", "--json"], "")),
        keys(warning)
    );
}

#[test]
fn a_key_that_does_nothing_without_another() {
    warns(
        "idle_key:box",
        r#"rooms.hall = {}
items.box = { in = "hall", container = true, open = false }"#,
        r#"
warning[idle_key]: this does nothing, because `box` is not openable
 --> test.toml:3:53
  |
3 | items.box = { in = "hall", container = true, open = false }
  |                                                     ^^^^^
  |
  = help: add `openable = true`
          if it is intended, put "idle_key:box" in the `allow` list of [world]"#,
    );
    let lamp = "rooms.hall = {}\nitems.lamp = { in = 'hall', light = true, on = false";
    assert!(
        check(&format!("{lamp} }}"), "", &[])
            .stderr
            .contains("add `switchable = true`")
    );
    passes(&format!("{lamp}, switchable = true }}"), "");
}
