//! Frodo and the Black Forest: each rule, each setting, and a bot that wins.

use std::collections::BTreeSet;
use std::time::Duration;

use crate::common::{Play, advent, bundled_world, load, play_seeded};
use advent::{Ending, Outcome, World};

const NO_RIDERS: (&str, &str) = ("riders_per_stage = 3", "riders_per_stage = 0");
const ATTACKED: &str = "Frodo attacked by Black Rider!";

/// A row and a column, from 0.
type Square = (i32, i32);

const KEYPAD: [(&str, &str, Square); 9] = [
    ("1", "end", (1, -1)),
    ("2", "down", (1, 0)),
    ("3", "page_down", (1, 1)),
    ("4", "left", (0, -1)),
    ("5", "centre", (0, 0)),
    ("6", "right", (0, 1)),
    ("7", "home", (-1, -1)),
    ("8", "up", (-1, 0)),
    ("9", "page_up", (-1, 1)),
];

/// The world, with each change made in the one place that it fits.
fn edited(changes: &[(&str, &str)]) -> World {
    let change = |text: String, &(old, new): &(&str, &str)| {
        assert_eq!(text.matches(old).count(), 1, "{old}");
        text.replace(old, new)
    };
    load(&changes.iter().fold(bundled_world("frodo"), change)).unwrap()
}

fn start(changes: &[(&str, &str)]) -> Play {
    play_seeded(&edited(changes), 0)
}

/// A forest of two squares, with one rider who can only step back and forth.
fn two_squares() -> Play {
    start(&[
        ("rows = 8", "rows = 1"),
        ("columns = 16", "columns = 2"),
        (NO_RIDERS.0, "riders_per_stage = 1"),
    ])
}

impl Play {
    fn press(&mut self, keys: &str) -> &mut Self {
        keys.chars()
            .for_each(|key| self.said = self.game.press(&key.to_string()).unwrap().text());
        self
    }

    /// The squares that show `glyph`.
    fn find(&self, glyph: char) -> Vec<Square> {
        let rows = self.said.lines().filter(|line| line.starts_with('|'));
        let squares = (0..).zip(rows).flat_map(|(row, line)| {
            (0..)
                .zip(line.chars().skip(1).step_by(2))
                .map(move |(column, shown)| ((row, column), shown))
        });
        squares
            .filter(|&(_, shown)| shown == glyph)
            .map(|(square, _)| square)
            .collect()
    }

    #[track_caller]
    fn says(&mut self, words: &str, ending: Option<Ending>) -> &mut Self {
        assert!(self.said.contains(words), "{}", self.said);
        assert_eq!(self.game.ending(), ending);
        self
    }
}

/// The shortest way across the usual board.
const ACROSS: &str = "333333366666666";

/// A change that makes each move say how many riders there are, drawn or hidden.
const CENSUS: (&str, &str) = (
    "[messages]",
    "[[events]]\ndo = '''\nlet n = 0\nfor one in contents(forest) { if one == rider { n += count(rider, holder(one)) } }\n\
     say \"{n} riders\"\n'''\n[messages]",
);

fn distance(one: Square, other: Square) -> i32 {
    (one.0 - other.0).abs().max((one.1 - other.1).abs())
}

/// The key of a player who sees only the board: away from riders first, and then towards the exit.
fn bot(play: &Play) -> &'static str {
    let (frodo, riders) = (play.find('F')[0], play.find('B'));
    let moves = KEYPAD
        .iter()
        .map(|&(key, _, step)| (key, (frodo.0 + step.0, frodo.1 + step.1)));
    let cost = |to: Square| {
        (
            riders
                .iter()
                .filter(|&&rider| distance(rider, to) == 1)
                .count(),
            (7 - to.0).pow(2) + (15 - to.1).pow(2),
        )
    };
    moves
        .filter(|(_, to)| (0..8).contains(&to.0) && (0..16).contains(&to.1))
        .min_by_key(|&(_, to)| cost(to))
        .unwrap()
        .0
}

/// The first seed with which the bot wins, its keys, and the game.
fn bot_wins(world: &World) -> (u64, String, Play) {
    let attempt = |seed| {
        let (mut play, mut keys) = (play_seeded(world, seed), String::new());
        while play.game.ending().is_none() {
            let key = bot(&play);
            keys.push_str(key);
            play.game.pass_time(Duration::from_millis(200));
            play.press(key);
        }
        (play.game.ending() == Some(Ending::Win)).then_some((seed, keys, play))
    };
    (0..200).find_map(attempt).expect("the bot never wins")
}

#[test]
fn the_board_is_eight_by_sixteen_with_frodo_and_the_exit_in_opposite_corners() {
    let rule = format!("{}+\n", "+-".repeat(16));
    let row = |first, last| format!("|{first}|{}{last}|\n{rule}", " |".repeat(14));
    let board = format!(
        "{rule}{}{}{}",
        row('F', ' '),
        row(' ', ' ').repeat(6),
        row(' ', 'E')
    );
    start(&[NO_RIDERS]).says(&format!("{board}Stage 1 of 8, 80 seconds left\n"), None);
}

