//! `advent solve`, through the real binary.

#[path = "../../../benches/common/lock_and_key.rs"]
mod lock_and_key;

use crate::common::{Run, advent, advent_in};
use lock_and_key::{Lamp, Recipe};
use serde_json::{Value, json};
use tempfile::TempDir;

/// The gem must be carried down a chute.
const CHUTE: &str = r#"
[world]
title = "Chute"
start = "top"
[rooms]
top.exits = { down = "bottom", east = "loft" }
loft.exits.west = "top"
bottom.on_enter = 'if has(gem) { win "Rich." }'
[items]
gem.in = "top"
"#;

/// A world in a folder of its own.
struct Case(TempDir);

impl Case {
    fn new(text: &str) -> Case {
        let case = Case(tempfile::tempdir().unwrap());
        std::fs::write(case.0.path().join("world.toml"), text).unwrap();
        case
    }

    /// A world of one room, `hall`, with `rest` in it.
    fn hall(rest: &str) -> Case {
        Case::new(&format!(
            "[world]\ntitle = 'Hall'\nstart = 'hall'\n[rooms.hall]\n{rest}"
        ))
    }

    fn run(&self, command: &str, options: &[&str], input: &str) -> Run {
        advent_in(
            self.0.path(),
            &[&[command, "world.toml"], options].concat(),
            input.as_bytes(),
        )
    }

    #[track_caller]
    fn solve(&self, status: i32) -> Value {
        let run = self.run("solve", &["--json"], "");
        assert_eq!(run.status, Some(status), "{run:?}");
        run.json_lines().remove(0)
    }

    /// The last reply to `path` under `advent play`.
    fn replay(&self, path: &Value, seed: &Value) -> Value {
        self.run(
            "play",
            &["--json", "--seed", &seed.to_string()],
            &lines(path),
        )
        .json_lines()
        .pop()
        .unwrap()
    }
}

fn lines(path: &Value) -> String {
    path.as_array()
        .unwrap()
        .iter()
        .map(|command| format!("{}\n", command.as_str().unwrap()))
        .collect()
}

fn bundled(name: &str) -> Value {
    let report = advent(&["solve", name, "--json"], "")
        .json_lines()
        .remove(0);
    let played = advent(
        &[name, "--json", "--seed", &report["seed"].to_string()],
        &lines(&report["walkthrough"]),
    );
    assert_eq!(
        played.json_lines().last().unwrap()["ended"],
        "win",
        "{name}"
    );
    report
}

#[test]
fn cloak_of_darkness_has_a_five_command_win_and_a_trampled_message() {
    let report = bundled("cloak");
    assert_eq!(
        (
            report["walkthrough"].as_array().unwrap().len(),
            &report["shortest"]
        ),
        (5, &json!(true))
    );
    let [lock] = &report["soft_locks"].as_array().unwrap()[..] else {
        panic!("{report}")
    };
    assert_eq!(lock["reason"], "`disturbed` is 2");
}

#[test]
fn the_bakery_is_won() {
    assert_eq!(bundled("bakery")["winnable"], true);
}

#[test]
fn a_thing_that_is_left_in_a_box_is_blamed_on_the_room_that_is_lost() {
    let report = Case::new(
        r#"world = { title = "Chute", start = "top" }
        rooms = { top.exits.down = "pit", pit = {} }
        items = { box = { in = "top", container = true, fixed = true }, gem.in = "box" }
        rules = [{ on = "jump", when = "here == pit and has(gem)", do = "win" }]"#,
    )
    .solve(1);
    assert_eq!(
        report["soft_locks"][0]["reason"],
        "the gem is in the box, in Top, which cannot be reached again"
    );
}

#[test]
fn every_place_to_leave_one_thing_is_one_finding() {
    let report = Case::new(CHUTE).solve(1);
    assert_eq!(report["walkthrough"], json!(["take gem", "go down"]));
    let reason = "the gem is left in Top, which cannot be reached again";
    assert_eq!(
        report["soft_locks"],
        json!([{
            "path": ["go down"], "seed": 0, "reason": reason, "deadline": false, "move": "go down", "place": "world.toml:6:22"
        }])
    );
}

#[test]
fn a_mended_world_is_proved() {
    let mended = CHUTE.replace(
        "down = \"bottom\"",
        "down = { to = \"bottom\", when = \"has(gem)\" }",
    );
    let report = Case::new(&mended).solve(0);
    assert_eq!(
        (&report["soft_lock_free"], &report["soft_locks"]),
        (&json!(true), &json!([]))
    );
}

