//! Mistakes about who acts, orders and schedules.

use super::rejection::rejects;

#[test]
fn an_item_that_acts() {
    rejects(
        r#"items.cup = {}
scripts.s = "try cup, jump""#,
        r#"
error: `cup` cannot act
 --> test.toml:2:18
  |
2 | scripts.s = "try cup, jump"
  |                  ^^^
  |
  = help: only the player and NPCs can; for several alike, write `copies` and not `counts`"#,
    );
}

#[test]
fn a_counted_npc_that_acts() {
    rejects(
        r#"npcs.rat.counts = {}
scripts.s = "try rat, jump""#,
        r#"
error: `rat` cannot act
 --> test.toml:2:18
  |
2 | scripts.s = "try rat, jump"
  |                  ^^^
  |
  = help: only the player and NPCs can; for several alike, write `copies` and not `counts`"#,
    );
}

#[test]
fn a_counted_npc_with_a_schedule() {
    rejects(
        r#"npcs.rat = { counts = {}, schedule = [{ go = "hall" }] }"#,
        r#"
error: `rat` cannot act
 --> test.toml:1:38
  |
1 | npcs.rat = { counts = {}, schedule = [{ go = "hall" }] }
  |                                      ^^^^^^^^^^^^^^^^^
  |
  = help: only the player and NPCs can; for several alike, write `copies` and not `counts`"#,
    );
}

#[test]
fn a_counted_npc_that_shows_what_it_holds() {
    rejects(
        r#"npcs.rat = { counts = {}, shows_held = true }"#,
        r#"
error: `counts` and `shows_held` cannot be used together
 --> test.toml:1:40
  |
1 | npcs.rat = { counts = {}, shows_held = true }
  |                                        ^^^^"#,
    );
}

#[test]
fn an_actor_without_a_comma() {
    rejects(
        r#"npcs.bob = {}
scripts.s = "try bob jump""#,
        r#"
error: there is no verb called `bob`
 --> test.toml:2:18
  |
2 | scripts.s = "try bob jump"
  |                  ^^^
  |
  = help: for an action of theirs, write `try bob, take …` in a script, or `by = "bob"` in a rule"#,
    );
}

#[test]
fn by_an_unknown_npc() {
    rejects(
        r#"npcs.bob = {}
rules = [{ on = "jump", by = "bobb", say = "Hop." }]"#,
        r#"
error: there is no room or thing called `bobb`
 --> test.toml:2:30
  |
2 | rules = [{ on = "jump", by = "bobb", say = "Hop." }]
  |                              ^^^^^^
  |
  = help: did you mean `bob`?"#,
    );
}

#[test]
fn by_a_kind_of_items() {
    rejects(
        r#"kinds.cup = {}
items.mug.kind = "cup"
rules = [{ on = "jump", by = "cup", say = "Hop." }]"#,
        r#"
error: `cup` cannot act
 --> test.toml:3:30
  |
3 | rules = [{ on = "jump", by = "cup", say = "Hop." }]
  |                              ^^^^^
  |
  = help: only the player and NPCs can; for several alike, write `copies` and not `counts`"#,
    );
}

#[test]
fn by_nobody() {
    rejects(
        r#"rules = [{ on = "jump", by = [], say = "Hop." }]"#,
        r#"
error: `by` needs someone who acts
 --> test.toml:1:30
  |
1 | rules = [{ on = "jump", by = [], say = "Hop." }]
  |                              ^^"#,
    );
}

#[test]
fn obeying_a_word_that_is_no_verb_id() {
    rejects(
        r#"npcs.bob.obeys = ["get"]"#,
        r#"
error: there is no verb called `get`
 --> test.toml:1:19
  |
1 | npcs.bob.obeys = ["get"]
  |                   ^^^^^
  |
  = help: did you mean `dress` or `drop` or `enter` or `get_out` or `hide` or `reach` or `stand` or `take`? A rule names a verb by its id"#,
    );
}

#[test]
fn obeying_a_command_about_the_game() {
    rejects(
        r#"npcs.bob.obeys = ["save"]"#,
        r#"
error: `save` is a command about the game, and matches no rule
 --> test.toml:1:19
  |
1 | npcs.bob.obeys = ["save"]
  |                   ^^^^^^
  |
  = help: reword it in [messages], or declare the verb in [verbs] to make it the world's own"#,
    );
}

#[test]
fn a_goal_for_the_player() {
    rejects(
        r#"scripts.s = "player.goal = hall""#,
        r#"
error: this cannot be changed by a script
 --> test.toml:1:14
  |
1 | scripts.s = "player.goal = hall"
  |              ^^^^^^^^^^^
  |
  = help: only an NPC has a `goal`"#,
    );
}

#[test]
fn a_goal_as_a_key() {
    rejects(
        r#"npcs.bob.goal = "hall""#,
        r#"
error: unknown key `goal`
 --> test.toml:1:10
  |
1 | npcs.bob.goal = "hall"
  |          ^^^^
  |
  = help: the keys here are kind, name, words, article, proper, pronoun, description, listed, initial, copies, part_of, in, absent, plural, counts, max, glyph, colour, damage, details, known, props, health, on_defeat, talk, topics, wander, obeys, shows_held, schedule, schedule_repeats"#,
    );
}

#[test]
fn a_step_to_an_unknown_room() {
    rejects(
        r#"npcs.bob.schedule = [{ go = "hal" }]"#,
        r#"
error: there is no room or thing called `hal`
 --> test.toml:1:29
  |
1 | npcs.bob.schedule = [{ go = "hal" }]
  |                             ^^^^^
  |
  = help: did you mean `hall`?"#,
    );
}

#[test]
fn a_worn_thing_in_a_room() {
    rejects(
        r#"items.hat = { in = "hall", worn = true }"#,
        r#"
error: a worn thing needs `in = "player"`, or an NPC to be `in`
 --> test.toml:1:7
  |
1 | items.hat = { in = "hall", worn = true }
  |       ^^^"#,
    );
}
