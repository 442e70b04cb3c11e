//! Worlds in several files.

use super::*;

fn including(paths: &str) -> String {
    format!("{HALL}include = [{paths}]\n[rooms.hall]\n")
}

#[track_caller]
fn assert_fails(run: &Run, reason: &str) {
    assert!(
        run.status != Some(0) && run.stderr.contains(reason),
        "{run:?}"
    );
    assert!(!format!("{run:?}").contains("SECRET"), "{run:?}");
}

#[test]
fn each_file_loads_once_and_its_rules_follow_those_of_the_file_that_includes_it() {
    let rule = |name: &str| {
        format!("[[rules]]\non = 'wait'\nonce = true\nsay = 'From {name}.'\n[items.{name}]\n")
    };
    let folder = folder_with(&[
        (
            "w.toml",
            &(including("'parts/a.toml', 'c.toml', './parts/../c.toml', 'parts\\b.toml'")
                + &rule("w")),
        ),
        (
            "parts/a.toml",
            &format!("world.include = ['b.toml', '../w.toml']\n{}", rule("a")),
        ),
        (
            "parts/b.toml",
            &format!("world.include = ['parts/a.toml', 'b.toml']\n{}", rule("b")),
        ),
        ("c.toml", &rule("c")),
    ]);
    let run = play_file(folder.path(), "w.toml", &"wait\n".repeat(8));
    let said: Vec<_> = run
        .stdout
        .lines()
        .filter(|line| line.starts_with("From"))
        .collect();
    assert_eq!(
        said,
        ["From w.", "From a.", "From b.", "From c."],
        "{run:?}"
    );
}

#[test]
fn an_id_repeated_in_another_file_is_shown_in_both() {
    let folder = folder_with(&[
        ("w.toml", &including("'a.toml'")),
        ("a.toml", "[items.HALL]"),
    ]);
    let run = play_file(folder.path(), "w.toml", "");
    for part in ["is declared twice", "w.toml:5", "a.toml:1"] {
        assert_fails(&run, part);
    }
}

#[test]
fn a_path_cannot_lead_out_of_the_folder() {
    let folder = folder_with(&[("secret.toml", "SECRET"), ("game/parts/a.toml", "")]);
    let absolute = folder.path().join("secret.toml").display().to_string();
    for path in [
        "../secret.toml",
        "parts/../../secret.toml",
        "..\\secret.toml",
        "C:secret.toml",
        &absolute,
    ] {
        fs::write(
            folder.path().join("game/w.toml"),
            including(&format!("'{path}'")),
        )
        .unwrap();
        assert_fails(
            &play_file(folder.path(), "game/w.toml", ""),
            "is outside the world's folder",
        );
    }
}

#[test]
fn a_folder_or_a_missing_file_cannot_be_included() {
    for (path, reason) in [
        ("parts", "not a regular file"),
        (".", "not a regular file"),
        ("b.toml", "cannot read"),
    ] {
        let folder = folder_with(&[
            ("w.toml", &including(&format!("'{path}'"))),
            ("parts/a.toml", ""),
        ]);
        assert_fails(&play_file(folder.path(), "w.toml", ""), reason);
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_within_the_folder() {
    let folder = folder_with(&[
        ("secret.toml", "SECRET"),
        ("game/real.toml", "items.pea.in = 'hall'"),
    ]);
    let game = folder.path().join("game");
    for (link, target) in [
        ("out", "../secret.toml"),
        ("up", ".."),
        ("in", "real.toml"),
        ("round", "round"),
    ] {
        std::os::unix::fs::symlink(target, game.join(link)).unwrap();
    }
    let include = |path: &str| {
        fs::write(game.join("w.toml"), including(path)).unwrap();
        play_file(&game, "w.toml", "")
    };
    assert_fails(&include("'out'"), "leads outside the world's folder");
    assert_fails(
        &include("'up/secret.toml'"),
        "leads outside the world's folder",
    );
    assert_fails(&include("'round'"), "cannot read `round`");
    assert!(include("'in'").stdout.contains("a pea"));

    std::os::unix::fs::symlink("../secret.toml", game.join("w.transcript")).unwrap();
    for arguments in [&["test", "w.toml"][..], &["test", "w.toml", "--bless"]] {
        assert_fails(&advent_in(&game, arguments, b""), "");
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("secret.toml")).unwrap(),
        "SECRET"
    );
}

#[cfg(unix)]
#[test]
fn a_fifo_is_refused_without_waiting_for_it() {
    let folder = folder_with(&[("w.toml", &including("'pipe'"))]);
    assert!(
        std::process::Command::new("mkfifo")
            .arg(folder.path().join("pipe"))
            .status()
            .unwrap()
            .success()
    );
    assert_fails(
        &play_file(folder.path(), "w.toml", ""),
        "not a regular file",
    );
}
