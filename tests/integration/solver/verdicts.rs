//! Verdicts that hang on text, on what a player can type, or on lists. Each is right or undecided.

use serde_json::{Value, json};

/// Solves a world that starts in `hall`, and gives the report.
pub(super) fn solve(rest: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let source = format!("[world]\ntitle = 'Hall'\nstart = 'hall'\n[rooms.hall]\n{rest}");
    std::fs::write(folder.path().join("world.toml"), source).unwrap();
    let run = crate::common::advent_in(folder.path(), &["solve", "world.toml", "--json"], b"");
    assert!(run.stderr.is_empty(), "{run:?}");
    run.json_lines().remove(0)
}

pub(super) fn rule(on: &str, when: &str, script: &str) -> String {
    format!("[[rules]]\non = '{on}'\nwhen = '{when}'\ndo = '{script}'\n")
}

#[track_caller]
pub(super) fn assert_proved(rest: &str, walkthrough: &[&str]) {
    let report = solve(rest);
    assert_eq!(report["walkthrough"], json!(walkthrough), "{report}");
    assert_eq!(
        (&report["soft_lock_free"], &report["assumes"]),
        (&json!(true), &json!([])),
        "{report}"
    );
}

#[track_caller]
fn assert_stuck_after(rest: &str, path: &[&str]) {
    let report = solve(rest);
    assert_eq!(
        (&report["winnable"], &report["soft_locks"][0]["path"]),
        (&json!(true), &json!(path)),
        "{report}"
    );
}

#[track_caller]
pub(super) fn assert_undecided(rest: &str, reason: &str) -> Value {
    let report = solve(rest);
    assert!(
        report["winnable"] != false && report["soft_lock_free"].is_null(),
        "{report}"
    );
    assert!(
        report["undecided"].as_str().unwrap().contains(reason),
        "{report}"
    );
    report
}

#[test]
fn logic_reads_real_names_descriptions_and_messages() {
    let things = "[vars]\nwet = false\n[messages]\nstate = '{rag}'\n[items.rag]\nin = 'hall'\n\
                  name = '{if wet}damp{else}dry{end} rag'\ndescription = '{rag.name}'\n";
    for text in ["rag.name", "rag.description", "@state", "\"{rag}\""] {
        let rules = rule("swim", "true", "wet = true")
            + &rule("pray", &format!("{text} == \"damp rag\""), "win");
        assert_proved(&format!("{things}{rules}"), &["swim", "pray"]);
    }
}

#[test]
fn logic_reads_a_real_list_of_contents() {
    let things =
        "[items]\nurn = { in = 'hall', fixed = true, container = true }\nash.in = 'hall'\n";
    let rules = rule("take ash", "ash in urn", "refuse \"Too deep.\"")
        + &rule("pray", "list(urn) == \"\"", "win");
    assert_stuck_after(&format!("{things}{rules}"), &["put ash in urn"]);
}

#[test]
fn a_description_that_may_include_itself_is_undecided() {
    let world = format!(
        "description = '{{here.description}}'\n{}",
        rule("pray", "true", "win")
    );
    assert_undecided(&world, "might include itself");
}

const SAFE: &str = "[vars]\npin = 58\nguess = 0\nmotto = 'onward'\n\
                    [items]\nsafe = { in = 'hall', fixed = true, props = { year = 1912 } }\n";

#[test]
fn an_input_is_tried_with_what_vars_props_and_names_hold() {
    for (on, when, line) in [
        ("set safe", "number == pin", "set safe to 58"),
        ("set safe", "noun.year == number", "set safe to 1912"),
        ("say", "typed == motto", "say onward"),
        ("say", "typed == safe.name", "say safe"),
    ] {
        assert_proved(&format!("{SAFE}{}", rule(on, when, "win")), &[line]);
    }
}

#[test]
fn an_input_that_is_stored_or_meets_a_sum_is_undecided() {
    for (on, script) in [
        ("set safe", "if number == pin + 40 { win }"),
        ("set safe", "guess = number; if guess == pin { win }"),
        ("set safe", "let n = number; if n == pin { win }"),
        ("say", "if typed == \"{motto} {pin}\" { win }"),
    ] {
        assert_undecided(
            &format!("{SAFE}{}", rule(on, "true", script)),
            "could be anything",
        );
    }
}

#[test]
fn an_input_that_is_only_shown_is_no_obstacle() {
    let rules =
        rule("set safe", "true", "guess = number; say \"{guess}\"") + &rule("pray", "true", "win");
    assert_proved(&format!("{SAFE}{rules}"), &["pray"]);
}

