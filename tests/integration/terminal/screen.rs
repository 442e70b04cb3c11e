//! Play at a terminal, driven through a pseudo-terminal.

use super::pty::{Terminal, open, open_with};
use crate::common::bundled_world;
use tempfile::tempdir;
use vt100::Color;

/// Frodo's forest with no riders, and with no hurry.
fn quiet_forest() -> String {
    let world = bundled_world("frodo");
    world
        .replace("riders_per_stage = 3", "riders_per_stage = 0")
        .replace("time_limit = 80", "time_limit = 8000")
}

fn hall(description: &str) -> String {
    format!(
        "world = {{ title = 'Test', start = 'hall' }}\nrooms.hall.description = '{description}'\n"
    )
}

fn numbered_lines(count: usize) -> String {
    (1..=count)
        .map(|number| format!("Line {number}."))
        .collect::<Vec<_>>()
        .join("{break}")
}

const PLAIN: &str = "world = { title = 'Test', start = 'plain', status = 'Turn {turns}' }\n\
    boards.plain = { rows = 1000, columns = 1000, grid = true }\n\
    rules = [{ on = 'jump', do = 'move player to cell(plain, 500, 500)' }]\n";

#[test]
fn the_board_and_a_compass_of_keys_fit_a_usual_window() {
    let mut terminal = open("frodo", (80, 24));
    terminal
        .shows("southeast")
        .has("Stage 1 of 8")
        .has("keep away from the Black Riders.")
        .has(
            "7 Home northwest   8 ↑ north   9 PgUp northeast   x quit\n\
         4 ←    west        5   stay    6 →    east\n\
         1 End  southwest   2 ↓ south   3 PgDn southeast",
        );
    assert!(terminal.cell("7 Home").bold() && !terminal.cell("northwest").bold());
    assert!(
        terminal.screen().alternate_screen()
            && terminal.screen().hide_cursor()
            && !terminal.has_its_modes()
    );
}

#[test]
fn keys_that_make_no_compass_are_listed() {
    let mut terminal = open("crates", (80, 24));
    terminal
        .shows("quit")
        .has("w ↑ north   a ← west   s ↓ south   d → east   u undo   r reset   q quit");
    terminal
        .resize(36, 24)
        .has("w ↑ north   a ← west   s ↓ south\nd → east   u undo   r reset\nq quit");
}

#[test]
fn the_board_is_in_colour_unless_no_color_is_set() {
    let colours = |environment| {
        let mut terminal = open_with("frodo", (80, 24), environment);
        terminal.shows("quit");
        ["F|", "B|", "E|", "+-"].map(|text| terminal.cell(text).fgcolor())
    };
    assert_eq!(colours(&[]), [2, 1, 3, 8].map(Color::Idx));
    assert_eq!(colours(&[("NO_COLOR", "1")]), [Color::Default; 4]);
}

#[test]
fn digits_and_the_keys_with_names_move_at_once_and_the_screen_is_never_wiped() {
    let mut terminal = open(&quiet_forest(), (80, 24));
    terminal.shows("quit");
    let moves = [
        ("3", (1, 1)),
        ("\x1b[6~", (2, 2)),
        ("\x1b[C", (2, 3)),
        ("\x1b[B", (3, 3)),
        ("\x1b[5~", (2, 4)),
        ("\x1b[F", (3, 3)),
        ("\x1b[H", (2, 2)),
        ("\x1b[A", (1, 2)),
        ("\x1b[D", (1, 1)),
        ("\x1bOC", (1, 2)),
        ("\x1b[4~", (2, 1)),
        ("\x1b[1~", (1, 0)),
    ];
    for (key, square) in moves {
        assert_eq!(terminal.press(key).square('F'), Some(square), "{key:?}");
    }
    let before = terminal.text();
    for key in ["0", "q", " ", "\r", "\t", "é", "\x1b[15~"] {
        assert_eq!(terminal.press(key).text(), before, "{key:?}");
    }
    assert_eq!(terminal.count("\x1b[2J"), 0);
}

#[test]
fn the_centre_of_the_keypad_is_known_on_every_kind_of_terminal() {
    let mut terminal = open(&format!("{PLAIN}keys.centre = 'wait'"), (80, 24));
    terminal.shows("Centre wait");
    for (turn, key) in (1..).zip([
        "\x1b[E",
        "\x1bOE",
        "\x1b[G",
        "\x1bOu",
        "\x1b[57427u",
        "\x1b[57427~",
    ]) {
        terminal.press(key).has(&format!("Turn {turn}"));
    }
}