#[test]
fn dead_ends_that_are_meant_are_listed_and_pass() {
    let report = Case::new(&CHUTE.replace("[rooms]", "allow = ['dead_ends']\n[rooms]")).solve(0);
    assert_eq!(
        (
            &report["soft_lock_free"],
            report["soft_locks"].as_array().unwrap().len()
        ),
        (&json!(false), 1)
    );
}

#[test]
fn a_game_that_can_only_be_lost_is_unwinnable() {
    let report = Case::hall("[[rules]]\non = 'jump'\ndo = 'lose \"Ouch.\" as fall'").solve(1);
    assert_eq!(
        (&report["winnable"], &report["walkthrough"]),
        (&json!(false), &Value::Null)
    );
    assert_eq!(
        report["endings"],
        json!([{ "id": "fall", "won": false, "path": ["jump"], "seed": 0 }])
    );
}

#[test]
fn a_path_that_needs_luck_comes_with_its_seed() {
    let case = Case::hall(
        "[[rules]]\non = 'jump'\ndo = 'if chance(5) { win \"Up.\" } else { lose \"Down.\" }'",
    );
    let report = case.solve(0);
    assert_ne!(report["seed"], 0);
    assert_eq!(
        case.replay(&report["walkthrough"], &report["seed"])["ended"],
        "win"
    );
}

#[test]
fn numbers_and_passwords_are_found() {
    let rules = "[vars]\nopen = false\n[items.dial]\nin = 'hall'\n[[rules]]\non = 'set dial 731'\ndo = 'open = true'\n\
                 [[rules]]\non = 'say \"swordfish\"'\nwhen = 'open'\ndo = 'win \"In.\"'";
    assert_eq!(
        Case::hall(rules).solve(0)["walkthrough"],
        json!(["set dial to 731", "say swordfish"])
    );
}

#[test]
fn what_no_play_reaches_is_listed() {
    let rest = "[rooms.attic]\n[items.moth]\nin = 'attic'\n[[rules]]\non = 'jump'\ndo = 'win \"Up.\"'\n\
                [[rules]]\non = 'take moth'\ndo = 'win \"Caught.\" as hunter'";
    assert_eq!(
        Case::hall(rest).solve(0)["unreachable"],
        json!(["attic", "moth", "world.toml:11:1", "hunter"])
    );
}

#[test]
fn a_fault_comes_with_its_path() {
    let case = Case::hall(
        "[vars]\nguests = { start = 1, min = 0, max = 1 }\n[[rules]]\non = 'wait'\ndo = 'guests -= 1'\n\
         [[rules]]\non = 'jump'\ndo = 'win \"Up.\"'\n[[rules]]\non = 'sing'\ndo = 'score += 6 / guests'",
    );
    let fault = &case.solve(1)["faults"][0];
    assert_eq!(fault["path"], json!(["wait", "sing"]));
    assert_eq!(
        case.replay(&fault["path"], &fault["seed"])["outcome"],
        "fault"
    );
}

#[test]
fn what_cannot_be_followed_is_undecided_and_named() {
    let case = Case::hall(
        "[items.dial]\nin = 'hall'\n[[rules]]\non = 'jump'\ndo = 'win \"Up.\"'\n\
         [[rules]]\non = 'set dial'\nwhen = 'number * 2 == 14'\nsay = 'Click.'",
    );
    let report = case.solve(3);
    assert_eq!(
        (&report["soft_lock_free"], &report["walkthrough"]),
        (&Value::Null, &json!(["jump"]))
    );
    assert!(
        report["undecided"]
            .as_str()
            .unwrap()
            .starts_with("world.toml:12:"),
        "{report}"
    );
}

#[test]
fn paths_are_written_as_transcripts_that_pass() {
    let case = Case::new(CHUTE);
    case.run("solve", &["--transcripts", "."], "");
    let tested = case.run("test", &[], "");
    let passed =
        "ok      world.solved-soft-lock-1.transcript\nok      world.solved-win.transcript\n";
    assert_eq!(
        tested.stdout,
        format!("{passed}2 transcripts: 2 passed, 0 failed.\n")
    );
}

#[test]
fn the_limits_on_time_and_memory_leave_it_undecided() {
    let recipe = Recipe {
        rooms: 12,
        items: 6,
        containers: 2,
        ..Recipe::default()
    };
    let case = Case::new(&recipe.world(1));
    for (options, reason) in [
        (
            &["--json", "--time-limit", "0"][..],
            "the time limit of 0 s",
        ),
        (&["--json", "--memory", "1"], "than 1 MiB"),
    ] {
        let run = case.run("solve", options, "");
        let report = run.json_lines().remove(0);
        assert_eq!(
            (run.status, &report["soft_lock_free"]),
            (Some(3), &Value::Null)
        );
        assert!(
            report["undecided"].as_str().unwrap().contains(reason),
            "{report}"
        );
    }
}