#[test]
fn every_amount_that_the_player_has_is_tried_and_no_more() {
    let world = |count: u32| {
        let things = format!("[items]\negg.counts.player = {count}\n[npcs]\ncook.in = 'hall'\n");
        things + &rule("give egg cook", "amount == 14", "win")
    };
    assert_proved(&world(14), &["give 14 egg to cook"]);
    assert_eq!(solve(&world(3))["winnable"], false);
}

#[test]
fn a_shadowed_verb_cannot_undo_anything() {
    let verbs = "[vars]\nasleep = false\n[verbs]\ndoze = { patterns = ['blink'], default = 'No.' }\n\
                 stir = { patterns = ['blink'], default = 'No.' }\n";
    let rules = rule("doze", "true", "asleep = true") + &rule("stir", "true", "asleep = false");
    let world = format!("{verbs}{rules}{}", rule("pray", "not asleep", "win"));
    assert_stuck_after(&world, &["blink"]);
    assert_undecided(
        &world.replace("['blink']", "['blink {direction}']"),
        "the action `stir`",
    );
}

#[test]
fn a_thing_that_cannot_be_told_from_another_is_not_relied_on() {
    let things = "[items]\nleft = { in = 'hall', name = 'knob', fixed = true }\n\
                  right = { in = 'hall', name = 'knob', fixed = true }\n";
    assert_proved(
        &format!("{things}{}", rule("push left", "true", "win")),
        &["push knob"],
    );
    assert_undecided(
        &format!("{things}{}", rule("push right", "true", "win")),
        "the action `push right`",
    );
}

/// Two things must be held before the turn on which the game is lost.
fn race(turns: u32) -> String {
    format!(
        "[items]\nhat.in = 'hall'\nmap.in = 'hall'\n[[events]]\nwhen = 'has(hat) and has(map)'\ndo = 'win'\n\
         [[events]]\nwhen = 'turns >= {turns}'\ndo = 'lose'\n"
    )
}

#[test]
fn a_race_that_only_a_list_wins_is_not_called_unwinnable() {
    let report = assert_undecided(&race(1), "a list");
    assert_eq!(
        (&report["walkthrough"], &report["assumes"]),
        (&json!(["take all"]), &json!(["single_commands"]))
    );
}

#[test]
fn a_state_that_a_list_still_wins_is_not_called_a_soft_lock() {
    assert_undecided(&race(2), "a list");
}

#[test]
fn a_soft_lock_that_only_a_list_reaches_is_not_proved_away() {
    let events = "[vars]\ncursed = false\n[items]\nhat.in = 'hall'\nmap.in = 'hall'\n[[events]]\n\
                  do = 'if has(hat) and has(map) { cursed = true }; move hat to hall; move map to hall'\n";
    let report = assert_undecided(
        &format!("{events}{}", rule("pray", "not cursed", "win")),
        "a list",
    );
    assert_eq!(report["assumes"], json!(["single_commands"]));
}

#[test]
fn a_proof_stands_where_lists_change_nothing() {
    let events = "[vars]\nday = true\n[items]\nhat.in = 'hall'\nmap.in = 'hall'\n[[events]]\ndo = 'day = not day'\n";
    let world = format!(
        "{events}{}",
        rule("pray", "day and has(hat) and has(map)", "win")
    );
    assert_proved(&world, &["take hat", "take map", "pray"]);
}

/// `depth` fixed containers, each inside the last. The outermost is `{name}0`, and is out of play.
pub(super) fn nest(name: &str, depth: usize) -> String {
    let mut items = String::new();
    for level in 0..depth {
        items += &format!("[items.{name}{level}]\ncontainer = true\nfixed = true\n");
        if level > 0 {
            items += &format!("in = '{name}{}'\n", level - 1);
        }
    }
    items
}

#[test]
fn a_move_that_nests_things_too_deep_does_not_win() {
    let world = |dolls| {
        nest("box", 10) + &nest("doll", dolls) + &rule("pray", "true", "move doll0 to box9; win")
    };
    assert_proved(&world(5), &["pray"]);

    let too_deep = world(60);
    let mut play = crate::common::play(&format!("[rooms.hall]\n{too_deep}"));
    let reply = play.game.step("pray").text();
    assert!(
        reply.contains("things are nested over the limit"),
        "{reply}"
    );

    let report = solve(&too_deep);
    assert_eq!(report["winnable"], false, "{report}");
    assert_eq!(report["faults"][0]["path"], json!(["pray"]), "{report}");
}
