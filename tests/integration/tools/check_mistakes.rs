//! `advent check` on what loads and then plays wrongly: each warning with its whole message, and its other cases.

use super::check::{passes, warns};
use super::check_kinds::warnings;

fn in_hall(tables: &str) -> String {
    format!("rooms.hall = {{}}\n{tables}")
}

#[test]
fn a_prop_that_hides_a_built_in() {
    warns(
        "hidden_builtin:light",
        r#"rooms.hall = {}
items.lamp = { in = "hall", props.light = true }"#,
        r#"
warning[hidden_builtin]: `light` hides the built-in property of that name
 --> test.toml:3:35
  |
3 | items.lamp = { in = "hall", props.light = true }
  |                                   ^^^^^
  |
  = help: scripts that say `.light` get the prop, and the library does not: rename it, or for the built-in move it out of `props`
          if it is intended, put "hidden_builtin:light" in the `allow` list of [world]"#,
    );
}

#[test]
fn a_var_that_hides_a_built_in() {
    warns(
        "hidden_builtin:score",
        r#"rooms.hall.description = "{score}"
vars.score = 0
events = [{ do = "score += 1" }]"#,
        r#"
warning[hidden_builtin]: `score` hides the built-in value of that name
 --> test.toml:3:6
  |
3 | vars.score = 0
  |      ^^^^^
  |
  = help: scripts that say `score` may get the world's own: give it another id
          if it is intended, put "hidden_builtin:score" in the `allow` list of [world]"#,
    );
}

#[test]
fn a_message_that_rewords_the_librarys_by_accident() {
    warns(
        "hidden_builtin:empty",
        r#"rooms.hall.description = "{@empty}"
messages.empty = "Nobody is here.""#,
        r#"
warning[hidden_builtin]: `empty` hides the library's message of that name
 --> test.toml:3:10
  |
3 | messages.empty = "Nobody is here."
  |          ^^^^^
  |
  = help: the library will say this too: rename it, or write `empty = { replaces = true, say = "…" }`
          if it is intended, put "hidden_builtin:empty" in the `allow` list of [world]"#,
    );
    passes(&in_hall("messages.empty = 'Nothing in it.'"), "");
    passes(
        "rooms.hall.description = '{@empty}'\nmessages.empty = { replaces = true, say = 'Bare.' }",
        "",
    );
    passes(
        &in_hall("messages = { empty = 'Bare.', searched = '{@empty}' }"),
        "",
    );
}

#[test]
fn every_sort_of_name_can_hide_a_built_in() {
    for (tables, message) in [
        (
            "items.Number.in = 'hall'",
            "`number` hides the built-in value",
        ),
        ("items.self.in = 'hall'", "`self` hides the built-in value"),
        ("items.doors.in = 'hall'", "`doors` hides the built-in set"),
        ("kinds.things = {}", "`things` hides the built-in set"),
        (
            "kinds.a.props.name = 'A'",
            "`name` hides the built-in property",
        ),
        (
            "functions.max.value = '1'",
            "`max` hides the built-in function",
        ),
        (
            "functions.sum.value = '1'",
            "`sum` hides the built-in function",
        ),
        (
            "functions.parts.value = '1'",
            "`parts` hides the built-in function",
        ),
        (
            "verbs.map = { patterns = 'chart', default = 'No.' }",
            "`map` hides the command",
        ),
        (
            "verbs.open_with.default = 'No.'",
            "`open_with` hides the library's verb",
        ),
        (
            "messages.they = 'All.'\nevents = [{ say = '{@they}' }]",
            "`they` hides the library's message",
        ),
        (
            "messages.taken = { takes = 'n: number', say = '{n}' }",
            "`taken` hides the library's message",
        ),
    ] {
        assert_eq!(
            warnings(&in_hall(tables)),
            [format!("hidden_builtin: {message} of that name")]
        );
    }
    for tables in [
        "items = { list.in = 'hall', key.in = 'hall', contents.in = 'hall' }",
        "kinds.dark = {}",
        "verbs.pull.default = 'It holds.'",
        "verbs.save.patterns = 'keep'",
    ] {
        passes(&in_hall(tables), "");
    }
}