#[test]
fn a_key_counts_with_shift_but_not_with_ctrl_or_alt() {
    let keys = "keys = { up = 'wait', A = 'wait', 'ß' = 'wait', '@' = 'wait', escape = 'wait', backspace = 'wait' }";
    let mut terminal = open(&format!("{PLAIN}{keys}"), (80, 24));
    terminal.shows("Turn 0");
    for key in [
        "\x1b[1;5A",
        "\x1b[1;3A",
        "\x1bA",
        "\x1bß",
        "\x01",
        "\x1b[[A",
    ] {
        terminal.press(key).has("Turn 0");
    }
    for (turn, key) in (1..).zip(["\x1b[1;2A", "ß", "@", "\x1b", "\x7f"]) {
        terminal.press(key).has(&format!("Turn {turn}"));
    }
}

#[test]
fn the_final_board_and_message_stay_on_the_screen() {
    let world = quiet_forest().replace("stages = 8", "stages = 1");
    let endings = [
        ("68", (0, 1), "GAME OVER!"),
        ("333333366666666", (7, 15), "Black Forest."),
        ("2x", (1, 0), "Goodbye."),
        ("3\x03", (1, 1), "seconds left"),
    ];
    for (keys, square, message) in endings {
        let mut terminal = open(&world, (100, 24));
        assert!(terminal.shows("quit").send(keys).ends().success());
        assert_eq!(
            terminal.has(message).lacks("quit").square('F'),
            Some(square)
        );
    }
}

#[test]
fn a_signal_restores_the_terminal_from_keys_from_a_prompt_and_from_paging() {
    for (world, ready) in [
        ("frodo", "quit"),
        ("cloak", "\n>"),
        (&hall(&numbered_lines(50)), "[more]"),
    ] {
        for signal in ["TERM", "HUP"] {
            let mut terminal = open(world, (80, 24));
            assert!(!terminal.shows(ready).has_its_modes());
            assert!(
                terminal.signal(signal).ends().signal().is_some(),
                "{signal} at {ready}"
            );
        }
    }
    assert!(
        open("frodo", (80, 24))
            .shows("quit")
            .signal("INT")
            .ends()
            .signal()
            .is_some()
    );
}

#[test]
fn a_window_that_is_too_small_says_so_and_takes_no_moves_until_it_grows() {
    let mut terminal = open(&quiet_forest(), (30, 10));
    terminal
        .shows("The window is too small.")
        .press("6")
        .resize(80, 24)
        .lacks("too small");
    assert_eq!(terminal.square('F'), Some((0, 0)));
    assert_eq!(
        terminal.press("6").resize(2, 2).resize(120, 40).square('F'),
        Some((0, 1))
    );
    assert!(terminal.resize(20, 5).has("too").send("x").ends().success());
}

#[test]
fn the_keys_give_way_before_the_board_does() {
    let mut terminal = open(&quiet_forest(), (80, 22));
    terminal
        .shows("quit")
        .has("7 Home northwest   8 ↑ north   9 PgUp northeast   4 ← west");
    assert_eq!(
        terminal.resize(80, 20).lacks("quit").square('E'),
        Some((7, 15))
    );
}

#[test]
fn a_large_board_fills_the_window_around_the_player() {
    let mut terminal = open(&format!("{PLAIN}keys.j = 'jump'"), (80, 24));
    assert_eq!(
        terminal.shows("j jump").press("j").square('@'),
        Some((4, 19))
    );
    assert_eq!(
        terminal.resize(40, 16).has("Turn 1").square('@'),
        Some((2, 9))
    );
    assert_eq!(terminal.resize(200, 70).square('@'), Some((16, 49)));
}

#[test]
fn a_large_board_needs_no_paging_between_typed_commands() {
    let mut terminal = open(PLAIN, (40, 24));
    assert_eq!(terminal.enter("jump").text().matches("Turn 1").count(), 1);
    assert_eq!(terminal.has("> jump").square('@'), Some((4, 9)));
}

#[test]
fn words_that_do_not_fit_under_a_board_are_paged_without_a_move() {
    let world = quiet_forest().replace(
        "intro = \"",
        &format!("intro = \"{}{{break}}", numbered_lines(4)),
    );
    let mut terminal = open(&world, (80, 24));
    terminal
        .shows("quit")
        .has("Line 1.\nLine 2.\n[more]")
        .press("6")
        .has("Line 3.\nLine 4.\nTake Frodo");
    assert_eq!(terminal.square('F'), Some((0, 0)));
    assert_eq!(terminal.press("6").square('F'), Some((0, 1)));
}