#[test]
fn a_planted_soft_lock_is_found_in_each_kind_of_generated_world() {
    let small = Recipe {
        rooms: 8,
        items: 4,
        ..Recipe::default()
    };
    let recipes = [
        Recipe {
            relock: true,
            ..small
        },
        Recipe {
            carry_limit: Some(2),
            ..small
        },
        Recipe {
            containers: 1,
            lamp: Lamp::Lasting,
            ..small
        },
        Recipe {
            lamp: Lamp::Wound,
            ..small
        },
    ];
    for (recipe, planted) in recipes
        .into_iter()
        .flat_map(|recipe| [(recipe, false), (recipe, true)])
    {
        let case = Case::new(&Recipe { planted, ..recipe }.world(1));
        let report = case.solve(planted.into());
        assert_eq!(report["soft_lock_free"], !planted);
        assert_eq!(
            report["soft_locks"]
                .to_string()
                .contains("the prize is left in"),
            planted,
            "{report}"
        );
        assert_eq!(
            case.replay(&report["walkthrough"], &report["seed"])["ended"],
            "win"
        );
    }
}

#[test]
fn a_soft_lock_far_along_the_walkthrough_is_found_without_a_proof() {
    let recipe = Recipe {
        rooms: 30,
        items: 20,
        relock: true,
        planted: true,
        ..Recipe::default()
    };
    let run = Case::new(&recipe.world(1)).run("solve", &["--json", "--memory", "1"], "");
    let soft_locks = run.json_lines()[0]["soft_locks"].to_string();
    assert!(soft_locks.contains("the prize is left in"), "{soft_locks}");
}

#[test]
fn paths_use_the_plainest_words() {
    let case = Case::new(&format!(
        "{CHUTE}[verbs]\ngo.patterns = ['slither {{direction}}']"
    ));
    assert_eq!(case.solve(1)["walkthrough"], json!(["take gem", "go down"]));
}

#[test]
fn a_deadline_is_blamed_for_all_that_it_cuts_short() {
    let deadline =
        "[vars]\ntide = 0\n[[events]]\ndo = 'tide += 1; if tide >= 14 { lose \"Wet.\" }'";
    let world = CHUTE.replace(
        "down = \"bottom\"",
        "down = { to = \"bottom\", when = \"has(gem)\" }",
    ) + deadline;
    let report = Case::new(&world).run("solve", &[], "").stdout;
    assert!(
        report.contains(
            "proved free of any other soft-lock.\n\n1. Stuck because too few turns are left, with `tide` at"
        ),
        "{report}"
    );
    assert!(report.contains("\"deadline\""), "{report}");
}

#[test]
fn a_pile_is_taken_at_once() {
    let rest = "[items.coin]\ncounts = { hall = 2 }\n[[rules]]\non = 'pray'\nwhen = 'count(coin) == 2'\ndo = 'win \"Rich.\"'";
    let report = Case::hall(rest).solve(0);
    assert_eq!(report["walkthrough"], json!(["take 2 coin", "pray"]));
}

#[test]
fn a_lamp_that_cannot_be_wound_is_blamed() {
    let recipe = Recipe {
        rooms: 8,
        items: 4,
        lamp: Lamp::Spent,
        ..Recipe::default()
    };
    let report = Case::new(&recipe.world(1)).solve(1);
    let locks = report["soft_locks"].as_array().unwrap();
    let is_the_oil = |lock: &Value| {
        lock["deadline"] == true && lock["reason"].as_str().unwrap().contains("`oil`")
    };
    assert!(locks.iter().any(is_the_oil), "{report}");
}

#[test]
fn a_soft_lock_that_takes_a_long_time_to_reach_is_found_without_counting_the_states() {
    let recipe = Recipe {
        rooms: 14,
        items: 8,
        lamp: Lamp::Spent,
        ..Recipe::default()
    };
    let report = Case::new(&recipe.world(7)).solve(1);
    assert_eq!(report["soft_locks"][0]["deadline"], false, "{report}");
    assert_eq!(report["states"], Value::Null, "{report}");
}

#[test]
fn a_large_world_that_cannot_be_won_is_not_called_free_of_soft_locks() {
    let recipe = Recipe {
        rooms: 30,
        items: 20,
        relock: true,
        ..Recipe::default()
    };
    let world = recipe.world(3).replace("win \"Done.\"", "is_home = true")
        + "[vars]\nis_home = false\nis_crowned = false\n\
           [[events]]\nwhen = 'is_home and is_crowned'\ndo = 'win'\n";
    let report = Case::new(&world).solve(1);
    assert_eq!(report["winnable"], false, "{report}");
    assert_eq!(report["soft_lock_free"], false, "{report}");
}