#[test]
fn a_prop_that_is_never_read() {
    warns(
        "unread_prop:leter",
        r#"rooms.hall.description = "{a.letter} {b.letter}"
items.a = { in = "hall", props.letter = "A" }
items.b = { in = "hall", props.leter = "B" }"#,
        r#"
warning[unread_prop]: the prop `leter` is never read
 --> test.toml:4:32
  |
4 | items.b = { in = "hall", props.leter = "B" }
  |                                ^^^^^
  |
  = help: did you mean `letter`?
          if it is intended, put "unread_prop:leter" in the `allow` list of [world]"#,
    );
    let counter = "items.cup = { in = 'hall', copies = 2, props.uses = 0 }\nevents = [{ do = 'cup_1.uses += 1' }]";
    assert_eq!(
        warnings(&in_hall(counter)),
        ["unread_prop: the prop `uses` is never read"]
    );
    passes(
        &in_hall(&format!(
            "{counter}\nfunctions.wear.value = 'sum(c in cup, c.uses)'"
        )),
        "",
    );
    passes(
        &in_hall("kinds.unused = { props.wax = 1, description = '{self.wax}' }"),
        "",
    );
}

#[test]
fn a_counted_thing_with_a_state() {
    warns(
        "shared_state:candle",
        r#"rooms.hall = {}
items.candle = { counts.hall = 3, switchable = true }"#,
        r#"
warning[shared_state]: `candle` is counted, so switching one switches them all
 --> test.toml:3:7
  |
3 | items.candle = { counts.hall = 3, switchable = true }
  |       ^^^^^^
  |
  = help: for a state of its own each, write `copies` and `in` in place of `counts`
          if it is intended, put "shared_state:candle" in the `allow` list of [world]"#,
    );
    assert_eq!(
        warnings(&in_hall(
            "kinds.shut.openable = true\nitems.nut = { kind = 'shut', counts.hall = 3 }"
        )),
        ["shared_state: `nut` is counted, so opening one opens them all"]
    );
    passes(
        &in_hall("items.candle = { in = 'hall', copies = 3, switchable = true }"),
        "",
    );
}

#[test]
fn a_try_in_an_event() {
    warns(
        "try_in_event",
        r#"rooms.hall = {}
items.box = { in = "hall", openable = true }
events = [{ do = "try close box" }]"#,
        r#"
warning[try_in_event]: if this is refused, so is whatever the player typed
 --> test.toml:4:19
  |
4 | events = [{ do = "try close box" }]
  |                   ^^^^^^^^^^^^^
  |
  = help: write `if try … { }`, which rolls back only the action that it tries
          if it is intended, put "try_in_event" in the `allow` list of [world]"#,
    );
    for tables in [
        "events = [{ do = 'run a; run a' }]\nscripts = { a = 'run b', b = 'if dark { try go north }' }",
        "events = [{ do = 'if try look { try jump }' }]",
        "events = [{ do = 'try look' }]\nrules = [{ on = 'look', when = 'dark', refuse = 'No.' }]",
    ] {
        assert_eq!(
            warnings(&in_hall(tables)),
            ["try_in_event: if this is refused, so is whatever the player typed"]
        );
    }
    passes(
        &in_hall("events = [{ do = 'if not try go north { try look }' }]"),
        "",
    );
    passes(
        &in_hall("rules = [{ on = 'jump', do = 'run a' }]\nscripts.a = 'try go north'"),
        "",
    );
}