#[test]
fn each_key_of_the_keypad_moves_him_with_num_lock_on_or_off() {
    let world = edited(&[NO_RIDERS]);
    for (digit, name, step) in KEYPAD {
        for key in [digit, name] {
            let mut play = play_seeded(&world, 0);
            play.said = play.press("33").game.press(key).unwrap().text();
            assert_eq!(play.find('F'), [(2 + step.0, 2 + step.1)], "{key}");
        }
    }
}

#[test]
fn x_quits_at_once_in_either_case() {
    start(&[]).press("x").says("Goodbye.", Some(Ending::Quit));
    start(&[]).press("X").says("Goodbye.", Some(Ending::Quit));
}

#[test]
fn any_other_key_does_nothing() {
    let mut play = start(&[]);
    let before = play.game.save();
    for key in ["0", "q", "u", "n", "é", "space", "enter", "escape", ""] {
        assert!(play.game.press(key).is_none(), "{key}");
    }
    assert_eq!(play.game.save(), before);
}

#[test]
fn a_rider_moves_exactly_one_square_in_any_of_eight_directions_and_stays_on_the_board() {
    let (world, mut steps, mut edges) = (
        edited(&[(NO_RIDERS.0, "riders_per_stage = 1")]),
        BTreeSet::new(),
        0,
    );
    for seed in 0..10 {
        let mut play = play_seeded(&world, seed);
        for _ in 0..40 {
            let from = play.find('B')[0];
            let to = play.press("5").find('B')[0];
            steps.insert((to.0 - from.0, to.1 - from.1));
            edges += usize::from(from.0 == 0 || from.0 == 7);
            if play.game.ending().is_some() {
                break;
            }
        }
    }
    assert_eq!(
        steps,
        KEYPAD
            .iter()
            .map(|key| key.2)
            .filter(|&step| step != (0, 0))
            .collect()
    );
    assert!(edges > 0);
}

#[test]
fn riders_on_one_square_show_as_one_and_then_part() {
    let scatter = "scatter(riders_per_stage * stage, rider, forest)";
    let pile = "move rider from nowhere to cell(forest, 4, 8)\n".repeat(6);
    let mut play = start(&[(scatter, &pile), CENSUS]);
    assert_eq!(play.find('B'), [(3, 7)]);
    let parted = play.press("5").says("\n6 riders", None).find('B');
    assert!(
        parted.len() > 1 && parted.iter().all(|&rider| distance(rider, (3, 7)) == 1),
        "{parted:?}"
    );
}

#[test]
fn a_rider_on_his_square_hides_him_and_loses_the_game() {
    let mut play = two_squares();
    play.press("5").says(ATTACKED, Some(Ending::Lose));
    assert_eq!((play.find('B'), play.find('F')), (vec![(0, 0)], vec![]));
}

#[test]
fn he_may_step_onto_a_square_that_its_rider_then_leaves() {
    two_squares().press("6").says("Stage 2 of 8", None);
}

#[test]
fn a_rider_on_the_exit_comes_before_the_next_stage() {
    let crowd = [
        ("rows = 8", "rows = 2"),
        ("columns = 16", "columns = 2"),
        (NO_RIDERS.0, "riders_per_stage = 99"),
    ];
    start(&crowd)
        .press("3")
        .says(ATTACKED, Some(Ending::Lose))
        .says("Stage 1 of 8", Some(Ending::Lose));
}

#[test]
fn the_clock_comes_before_a_rider_and_before_the_exit() {
    for key in ["5", "6"] {
        let mut play = two_squares();
        play.game.pass_time(Duration::from_secs(80));
        play.press(key).says(
            "Stage 1 of 8, 0 seconds left\nThe time is up. GAME OVER!",
            Some(Ending::Lose),
        );
        assert!(!play.said.contains(ATTACKED));
    }
}

#[test]
fn a_step_off_any_edge_loses_before_the_riders_move() {
    for keys in [
        "1",
        "4",
        "7",
        "8",
        "9",
        "22222222",
        "6666666666666666",
        "22222223",
        "6666666666666663",
    ] {
        start(&[NO_RIDERS])
            .press(keys)
            .says("falls. GAME OVER!", Some(Ending::Lose));
    }
    let mut play = start(&[]);
    let riders = play.find('B');
    assert_eq!(play.press("8").find('B'), riders);
}

#[test]
fn each_stage_starts_him_afresh_among_three_more_riders() {
    let world = edited(&[CENSUS]);
    let (seed, keys, _) = bot_wins(&world);
    let (mut play, mut stage) = (play_seeded(&world, seed), 1);
    for key in keys[..keys.len() - 1].chars() {
        if play.press(&key.to_string()).said.contains("begins") {
            stage += 1;
            assert_eq!(play.find('F'), [(0, 0)]);
        }
        play.says(&format!("Stage {stage} of 8"), None)
            .says(&format!("\n{} riders", 3 * stage), None);
    }
    assert_eq!(stage, 8);
}

