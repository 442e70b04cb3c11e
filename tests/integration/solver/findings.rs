//! What the author gets short of a proof, or beside it: deadlines, blame, slips and the use of transcripts.

use std::cell::RefCell;

use advent::World;
use advent::tools::{self, Found, SolveOptions};
use serde_json::json;

use super::verdicts::{rule, solve};
use crate::common::advent_in;

const HEAD: &str = "[world]\ntitle = 'Hall'\nstart = 'hall'\n";
/// It takes three commands to win, and the game is lost after the fifth.
const FLOOD: &str = "[rooms.hall]\nexits.east = 'yard'\n\
                     [rooms.yard]\nexits = { west = 'hall', east = 'gate' }\n\
                     [rooms.gate]\nexits.west = 'yard'\non_enter = 'if has(bun) { win }'\n\
                     [items.bun]\nin = 'hall'\n";
const DEADLINE: &str = "[[events]]\nwhen = 'turns >= 5'\ndo = 'lose'\n";
/// The proof cannot follow what is done with this number.
const TANGLE: &str = "[vars]\nsum = 0\n[verbs]\ndial.patterns = ['dial {number}']\n\
                      [[rules]]\non = 'dial'\ndo = 'sum = sum * number + 1; if sum == 91 { lose }'\n";

fn solve_file(source: &str, transcript: &str, options: &[&str]) -> crate::common::Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("world.toml"), source).unwrap();
    if !transcript.is_empty() {
        std::fs::write(folder.path().join("world.transcript"), transcript).unwrap();
    }
    let arguments = [&["solve", "world.toml", "--json"], options].concat();
    advent_in(folder.path(), &arguments, b"")
}

#[test]
fn a_deadline_is_one_finding_and_can_be_allowed_alone() {
    let run = solve_file(&format!("{HEAD}{FLOOD}{DEADLINE}"), "", &[]);
    let report = run.json_lines().remove(0);
    assert_eq!(report["deadline_only"], true, "{report}");
    assert_eq!(report["soft_locks"].as_array().unwrap().len(), 1);
    assert_eq!(report["soft_locks"][0]["deadline"], true);
    assert_eq!(run.status, Some(1));

    let allowed = format!("{HEAD}allow = ['deadline']\n{FLOOD}");
    assert_eq!(
        solve_file(&format!("{allowed}{DEADLINE}"), "", &[]).status,
        Some(0)
    );
}

#[test]
fn a_deadline_that_a_random_walk_comes_to_is_reached_by_waiting() {
    let fuse = "fuse = { start = 40, min = 0 }\nis_lit = false\n[verbs]";
    let source = HEAD.to_string()
        + &FLOOD.replace("has(bun)", "has(bun) and fuse > 0")
        + "[items.hat]\nin = 'hall'\n[items.cup]\nin = 'yard'\n"
        + &TANGLE.replace("[verbs]", fuse)
        + &rule("take cup", "true", "is_lit = true")
        + "[[events]]\nwhen = 'is_lit'\ndo = 'fuse -= 1'\n";
    let report = solve_file(&source, "", &[]).json_lines().remove(0);
    let lock = &report["soft_locks"][0];
    assert_eq!(lock["deadline"], true, "{report}");
    let path = lock["path"].as_array().unwrap();
    // It takes two commands to light the fuse.
    assert_eq!(path[2..], vec![json!("wait"); 39], "{report}");
}

#[test]
fn a_deadline_does_not_hide_a_soft_lock_that_time_would_not_cure() {
    let source = format!("{HEAD}allow = ['deadline']\n{FLOOD}edible = true\n{DEADLINE}");
    let run = solve_file(&source, "", &[]);
    let report = run.json_lines().remove(0);
    let locks = report["soft_locks"].as_array().unwrap();
    let is_the_bun =
        |lock: &serde_json::Value| lock["move"] == "eat bun" && lock["deadline"] == false;
    assert!(locks.iter().any(is_the_bun), "{report}");
    assert_eq!(
        (&report["deadline_only"], run.status),
        (&json!(false), Some(1))
    );
}