#[test]
fn two_verbs_with_the_same_pattern() {
    warns(
        "same_pattern:buff",
        r#"rooms.hall = {}
verbs.wax.patterns = ["wax/buff {thing}"]
verbs.buff.patterns = ["buff {held}"]
rules = [{ on = ["wax", "buff"], say = "It gleams." }]"#,
        r#"
warning[same_pattern]: `buff` has the same pattern as `wax`
 --> test.toml:4:24
  |
4 | verbs.buff.patterns = ["buff {held}"]
  |                        ^^^^^^^^^^^^^
  |
 ::: test.toml:3:23
  |
3 | verbs.wax.patterns = ["wax/buff {thing}"]
  |                       ------------------ this one gets the command
  |
  = help: keep the words in one verb, and let its rules tell the cases apart
          if it is intended, put "same_pattern:buff" in the `allow` list of [world]"#,
    );
    let with = |first: &str, second: &str| {
        in_hall(&format!(
            "verbs = {{ a.patterns = '{first}', b.patterns = '{second}' }}\nrules = [{{ on = ['a', 'b'], say = 'Oh.' }}]"
        ))
    };
    assert_eq!(
        warnings(&with("zap {thing}", "zap {npc}")),
        ["same_pattern: `b` has the same pattern as `a`"]
    );
    passes(&with("zap {npc}", "zap {thing}"), "");
    passes(&with("zap {thing} up", "zap {thing} down"), "");
    passes(&with("zap {number}", "zap {thing}"), "");
}

#[test]
fn a_lock_with_no_key_and_no_script() {
    warns(
        "no_key:gate",
        r#"rooms = { hall.exits.n = "yard", yard.exits.s = "hall" }
doors.gate = { between = ["hall", "yard"], locked = true }"#,
        r#"
warning[no_key]: `gate` is locked, and nothing unlocks it
 --> test.toml:3:7
  |
3 | doors.gate = { between = ["hall", "yard"], locked = true }
  |       ^^^^
  |
  = help: give it a `key`, or unlock it in a script with `gate.locked = false`
          if it is intended, put "no_key:gate" in the `allow` list of [world]"#,
    );
    let with = |on: &str, script: &str| {
        in_hall(&format!(
            "kinds.strong = {{}}
            items.safe = {{ kind = 'strong', in = 'hall', container = true, locked = true }}
            items.gem.in = 'safe'
            rules = [{{ on = '{on}', do = '{script}' }}]"
        ))
    };
    for (on, script) in [
        ("jump", "safe.locked = false"),
        ("jump", "safe.open = true"),
        ("jump", "for s in strong { s.locked = not s.locked }"),
        ("jump", "remove safe"),
        ("jump", "give gem"),
        ("push strong", "noun.locked = false"),
        ("push", "noun.locked = false"),
    ] {
        passes(&with(on, script), "");
    }
    for (on, script) in [
        ("jump", "safe.locked = true"),
        ("push gem", "noun.locked = false"),
    ] {
        assert_eq!(
            warnings(&with(on, script)),
            ["no_key: `safe` is locked, and nothing unlocks it"]
        );
    }
}

#[test]
fn markup_in_prose() {
    warns(
        "markup",
        r#"rooms.hall.description = "It is **very** cold.""#,
        r#"
warning[markup]: the player will see `**…**` as it is written
 --> test.toml:2:33
  |
2 | rooms.hall.description = "It is **very** cold."
  |                                 ^^^^^^^^
  |
  = help: for a style, write `{in bold}…{end}`
          if it is intended, put "markup" in the `allow` list of [world]"#,
    );
    for (tables, marks) in [
        ("events = [{ do = 'say \"**{player}**\"' }]", "**…**"),
        (
            "events = [{ say = '''{if dark}So *very\ndark*.{end}''' }]",
            "*…*",
        ),
        ("messages.taken = '_Got_ it.'", "_…_"),
        (
            "items.cup = { in = 'hall', copies = 2, details.rim = '<b>Gold</b>' }",
            "<b>…</b>",
        ),
    ] {
        let expected = format!("markup: the player will see `{marks}` as it is written");
        assert_eq!(warnings(&in_hall(tables)), [expected]);
    }
    for tables in [
        "events = [{ say = '*** The End *** 2*3*4, 2 * 3 * 4, a_b_c, ____ and * a * b' }]",
        "events = [{ say = '{in fixed width}**x**{end} {turns *turns* 2}' }]",
        "pictures.sky = '**o**' # **o**",
    ] {
        passes(&in_hall(tables), "");
    }
}