#[test]
fn riders_are_placed_anywhere_but_on_him() {
    let play = start(&[(NO_RIDERS.0, "riders_per_stage = 3000")]);
    assert_eq!(
        (play.find('F'), play.find('B').len()),
        (vec![(0, 0)], 8 * 16 - 1)
    );
}

#[test]
fn the_bot_wins_and_its_keys_win_again_through_the_binary() {
    let (seed, keys, mut play) = bot_wins(&edited(&[]));
    play.says("Stage 8 of 8", Some(Ending::Win))
        .says("has left the Black Forest", Some(Ending::Win));
    let run = advent(&["worlds/frodo.toml", "--seed", &seed.to_string()], &keys);
    assert!(run.stdout.contains("Congratulations!"), "{}", run.stderr);
}

#[test]
fn the_eighty_seconds_are_for_all_stages_and_are_read_only_after_a_move() {
    let mut play = start(&[NO_RIDERS]);
    play.game.pass_time(Duration::from_secs(50));
    play.press(ACROSS)
        .says("Stage 2 of 8, 30 seconds left", None);
    play.game.pass_time(Duration::from_secs(29));
    play.press("5").says("Stage 2 of 8, 1 second left", None);
    play.game.pass_time(Duration::from_millis(999));
    play.press("5").says("Stage 2 of 8", None);
    play.game.pass_time(Duration::from_millis(1));
    assert!(play.game.press("0").is_none() && play.game.ending().is_none());
    play.press("5").says("GAME OVER!", Some(Ending::Lose));
}

#[test]
fn there_is_no_undo() {
    start(&[NO_RIDERS])
        .press("6")
        .expect("undo", Outcome::Refused, "This game has no undo.");
}

#[test]
fn the_size_is_one_setting_each_way() {
    for (change, corner) in [
        (("rows = 8", "rows = 11"), (10, 15)),
        (("columns = 16", "columns = 5"), (7, 4)),
    ] {
        let play = start(&[change]);
        assert_eq!(
            (play.find('F'), play.find('E')),
            (vec![(0, 0)], vec![corner])
        );
    }
    start(&[NO_RIDERS, ("columns = 16", "columns = 8")])
        .press("3333333")
        .says("Stage 2 of 8", None);
}

#[test]
fn the_stages_are_one_setting() {
    bot_wins(&edited(&[("stages = 8", "stages = 2")]))
        .2
        .says("Stage 2 of 2", Some(Ending::Win));
}

#[test]
fn the_riders_are_one_setting() {
    start(&[(NO_RIDERS.0, "riders_per_stage = 5"), CENSUS])
        .press("5")
        .says("\n5 riders", None);
}

#[test]
fn the_seconds_are_one_setting() {
    let mut play = start(&[("time_limit = 80", "time_limit = 5")]);
    play.says("5 seconds left", None)
        .game
        .pass_time(Duration::from_secs(5));
    play.press("5").says("The time is up.", Some(Ending::Lose));
}

#[test]
fn each_glyph_is_one_setting() {
    for glyph in ['F', 'E', 'B'] {
        let play = start(&[(&format!("glyph = \"{glyph}\""), "glyph = \"*\"")]);
        assert_eq!(
            (play.find('*'), play.find(glyph)),
            (start(&[]).find(glyph), vec![])
        );
    }
}

#[test]
fn each_key_is_one_setting() {
    let mut play = start(&[("6 = \"east\"", "l = \"east\"")]);
    assert!(play.game.press("6").is_none());
    assert_eq!(play.press("l").find('F'), [(0, 1)]);
}

#[test]
fn piped_play_prints_each_board_as_plain_text_and_stops_at_the_end() {
    let run = advent(&["frodo", "--seed", "0"], "6 \n?2x666");
    assert_eq!(run.stdout.matches("Stage 1 of 8").count(), 3);
    assert!(
        run.stdout.contains("> 6\n+-+-") && run.stdout.ends_with("> x\nGoodbye.\n"),
        "{}",
        run.stdout
    );
    assert!(!run.stdout.contains('\x1b'));
    assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""));
}

#[test]
fn json_play_gives_a_line_for_each_key() {
    let lines = advent(&["frodo", "--json", "--seed", "0"], "6?8").json_lines();
    let field = |name: &str| {
        lines
            .iter()
            .map(|line| line[name].clone())
            .collect::<serde_json::Value>()
    };
    assert_eq!(
        field("outcome"),
        serde_json::json!(["done", "done", "not_understood", "done"])
    );
    assert_eq!(field("turns"), serde_json::json!([0, 1, 1, 2]));
    assert_eq!(
        field("ended"),
        serde_json::json!([null, null, null, "lose"])
    );
    assert_eq!(lines[1]["room"], "cell(forest, 1, 2)");
    assert!(lines[1]["text"].as_str().unwrap().contains("\n| |F|"));
}