#[test]
fn opening_questions_are_typed_before_the_keys_take_over() {
    let world = "world = { title = 'Test', start = 'yard', intro = 'Go, {name}.' }\nvars.name.ask = 'Who?'\n\
                 boards.yard = { rows = 1, columns = 2 }\nkeys.q = 'quit'";
    assert!(
        open(world, (80, 24))
            .prompt()
            .send("Sam\r")
            .shows("q quit")
            .has("Go, Sam.")
            .send("q")
            .ends()
            .success()
    );
}

#[test]
fn headings_are_bold_and_only_the_latest_status_line_stays() {
    let mut terminal = open("cloak", (80, 24));
    terminal
        .enter("w")
        .has("street north.\n\n> w\nCloakroom\n")
        .has(" Cloakroom | Score 0/2 | Turn 1\n>")
        .lacks("Turn 0");
    assert!(terminal.cell("Cloakroom").bold() && !terminal.cell("Of all").bold());
    assert!(terminal.cell("Score").inverse());
}

#[test]
fn a_status_line_is_cut_to_a_narrow_window() {
    open("cloak", (24, 40))
        .prompt()
        .has("\n Opera House Foyer\n>");
}

#[test]
fn taking_out_the_status_line_spares_a_command_of_several_rows() {
    for line in [
        "a".repeat(19),
        "a".repeat(30),
        "語".repeat(19),
        "語".repeat(29),
    ] {
        let mut terminal = open(&hall("Bare."), (21, 40));
        terminal.enter(&line).has("Bare.\n\n> ");
        assert!(
            terminal
                .text()
                .replace('\n', "")
                .contains(&format!("> {line}")),
            "{}",
            terminal.text()
        );
        assert_eq!(terminal.text().matches("Turn").count(), 1);
    }
}

#[test]
fn a_line_can_be_edited_and_recalled() {
    let mut terminal = open("cloak", (80, 40));
    terminal
        .enter("estx\x7f\x01w")
        .has("> west\nCloakroom")
        .enter("east")
        .enter("\x1b[A\x1b[A")
        .has("Cloakroom | Score 0/2 | Turn 3");
}

#[test]
fn tab_completes_verbs_and_only_the_things_in_sight() {
    let mut terminal = open("cloak", (80, 40));
    terminal
        .enter("exam\thoo\t")
        .has("> examine hoo\n")
        .enter("w")
        .enter("EXAM\thoo\t")
        .has("> examine hook\n");
    terminal.send("ex\t\t").shows("extinguish").has("examine");
}

#[test]
fn wrapping_goes_by_display_width_and_loses_nothing() {
    let text = format!(
        "Start {} café q\u{301}uai naïve {} the end",
        "x".repeat(130),
        "日本語の文章".repeat(12)
    );
    for (columns, widest) in [(0, 80), (20, 20), (300, 100)] {
        let mut terminal = open(&hall(&text), (columns, if columns == 0 { 0 } else { 40 }));
        let rows = terminal.prompt().rows();
        assert!(
            rows.concat()
                .replace(' ', "")
                .contains(&text.replace(' ', "")),
            "{rows:#?}"
        );
        assert_eq!(
            rows.iter()
                .map(|row| unicode_width::UnicodeWidthStr::width(&**row))
                .max(),
            Some(widest)
        );
        assert!(
            (0..rows.len() as u16).all(|row| !terminal.screen().row_wrapped(row)),
            "{rows:#?}"
        );
    }
}

#[test]
fn long_text_waits_at_each_screenful_and_q_shows_the_rest() {
    let mut terminal = open(&hall(&numbered_lines(40)), (80, 12));
    terminal
        .shows("Line 8.\n[more]")
        .has("Hall\nLine 1.")
        .send(" ")
        .shows("Line 17.\n[more]")
        .has("Line 8.\nLine 9.");
    terminal.send("q").prompt().has("Line 40.").lacks("[more]");
}

#[test]
fn quit_ctrl_c_and_ctrl_d_leave_a_prompt_quietly() {
    for keys in ["quit\r", "half a li\x03", "\x04"] {
        assert!(
            open("bakery", (80, 24))
                .prompt()
                .send(keys)
                .ends()
                .success(),
            "{keys:?}"
        );
    }
    assert!(
        open("doors", (80, 24))
            .prompt()
            .has("What is your name?")
            .send("\x04")
            .ends()
            .success()
    );
}

