//! A tester's `script` and notes, through pipes.

use std::fs;

use advent::Outcome;
use tempfile::TempDir;

use crate::common::{advent_in, folder_with, play};

pub const SHED: &str = r#"
[world]
title = "Shed"
start = "shed"
[rooms]
shed = { exits.north = "yard", description = "{in turn}Dust.{or}% Webs.{or}> Rust.{end}" }
yard.exits.south = "shed"
[items]
red_key = { in = "shed" }
blue_key = { in = "shed" }
die = { in = "player", description = "It shows {random(1, 1000)}." }
[questions.sure]
say = "Sure?"
insist = true
choices = [{ words = ["yes"], say = "Done." }]
[questions.riddle]
say = "Which sign?"
choices = [{ words = ["plus"], say = "Right." }, { words = "*", say = "Wrong." }]
[[rules]]
on = "jump"
do = "ask sure"
[[rules]]
on = "sing"
do = "ask riddle"
"#;

fn folder(world: &str) -> TempDir {
    folder_with(&[("shed.toml", world.as_bytes())])
}

fn pipe(folder: &TempDir, options: &[&str], input: &str) -> String {
    let arguments = [&["shed.toml", "--save-dir", "saves"], options].concat();
    let run = advent_in(folder.path(), &arguments, input.as_bytes());
    assert_eq!(run.status, Some(0), "{run:?}");
    run.stdout
}

/// The text of the transcript called `name`, which must pass.
#[track_caller]
fn passing(folder: &TempDir, name: &str) -> String {
    let file = format!("shed.{name}.transcript");
    let run = advent_in(folder.path(), &["test", "shed.toml", &file], b"");
    assert_eq!(run.status, Some(0), "{run:?}");
    fs::read_to_string(folder.path().join(file)).unwrap()
}

#[test]
fn a_script_that_starts_late_can_undo_and_repeat_what_came_before() {
    let folder = folder(SHED);
    let input = "x die\nrestart\nn\nx die\nscript\ng\n* odd\nundo\nundo\nundo\nscript off\nwait\n";
    let said = pipe(&folder, &[], input);
    assert!(said.contains("is in shed.play.transcript"), "{said}");
    let text = passing(&folder, "play");
    assert!(text.contains("> * odd\n[Noted.]\n"), "{text}");
    assert_eq!(text.matches("[Undone.]").count(), 3);
    assert!(
        !text.contains("> wait") && !text.contains("script"),
        "{text}"
    );
}

#[test]
fn a_script_holds_the_saves_that_it_goes_on_from() {
    let folder = folder(SHED);
    pipe(&folder, &[], "n\nsave old\nsave autosave\n");
    let file = path_of_old_save(&folder);
    for (name, options, before) in [
        ("typed", &[][..], "restore old\n"),
        ("named", &["--restore", "old"], ""),
        ("file", &["--restore", &file], ""),
        ("resumed", &["--resume"], ""),
    ] {
        pipe(
            &folder,
            options,
            &format!("{before}x die\nscript {name}\ns\nrestart\nx die\n"),
        );
        assert!(passing(&folder, name).contains("> s\nShed"));
    }
}

/// The path of the save called `old`, wherever it is under the folder of saves.
fn path_of_old_save(folder: &TempDir) -> String {
    let pattern = format!("{}/saves/**/old.json", folder.path().display());
    let path = glob::glob(&pattern).unwrap().next().unwrap().unwrap();
    path.to_str().unwrap().into()
}

#[test]
fn a_script_overwrites_nothing_and_stays_in_its_folder() {
    let folder = folder(SHED);
    let taken = folder.path().join("shed.play.transcript");
    fs::write(&taken, "").unwrap();
    let said = pipe(
        &folder,
        &[],
        "unscript\nSCRIPT ON\nscript\nunscript\ntranscript ../up\n",
    );
    for words in [
        "No transcript is being",
        "already going to shed.play-2.",
        "has ended",
    ] {
        assert!(said.contains(words), "{said}");
    }
    assert_eq!(fs::read_to_string(taken).unwrap(), "");
    passing(&folder, "play-2");
    passing(&folder, "play-3");
}

#[test]
fn a_script_after_an_authors_command_starts_from_a_save() {
    let folder = folder(SHED);
    let said = pipe(
        &folder,
        &["--watch"],
        "script\nx die\n/jump yard\nscript\nundo\ns\n",
    );
    assert!(said.contains("shed.play.transcript has ended"), "{said}");
    assert!(!passing(&folder, "play").contains("Yard"));
    assert!(passing(&folder, "play-2").contains("> s\nShed"));
}

#[test]
fn a_world_keeps_its_own_meaning_of_script() {
    for (addition, input, reply) in [
        (
            "[verbs.script]\npatterns = ['script']\n[[rules]]\non = 'script'\nsay = 'Act one.'",
            "script\n",
            "Act one.",
        ),
        (
            "[items.script]\nin = 'shed'\ntext = 'Act one.'",
            "throw\nscript\n",
            "script",
        ),
        (
            "[vars]\nname.ask = 'Name?'\n[player]\ndescription = 'Hi, {name}.'",
            "script\nx me\n",
            "Hi, script.",
        ),
        ("", "sing\nscript\n", "Wrong."),
    ] {
        let folder = folder(&format!("{SHED}{addition}"));
        let said = pipe(&folder, &[], input);
        assert!(
            said.contains(reply) && !said.contains("transcript"),
            "{said}"
        );
    }
}

#[test]
fn a_note_changes_no_later_reply() {
    let lines = [
        "x die",
        "g",
        "take key",
        "red",
        "x dye thing",
        "oops die",
        "jump",
        "n",
        "yes",
        "undo",
        "yes",
        "sing",
        "plus",
        "look",
        "look",
        "drop it",
    ];
    let (mut plain, mut noted) = (play(SHED).game, play(SHED).game);
    for line in lines {
        assert_eq!(noted.step(" * yes, the blue key. n").text(), "[Noted.]");
        assert_eq!(noted.step(line).text(), plain.step(line).text());
        assert_eq!(noted.save(), plain.save());
    }
}

#[test]
fn a_world_keeps_its_own_meaning_of_a_star() {
    play(SHED)
        .does("*typo", "[Noted.]")
        .asks("sing", "Which sign?")
        .does("*", "Wrong.");
    play(&SHED.replace("\"yes\"", "\"* 2\""))
        .asks("jump", "Sure?")
        .does("* 2", "Done.");
    let keys = "[verbs.star]\npatterns = ['*']\n[[rules]]\non = 'star'\nsay = 'Twinkle.'\n[keys]\n'*' = '*'";
    let reply = play(&format!("{SHED}{keys}")).game.press("*").unwrap();
    assert_eq!(
        (reply.outcome(), &*reply.text()),
        (Outcome::Done, "Twinkle.")
    );
}