#[test]
fn wasted_money_is_named_with_the_rule_that_took_it() {
    let world = "[vars]\ngold = 5\nhas_rope = false\n".to_string()
        + &rule("pray", "gold >= 3", "gold -= 3")
        + &rule("sing", "gold >= 4", "gold -= 4; has_rope = true")
        + &rule("jump", "has_rope", "win");
    let report = solve(&world);
    let lock = &report["soft_locks"][0];
    assert!(
        lock["reason"].as_str().unwrap().contains("gold"),
        "{report}"
    );
    assert_eq!(lock["move"], "pray");
    assert!(
        lock["place"].as_str().unwrap().starts_with("world.toml:8:"),
        "{report}"
    );
}

#[test]
fn what_cannot_be_modelled_costs_the_proof_and_not_the_search() {
    let trap = rule("jump", "true", "lose");
    let source = format!("{HEAD}{FLOOD}edible = true\n{TANGLE}{trap}");
    let report = solve_file(&source, "", &[]).json_lines().remove(0);
    assert_eq!(report["walkthrough"].as_array().unwrap().len(), 3);
    assert_eq!(report["soft_locks"][0]["move"], "eat bun", "{report}");
    let slips = |key: &str| report["slips"][key].as_u64().unwrap();
    let kinds = ["won_again", "fatal", "soft_locks", "open"].map(slips);
    assert!(kinds[..3].iter().all(|&count| count > 0), "{report}");
    assert_eq!(kinds.iter().sum::<u64>(), slips("tried"));
}

#[test]
fn slips_that_all_win_again_are_no_proof() {
    let run = solve_file(&format!("{HEAD}{FLOOD}{TANGLE}"), "", &[]);
    let report = run.json_lines().remove(0);
    assert_eq!(report["slips"]["soft_locks"], 0, "{report}");
    assert_eq!(
        (&report["soft_lock_free"], run.status),
        (&json!(null), Some(3))
    );
}

#[test]
fn a_transcript_that_wins_shows_that_the_world_can_be_won() {
    let source = format!("{HEAD}[rooms.hall]\n[verbs]\ndial.patterns = ['dial {{number}}']\n")
        + &rule("dial", "number * number == 9740641", "win");
    let world = World::from_text("world.toml", &source).unwrap();
    let mut game = tools::solve(&world, SolveOptions::default(), |_| None);
    assert_eq!(game.winnable, None);

    let blessed = tempfile::tempdir().unwrap();
    std::fs::write(blessed.path().join("world.toml"), &source).unwrap();
    let file = blessed.path().join("world.transcript");
    std::fs::write(&file, "> dial 3121\n").unwrap();
    advent_in(blessed.path(), &["test", "world.toml", "--bless"], b"");
    let transcript = std::fs::read_to_string(file).unwrap();
    let walkthrough = |transcript: &str, options: &[&str]| {
        solve_file(&source, transcript, options).json_lines()[0]["walkthrough"].clone()
    };
    assert_eq!(walkthrough(&transcript, &[]), json!(["dial 3121"]));
    assert_eq!(walkthrough(&transcript, &["--unaided"]), json!(null));
    assert_eq!(
        walkthrough(&transcript.replace("3121", "3122"), &[]),
        json!(null)
    );

    let mut options = SolveOptions::default();
    options.transcripts.push(transcript);
    game = tools::solve(&world, options, |_| None);
    assert_eq!(game.winnable, Some(true));
}

#[test]
fn findings_are_told_as_they_are_found() {
    let world = World::from_text("world.toml", &format!("{HEAD}{FLOOD}edible = true\n")).unwrap();
    let told = RefCell::new(Vec::new());
    let on_finding = |found: Found| {
        told.borrow_mut()
            .push(matches!(found, Found::Walkthrough(_)));
    };
    // It is stopped as soon as it has told of both.
    let should_stop = |_| (told.borrow().len() == 2).then(|| "enough".to_string());
    let solution = tools::solve_and_tell(&world, SolveOptions::default(), should_stop, on_finding);
    assert!(told.borrow().contains(&true) && told.borrow().contains(&false));
    assert_eq!(
        (solution.winnable, solution.soft_lock_free),
        (Some(true), Some(false))
    );
}

