//! The crate-pushing puzzle: its solutions, its pushes and undo.

use crate::common::{Play, advent, bundled_world, play};
use advent::{Ending, Outcome, Reply};

/// A shortest solution of each level.
const SOLUTIONS: [(&str, &str); 4] = [
    ("The Dock", "ddaasdd"),
    ("Round the Corner", "sdsddsdwassaawwawwdsasdddwds"),
    ("The Cellar", "sddwwwddsawaawasassdsdddwwdwwasasswwddsassa"),
    ("The Hold", "dwwddwwasdsadsasaaawwawdddaasssdddwwdwwas"),
];

/// Presses keys that must each be carried out, and gives the last reply.
#[track_caller]
fn press(play: &mut Play, keys: &str) -> Reply {
    let replies = keys
        .chars()
        .map(|key| play.game.press(&key.to_string()).unwrap());
    replies
        .inspect(|reply| assert_eq!(reply.outcome(), Outcome::Done, "{}", reply.text()))
        .last()
        .unwrap()
}

/// The rows of the board in a reply.
fn board(text: &str) -> Vec<&str> {
    text.lines().filter(|line| line.contains('#')).collect()
}

#[test]
fn each_solution_leads_to_the_next_level_and_the_last_wins() {
    let mut play = play(&bundled_world("crates"));
    let mut said = play.said.clone();
    for (level, (name, keys)) in (1..).zip(SOLUTIONS) {
        assert!(
            said.contains(&format!("Level {level} of 4: {name}.")),
            "{said}"
        );
        assert_eq!(play.game.ending(), None);
        said = press(&mut play, keys).text();
    }
    assert!(said.contains("Every crate is stowed."), "{said}");
    assert_eq!(
        (said.matches('$').count(), play.game.ending()),
        (0, Some(Ending::Win))
    );
}

#[test]
fn the_binary_plays_the_solutions_piped() {
    let run = advent(&["crates"], &SOLUTIONS.map(|(_, keys)| keys).join("\n"));
    assert!(
        run.stdout
            .ends_with("The ship can sail.\n\n*** You have won ***\n"),
        "{}",
        run.stdout
    );
    assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""));
}

#[test]
fn a_crate_is_pushed_ahead_and_drawn_as_a_star_on_a_pad() {
    let mut play = play(&bundled_world("crates"));
    assert_eq!(board(&press(&mut play, "d").text())[2], "#  @$.#");
    assert_eq!(board(&press(&mut play, "d").text())[2], "#   @*#");
}

#[test]
fn a_crate_does_not_go_into_a_wall_or_another_crate() {
    for (keys, blocked) in [("dd", "east"), ("wd", "south")] {
        let mut play = play(&bundled_world("crates"));
        press(&mut play, keys);
        play.refuses(blocked, "The crate will not budge.");
        assert!(press(&mut play, "uu").text().contains("# @$ .#\n#  $ .#"));
    }
}

#[test]
fn a_wall_stops_the_player() {
    play(&bundled_world("crates"))
        .after(&["north"])
        .refuses("north", "The way is blocked.");
}

#[test]
fn undo_takes_back_every_move_across_levels_and_from_the_win() {
    let mut play = play(&bundled_world("crates"));
    let mut seen = vec![play.said.clone()];
    for key in SOLUTIONS.iter().flat_map(|(_, keys)| keys.chars()) {
        seen.push(press(&mut play, &key.to_string()).text());
    }
    for earlier in seen.iter().rev().skip(1) {
        let undone = press(&mut play, "u").text();
        assert_eq!(board(&undone), board(earlier));
        assert_eq!(play.game.ending(), None);
    }
    play.refuses("undo", "There is nothing to undo.");
}

#[test]
fn reset_puts_back_this_level_alone_and_can_be_undone() {
    let mut play = play(&bundled_world("crates"));
    let fresh = press(&mut play, SOLUTIONS[0].1).text();
    let moved = press(&mut play, "sds").text();
    assert_ne!(board(&moved), board(&fresh));
    assert_eq!(board(&press(&mut play, "r").text()), board(&fresh));
    assert_eq!(board(&press(&mut play, "u").text()), board(&moved));
}
