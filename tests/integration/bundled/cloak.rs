//! Cloak of Darkness, through the real binary.

use serde_json::{Value, json};

fn last(commands: &str) -> Value {
    crate::common::advent(
        &["worlds/cloak.toml", "--json"],
        &commands.replace(", ", "\n"),
    )
    .json_lines()
    .pop()
    .unwrap()
}

#[test]
fn five_commands_win_both_points() {
    let end = last("w, hang cloak on hook, e, s, read message");
    assert_eq!(
        (&end["ended"], &end["score"], &end["turns"]),
        (&json!("win"), &json!(2), &json!(5))
    );
}

#[test]
fn dropping_the_cloak_wins_one_point() {
    let end = last("w, drop cloak, e, s, read message");
    assert_eq!((&end["ended"], &end["score"]), (&json!("win"), &json!(1)));
}

#[test]
fn the_cloak_is_only_put_down_in_the_cloakroom_and_north_is_no_way() {
    assert_eq!(
        last("drop cloak")["text"],
        "This is no place to leave a good cloak."
    );
    assert_eq!(last("n")["outcome"], "refused");
}

#[test]
fn the_bar_is_dark_while_the_cloak_is_carried_even_unworn() {
    assert!(
        last("take off cloak, s")["text"]
            .as_str()
            .unwrap()
            .starts_with("Darkness")
    );
}

#[test]
fn one_disturbance_is_forgiven_and_two_are_not() {
    let finish = "n, w, hang cloak on hook, e, s, read message";
    assert_eq!(last(&format!("s, wait, {finish}"))["ended"], "win");
    assert_eq!(last(&format!("s, wait, look, {finish}"))["ended"], "lose");
    assert_eq!(last(&format!("s, east, {finish}"))["ended"], "lose");
}