#[test]
fn a_timer_that_has_run_out_is_a_deadline_though_the_game_goes_on() {
    let oil = "[vars]\noil = { start = 4, min = 0 }\n[[events]]\ndo = 'oil -= 1'\n";
    let by_oil = oil.to_string() + &rule("pray", "oil > 0", "win");
    let by_turns = "[[events]]\nwhen = 'turns == 2'\nsay = 'Hurry.'\n".to_string()
        + &rule("pray", "turns < 4", "win");
    for world in [by_oil, by_turns] {
        let report = solve(&world);
        assert_eq!(report["deadline_only"], true, "{report}");
        assert_eq!(report["soft_locks"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn what_a_tide_takes_is_no_deadline() {
    let tide = "[[events]]\nwhen = 'turns % 4 == 3 and bun in yard'\ndo = 'remove bun'\n";
    let report = solve_file(&format!("{HEAD}{FLOOD}{tide}"), "", &[])
        .json_lines()
        .remove(0);
    let locks = report["soft_locks"].as_array().unwrap();
    assert!(!locks.is_empty(), "{report}");
    assert!(
        locks.iter().all(|lock| lock["deadline"] == false),
        "{report}"
    );
}

#[test]
fn a_scene_that_plays_and_a_subject_are_not_called_unreachable() {
    let world = "[scenes.storm]\nbeats = ['Rain.']\n[scenes.calm]\nbeats = ['Sun.']\n\
                 [subjects.weather]\n"
        .to_string()
        + &rule("pray", "true", "begin storm")
        + &rule("sing", "false", "begin calm")
        + &rule("swim", "storm.ended", "win");
    let report = solve(&world);
    let names: Vec<&str> = report["unreachable"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|name| name.as_str())
        .collect();
    // They are the scene `calm`, its beat, and the rule that would begin it.
    assert_eq!(names.len(), 3, "{report}");
    assert!(!names.contains(&"weather"), "{report}");
}

#[test]
fn where_one_command_leaves_the_player_has_no_bearing_on_the_next() {
    let world = "[rooms.cave]\n[verbs]\nplugh.patterns = ['plugh']\nplover.patterns = ['plover']\n"
        .to_string()
        + &rule("plugh", "true", "place(player, cave)")
        + &rule(
            "plover",
            "true",
            "if here == hall { win } else { refuse \"No.\" }",
        );
    let report = solve_file(
        &format!("{HEAD}[rooms.hall]\n{world}{TANGLE}")
            .replace("[verbs]\ndial.patterns", "[verbs.dial]\npatterns"),
        "",
        &[],
    );
    assert_eq!(report.json_lines()[0]["walkthrough"], json!(["plover"]));
}

#[test]
fn a_branch_that_an_earlier_one_always_takes_is_lost_without_a_proof() {
    let wishes = "if has(bun) and bun.stale { say \"No.\" } else if has(bun) { win }";
    let source = format!(
        "{HEAD}{TANGLE}[rooms.hall]\n[items.bun]\nin = 'hall'\nprops.stale = false\n{}{}",
        rule("jump", "true", wishes),
        rule("sing", "true", "bun.stale = true"),
    );
    let report = solve_file(&source, "", &[]).json_lines().remove(0);
    assert_eq!(report["states"], json!(null), "{report}");
    assert_eq!(report["walkthrough"], json!(["take bun", "jump"]));
    assert_eq!(report["soft_locks"][0]["path"], json!(["sing"]));
}

#[test]
fn two_draws_that_are_written_alike_may_differ() {
    let luck = "if chance(50) { say \"No.\" } else if chance(50) { win }";
    let source = format!("{HEAD}{TANGLE}[rooms.hall]\n{}", rule("jump", "true", luck));
    let report = solve_file(&source, "", &[]).json_lines().remove(0);
    assert_eq!(report["winnable"], true, "{report}");
}

#[test]
fn the_path_to_a_second_ending_has_no_detours() {
    let source = format!(
        "{HEAD}[rooms.hall]\n[items.bun]\nin = 'hall'\n[verbs]\ndial.patterns = ['dial {{number}}']\n{}{}",
        rule("jump", "true", "win \"Up.\" as leap"),
        rule("dial", "number * number == 9740641", "win \"In.\" as code"),
    );
    let world = World::from_text("world.toml", &source).unwrap();
    let mut options = SolveOptions::default();
    options.transcripts = ["> jump\n", "> take bun\n> dial 3121\n"]
        .map(String::from)
        .into();
    let endings = tools::solve(&world, options, |_| None).endings;
    let code = endings.iter().find(|ending| ending.id == "code").unwrap();
    assert_eq!(code.path.commands, ["dial 3121"]);
}
