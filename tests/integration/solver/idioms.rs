//! Ways of writing a puzzle that authors often reach for. Each gets a verdict.

use serde_json::{Value, json};

use super::verdicts::{assert_proved, rule, solve};

const DIAL: &str =
    "[verbs]\ndial.patterns = ['dial {number}']\nutter.patterns = ['utter {text}']\n";

#[track_caller]
fn assert_free(rest: &str) -> Vec<Value> {
    let report = solve(rest);
    assert_eq!(report["soft_lock_free"], true, "{report}");
    report["walkthrough"].as_array().unwrap().clone()
}

#[test]
fn a_code_or_a_password_is_kept_in_a_var() {
    let world = format!("[vars]\ncode = 6021\nword = 'heron'\n{DIAL}");
    let code = world.clone() + &rule("dial", "number == code", "win");
    assert_proved(&code, &["dial 6021"]);
    let password = world + &rule("utter", "typed == word", "win");
    assert_proved(&password, &["utter heron"]);
}

#[test]
fn a_code_is_drawn_in_play() {
    let world = format!("[vars]\ncode = 0\n{DIAL}")
        + &rule("pray", "code == 0", "code = random(100, 140)")
        + &rule("dial", "code > 0 and number == code", "win");
    assert_eq!(assert_free(&world).len(), 2);
}

#[test]
fn a_toll_is_paid_at_once() {
    let world = "[items.coin]\ncounts.player = 12\n[npcs.guard]\nin = 'hall'\n".to_string()
        + &rule("give coin guard", "amount >= 10", "win");
    assert_eq!(assert_free(&world).len(), 1);
}

#[test]
fn a_way_opens_on_every_seventh_turn() {
    let walkthrough = assert_free(&rule("swim", "turns % 7 == 5", "win"));
    assert_eq!(walkthrough.len(), 5);
}

#[test]
fn something_falls_due_three_turns_on() {
    let world = "[vars]\ndue = 0\n".to_string()
        + &rule("pray", "due == 0", "due = turns + 3")
        + &rule("swim", "due > 0 and turns >= due", "win");
    assert_eq!(assert_free(&world).len(), 4);
}

#[test]
fn a_keypad_takes_one_digit_at_a_time() {
    let mut world = "[vars]\nshown = { start = 0, min = 0, max = 99 }\n[items]\n".to_string();
    for (button, digit) in [("red", 1), ("green", 4), ("blue", 7)] {
        world += &format!("{button} = {{ in = 'hall', fixed = true, props.digit = {digit} }}\n");
    }
    let script = "shown = (shown * 10 + noun.digit) % 100; if shown == 47 { win }";
    let walkthrough = assert_free(&(world + &rule("push", "true", script)));
    assert_eq!(walkthrough, [json!("push green"), json!("push blue")]);
}

#[test]
fn a_fight_is_left_to_chance() {
    let world = "[npcs.rat]\nin = 'hall'\nhealth = 6\non_defeat = 'win'\n".to_string()
        + &rule(
            "attack rat",
            "true",
            "if chance(50) { hurt(rat, random(1, 3)) }",
        );
    assert!(assert_free(&world).len() >= 2);
}

#[test]
fn a_drawn_code_may_have_many_digits() {
    let drawing = format!("[vars]\ncode = 0\nis_drawn = false\n{DIAL}")
        + &rule(
            "pray",
            "not is_drawn",
            "code = random(10000, 99999); is_drawn = true",
        );
    let dial = rule("dial", "is_drawn and number == code", "win");
    assert_eq!(assert_free(&format!("{drawing}{dial}")).len(), 2);

    // One outcome in 90,000 cannot be dialled.
    let barred = rule("dial", "number == 55555", "refuse \"No.\"");
    let report = solve(&format!("{drawing}{barred}{dial}"));
    assert_eq!(report["soft_lock_free"], false, "{report}");

    // A code that logic reads in another way is not followed.
    let report = solve(&(drawing + &rule("dial", "code != 55555 and number == code", "win")));
    assert_eq!(report["soft_lock_free"], Value::Null, "{report}");
}

#[test]
fn gold_is_counted_in_thousands() {
    let shop = |parrot: i64| {
        "[vars]\ngold = 2500\nhas_dug = false\nhas_parrot = false\n".to_string()
            + &rule("dig", "not has_dug", "has_dug = true; gold += 47501")
            + &rule(
                "sing",
                "not has_parrot",
                &format!("has_parrot = true; gold -= {parrot}"),
            )
            + &rule("pray", "gold >= 49000", "gold = gold - 49000; win")
    };
    assert_eq!(assert_free(&shop(1001)).len(), 2);
    let report = solve(&shop(1002));
    assert_eq!(report["soft_locks"][0]["path"], json!(["sing"]), "{report}");
}
