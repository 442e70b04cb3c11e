//! `advent check` on orders, scenes and subjects.

use super::check::{passes, warns};

const SERVANT: &str = r#"rooms.hall = {}
items.gem.in = "hall"
npcs.bob = { in = "hall", obeys = ["take"] }
"#;

#[test]
fn a_refusal_that_an_order_gets_round() {
    warns(
        "order_gets_round:bob",
        &format!("{SERVANT}rules = [{{ on = \"take gem\", refuse = \"Too hot.\" }}]"),
        r#"
warning[order_gets_round]: this refuses only the player, and `bob` obeys an order to `take`
 --> test.toml:5:10
  |
5 | rules = [{ on = "take gem", refuse = "Too hot." }]
  |          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  |
  = help: add `by = "*"` to refuse everyone, or `by = "player"` if an order is meant to get round it
          if it is intended, put "order_gets_round:bob" in the `allow` list of [world]"#,
    );
}

#[test]
fn a_refusal_that_says_whom_it_is_for_is_no_mistake() {
    for rules in [
        "{ on = 'take gem', by = '*', refuse = 'Too hot.' }",
        "{ on = 'take gem', by = 'player', refuse = 'Too hot.' }",
        "{ on = 'take gem', refuse = 'Too hot.' }, { on = 'take gem', by = 'bob', refuse = 'No, sir.' }",
        "{ on = 'eat gem', refuse = 'Too hard.' }",
    ] {
        passes(&format!("{SERVANT}rules = [{rules}]"), "");
    }
}

#[test]
fn an_npcs_try_in_an_event_refuses_nothing() {
    passes(
        &format!("{SERVANT}events = [{{ do = 'try bob, take gem' }}]"),
        "",
    );
}

#[test]
fn a_scene_that_never_begins() {
    warns(
        "unused_scene:storm",
        "rooms.hall = {}\nscenes.storm.lasts = 2",
        r#"
warning[unused_scene]: the scene `storm` never begins
 --> test.toml:3:8
  |
3 | scenes.storm.lasts = 2
  |        ^^^^^
  |
  = help: give it a `begins`, or start it in a script with `begin storm`
          if it is intended, put "unused_scene:storm" in the `allow` list of [world]"#,
    );
    passes(
        "rooms.hall.on_enter = 'begin storm'\nscenes.storm.lasts = 2",
        "",
    );
}

#[test]
fn a_subject_that_is_never_learnt() {
    warns(
        "unknown_subject:debt",
        "rooms.hall = {}\nsubjects.debt = {}",
        r#"
warning[unknown_subject]: the subject `debt` is never learnt
 --> test.toml:3:10
  |
3 | subjects.debt = {}
  |          ^^^^
  |
  = help: give it `known = true`, or write `learn debt` in a script
          if it is intended, put "unknown_subject:debt" in the `allow` list of [world]"#,
    );
    passes(
        "rooms.hall.on_enter = 'for s in subjects { learn s }'\nsubjects.debt = {}",
        "",
    );
}
