//! Undo and restart.

use crate::common::{Play, play};

const FUSE: &str = r#"
    rooms.hall = {}
    items = { cup.in = "hall", jug.in = "hall" }
    vars.fuse = 4
    events = [{ do = 'fuse -= 1; if fuse == 0 { lose "Bang." }' }]
"#;
const GAME_OVER: &str = "The game is over. You can undo, restore, restart or quit.";

fn fuse(play: &Play) -> i64 {
    play.saved()["vars"]["fuse"].as_i64().unwrap_or(4)
}

#[test]
fn undo_at_the_first_prompt_gets_a_plain_reply() {
    play(FUSE).refuses("undo", "There is nothing to undo.");
}

#[test]
fn undo_three_times_takes_timers_back() {
    let mut hall = play(FUSE);
    assert_eq!(fuse(hall.after(&["take cup", "z", "take jug"])), 1);
    assert_eq!(fuse(hall.after(&["undo", "undo. undo"])), 4);
    hall.refuses("undo", "There is nothing to undo.")
        .does("i", "You are carrying nothing.");
}

#[test]
fn a_list_is_one_step_and_a_refusal_is_none() {
    let mut hall = play(FUSE);
    hall.after(&["take all", "score"])
        .refuses("north", "You can't go that way.");
    hall.does(
        "undo",
        "[Undone.]\n\nHall\nYou can see a cup and a jug here.",
    );
}

#[test]
fn an_ending_offers_undo_and_play_resumes() {
    let mut hall = play(FUSE);
    assert!(hall.after(&["z. z. z. z. z"]).said.ends_with(GAME_OVER));
    hall.refuses("take cup", GAME_OVER)
        .after(&["undo", "undo"])
        .does("take cup", "Taken.");
    assert_eq!((hall.game.ending(), fuse(&hall)), (None, 1));
}

#[test]
fn undo_goes_back_ten_thousand_turns_and_no_further() {
    let mut hall = play("rooms.hall = {}");
    hall.after(&["z"; 10_003])
        .after(&["undo"; 10_000])
        .refuses("undo", "There is nothing to undo.");
    assert_eq!(hall.saved()["turns"], 3);
}

#[test]
fn a_world_can_turn_undo_off() {
    let mut hall = play("[world]\ntitle = \"T\"\nstart = \"hall\"\nundo = false\n[rooms.hall]");
    hall.after(&["z"]).refuses("undo", "This game has no undo.");
}

#[test]
fn restart_begins_afresh_even_after_an_ending() {
    let mut hall = play(FUSE);
    let opening = hall.said.clone();
    hall.after(&["take cup. z. z. z"]).does("restart", &opening);
    hall.refuses("undo", "There is nothing to undo.")
        .refuses("again", "There is no command to repeat.");
    assert_eq!(fuse(&hall), 4);
}
