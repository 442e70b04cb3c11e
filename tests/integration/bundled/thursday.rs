//! Thursday, by Second Post, through the real binary.

use serde_json::{Value, json};

/// Every step up to the choice of ending.
const WALKTHROUGH: &str = include_str!("../../fixtures/thursday_walkthrough.txt");
const TO_THE_CLOCK: &str = "go to market square\nunlock oak door\ns\nu\nu\nput thursday in slot\n";
const TO_MISS_PELL: &str = "go to railway halt\ngive thursday to pell\nyes\n";

/// The opening, and then one reply for each line.
fn replies(input: &str) -> Vec<Value> {
    crate::common::advent(&["worlds/thursday.toml", "--json", "--seed", "0"], input).json_lines()
}

fn text(reply: &Value) -> &str {
    reply["text"].as_str().unwrap()
}

/// The reply to the last of `commands`, played once the walkthrough has done `step`.
fn after(step: &str, commands: &str) -> Value {
    let done = &WALKTHROUGH[..WALKTHROUGH.find(step).unwrap() + step.len()];
    replies(&format!("{done}\n{}\n", commands.replace(", ", "\n")))
        .pop()
        .unwrap()
}

#[test]
fn both_endings_are_won_with_the_full_score() {
    for (ending, words) in [
        (TO_THE_CLOCK, "She leaves you the stool."),
        (TO_MISS_PELL, "Not too soon."),
    ] {
        let replies = replies(&format!("{WALKTHROUGH}{ending}"));
        for reply in &replies {
            assert!(
                reply["outcome"] == "done" || reply["outcome"] == "question",
                "{reply}"
            );
        }
        let end = replies.last().unwrap();
        assert_eq!(end["ended"], json!("win"));
        assert!(
            text(end).contains(words) && text(end).contains("140 of 140 points"),
            "{end}"
        );
    }
}

#[test]
fn the_plain_hint_spells_out_each_step_and_the_gentle_one_does_not() {
    let mut input = String::new();
    let mut hinted = Vec::new();
    for step in WALKTHROUGH.lines().chain(TO_THE_CLOCK.lines()) {
        // The way home is the way out, and an answer has to follow its question.
        let walking = step.len() == 1
            || step.starts_with("go to")
            || step == "enter punt" && input.contains(step);
        if !walking && step != "tomorrow" {
            hinted.push((input.lines().count(), format!("\"{step}\"")));
            input.push_str("hint\nhint\n");
        }
        input.push_str(&format!("{step}\n"));
    }
    let replies = replies(&input);
    for (line, step) in hinted {
        let (gentle, plain) = (text(&replies[line + 1]), text(&replies[line + 2]));
        assert!(
            !gentle.contains(&step) && plain.contains(&step),
            "{step}: {gentle} / {plain}"
        );
    }
    assert_eq!(replies.last().unwrap()["ended"], "win");
}

#[test]
fn a_hint_says_where_a_needed_thing_was_left() {
    assert!(text(&after("take honey", "drop honey, s, hint, hint")).contains("Orchard"));
}

#[test]
fn nothing_is_lost_in_the_dark_or_on_the_water() {
    assert_eq!(after("wear cap", "w, d, drop lamp")["outcome"], "refused");
    assert_eq!(
        after("take docket with tongs", "drop lamp, turn off lamp")["outcome"],
        "refused"
    );
    assert_eq!(after("enter punt", "e, get out")["outcome"], "refused");
    assert_eq!(after("enter punt", "e, drop all, e, w, w")["room"], "wharf");
}

#[test]
fn the_constable_does_not_walk_away_from_thursday() {
    let home = "s, w, s, enter punt, w, w, n, w, z, z";
    for wait in ["", ", z"] {
        let reply = after("listen", &format!("{home}{wait}, ask budge about thursday"));
        assert!(
            text(&reply).starts_with("Constable Budge signs for it"),
            "{reply}"
        );
    }
}

#[test]
fn the_post_office_is_left_by_its_front_door() {
    let reply = replies("leave the post office\n").pop().unwrap();
    assert!(text(&reply).starts_with("(go south)"), "{reply}");
    assert_eq!(reply["room"], "square");
}