#[test]
fn questions_have_no_status_line_and_a_worlds_own_prompt_is_kept() {
    let mut terminal = open("doors", (80, 40));
    terminal
        .prompt()
        .lacks(" | ")
        .enter("Zoë")
        .enter("grue")
        .has("Welcome, Zoë.")
        .has("N, E, S or W?")
        .has(" Zoë | 5 bananas");
}

#[test]
fn the_autosave_outlives_a_kill_and_is_offered_and_resumed() {
    let folder = tempdir().unwrap();
    let start = |arguments: &[&str]| Terminal::new(folder.path(), arguments, (80, 24), &[]);
    assert_eq!(
        start(&["cloak", "--resume"])
            .shows("there is no autosave")
            .ends()
            .exit_code(),
        1
    );
    start(&["cloak"])
        .prompt()
        .lacks("autosave")
        .enter("w")
        .enter("hang cloak on hook")
        .signal("TERM")
        .ends();
    start(&["cloak"])
        .prompt()
        .has("restore autosave")
        .send("\x04")
        .ends();
    start(&["cloak", "--resume"])
        .prompt()
        .has("Cloakroom | Score 1/2 | Turn 2");
}

#[test]
fn a_game_of_keys_is_resumed_too() {
    let folder = tempdir().unwrap();
    let start = |arguments: &[&str]| Terminal::new(folder.path(), arguments, (80, 24), &[]);
    start(&["crates"]).shows("quit").send("ddq").ends();
    start(&["crates", "--resume"])
        .shows("quit")
        .has("#   @*#")
        .has("Moves: 2");
}

#[test]
fn a_dumb_terminal_gets_no_escape_sequences() {
    let mut terminal = open_with("cloak", (80, 24), &[("TERM", "dumb")]);
    terminal.shows("\n>").send("w\rquit\r").ends();
    assert_eq!(terminal.has("Cloakroom").count("\x1b"), 0);
}

#[test]
fn lines_that_are_typed_ahead_are_all_played() {
    open("cloak", (80, 40))
        .prompt()
        .send("w\re\ri\r")
        .shows("Turn 3");
}

#[test]
fn a_watched_world_reloads_on_save_above_a_half_typed_line() {
    let folder = tempdir().unwrap();
    let save = |text: &str| std::fs::write(folder.path().join("test.toml"), text).unwrap();
    save(&hall("Bare."));
    let mut terminal = Terminal::new(folder.path(), &["test.toml", "--watch"], (80, 50), &[]);
    terminal.enter("wait").send("inven").shows("> inven");
    save(&hall("Freshly painted."));
    terminal.shows("[Reloaded.]\n\nHall\nFreshly painted.\n\n Hall | Turn 1\n> inven");
    save(&hall("{oops}"));
    terminal
        .shows("still in play.]\nerror: ")
        .shows("--> test.toml:2:")
        .shows("^^^^");
    terminal
        .send("tory\r")
        .shows("Turn 2")
        .has("> inventory\n")
        .enter("look")
        .has("> look\nHall\nFreshly painted.");
    assert!(terminal.send("\x04").ends().success());
}

#[test]
fn a_watched_world_of_keys_reloads_on_save() {
    let (folder, world) = (tempdir().unwrap(), &bundled_world("crates"));
    let save = |text: &str| std::fs::write(folder.path().join("test.toml"), text).unwrap();
    save(world);
    let mut terminal = Terminal::new(folder.path(), &["test.toml", "--watch"], (80, 30), &[]);
    terminal.shows("quit").lacks("/help").press("d");
    save(&world.replace("The Dock", "The Long Quay"));
    terminal
        .shows("[Reloaded.]")
        .has("The Long Quay. Moves: 1")
        .has("#  @$.#");
    save(&world.replace("start = \"dock\"", "start = \"dok\""));
    terminal
        .shows("still in play.]\nerror: ")
        .has("--> test.toml:5:")
        .press("d")
        .has("The Long Quay. Moves: 2");
    assert!(terminal.send("q").ends().success());
}

#[test]
fn a_long_proof_shows_its_progress_and_ctrl_c_gives_what_is_known() {
    let folder = tempdir().unwrap();
    let mut terminal = Terminal::new(folder.path(), &["solve", "thursday"], (120, 60), &[]);
    terminal
        .shows("Ctrl-C stops")
        .send("\x03")
        .shows("Undecided: it was interrupted.");
    assert_eq!(terminal.ends().exit_code(), 3);
    terminal.has("Can it always be won? Undecided.");
}
