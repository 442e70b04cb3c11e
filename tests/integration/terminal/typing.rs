//! Pastes, typing ahead and held keys at a terminal: the game gets all that was meant for it, and the shell none.

use super::pty::{Terminal, open, open_from_shell};
use crate::common::bundled_world;
use tempfile::tempdir;

const HALL: &str = "world = { title = 'Test', start = 'hall' }\nrooms.hall.description = 'Bare.'\n";

/// A yard of one row, with a cliff three steps to the east.
const YARD: &str = "world = { title = 'Test', start = 'yard', status = 'Turn {turns}' }\n\
    boards.yard = { rows = 1, columns = 9, grid = true }\n\
    keys = { d = 'east', right = 'east', enter = 'wait', r = 'restart', q = 'quit' }\n\
    events = [{ when = 'here == cell(yard, 1, 4)', do = 'say \"You fall off the cliff.\"; lose' }]\n";

/// A hall with a scroll that fills several screens of twelve rows.
fn library() -> String {
    let lines: Vec<String> = (1..=40).map(|number| format!("Line {number}.")).collect();
    format!(
        "{HALL}items.scroll = {{ in = 'hall', description = '{}' }}\n",
        lines.join("{break}")
    )
}

fn at_more() -> Terminal {
    let mut terminal = open(&library(), (80, 12));
    terminal
        .prompt()
        .send("x scroll\r")
        .shows("Line 9.\n[more]");
    terminal
}

fn paste(terminal: &mut Terminal, text: &str, is_bracketed: bool) {
    if is_bracketed {
        terminal.paste(text);
    } else {
        terminal.send(text);
    }
}

/// The lines that `--record` wrote down as typed.
fn inputs(transcript: &str) -> Vec<&str> {
    transcript
        .lines()
        .filter_map(|line| line.strip_prefix('>'))
        .map(str::trim)
        .collect()
}

#[test]
fn a_paste_leaves_the_same_screen_as_typing_its_lines() {
    let lines = ["Zoë", "", "help", "", "", "look"];
    let mut typist = open("doors", (80, 120));
    for line in lines {
        typist.enter(line);
    }
    let typed = typist.send("unfinished").shows("> unfinished").text();
    for line_break in ["\r", "\n", "\r\n"] {
        for is_bracketed in [true, false] {
            let mut terminal = open("doors", (80, 120));
            paste(
                terminal.prompt(),
                &format!("{}{line_break}unfinished", lines.join(line_break)),
                is_bracketed,
            );
            assert_eq!(
                terminal.shows("> unfinished").text(),
                typed,
                "{line_break:?}, {is_bracketed}"
            );
        }
    }
}

#[test]
fn a_paste_joins_the_line_being_typed_and_each_of_its_lines_enters_the_history() {
    let mut terminal = open("cloak", (80, 60));
    terminal
        .prompt()
        .send("we")
        .paste("st\neast\ninven")
        .shows("> inven")
        .has("> west\nCloakroom");
    terminal
        .send("tory\r")
        .shows("Turn 3")
        .enter("\x1b[A\x1b[A\x1b[A")
        .has("Cloakroom | Score 0/2 | Turn 4");
}

#[test]
fn pasted_text_neither_completes_nor_edits() {
    open("cloak", (80, 40))
        .prompt()
        .paste("\u{feff}x\tcloak\x15\x1b[A\n")
        .shows("Turn 1")
        .has("> x cloak\n");
}

#[test]
fn a_long_paste_is_played_and_recorded_in_order_through_every_more() {
    let mut lines = Vec::new();
    for number in 0..150 {
        lines.extend([
            "x scroll".to_string(),
            format!("zap number {number} naïvely"),
        ]);
    }
    for is_bracketed in [true, false] {
        let folder = tempdir().unwrap();
        std::fs::write(folder.path().join("test.toml"), library()).unwrap();
        let mut terminal = Terminal::new(
            folder.path(),
            &["test.toml", "--record", "out.transcript"],
            (80, 12),
            &[],
        );
        let text = format!("{}\r\nquit\r\n", lines.join("\r\n"));
        paste(terminal.prompt(), &text, is_bracketed);
        assert!(terminal.ends().success());
        assert_eq!(terminal.count("Line 40."), 150);
        let transcript = std::fs::read_to_string(folder.path().join("out.transcript")).unwrap();
        assert_eq!(inputs(&transcript), text.lines().collect::<Vec<_>>());
    }
}

#[test]
fn a_bracketed_paste_keeps_its_blank_lines_at_more_and_its_last_reply_is_paged() {
    let mut terminal = open(&library(), (80, 12));
    terminal
        .prompt()
        .paste("x scroll\n\nquux\nx scroll\nwait\nx scroll\n");
    terminal
        .until(|now| now.count("Line 9.") == 3)
        .shows("Line 9.\n[more]");
    assert_eq!(
        [
            terminal.count("Line 40."),
            terminal.count("> \r\n"),
            terminal.count("verb \"quux\"")
        ]
        .map(|count| count > 0),
        [true; 3]
    );
    terminal.send(" ").shows("Line 18.\n[more]");
}

#[test]
fn a_paste_goes_on_past_an_ending() {
    let world = format!("{HALL}rules = [{{ on = 'jump', do = 'win' }}]");
    let mut terminal = open(&world, (80, 60));
    terminal
        .prompt()
        .paste("jump\nundo\nwait\nwait\n")
        .shows("Turn 2")
        .has("You have won")
        .has("> undo\n");
}

#[test]
fn the_rest_of_a_paste_after_quit_does_not_reach_the_shell() {
    let mut terminal = open_from_shell(HALL, (80, 24));
    terminal
        .prompt()
        .send(&format!("quit\r{}", "look\r".repeat(2000)));
    terminal
        .shows("after status")
        .has("Goodbye.\nshell got <> after status 0");
}

#[test]
fn space_enter_and_the_keys_that_scroll_turn_one_page() {
    let mut terminal = at_more();
    for (key, last) in [(" ", 18), ("\r\n", 27), ("\x1b[6~", 36)] {
        terminal.send(key).shows(&format!("Line {last}.\n[more]"));
    }
    terminal
        .send("\x1b[B")
        .prompt()
        .has("Line 40.\n\n Hall | Turn 1\n>");
    at_more().send("\x1b").prompt().has("Line 40.");
}

#[test]
fn text_typed_at_more_is_the_start_of_the_next_command() {
    at_more()
        .send("take scroll\r")
        .shows("Turn 2")
        .has("Line 40.\n\n> take scroll\n");
    at_more()
        .send("éx\x7f\x7ftake scr\t")
        .shows("> take scroll")
        .send("\r")
        .shows("Turn 2");
    at_more().send(" wait\r").shows("Turn 2").has("> wait\n");
}

#[test]
fn a_q_at_more_is_kept_only_if_it_began_a_command() {
    for keys in ["quit\r", "q\r"] {
        let mut terminal = at_more();
        assert!(terminal.send(keys).ends().success());
        terminal.has(&format!("Line 40.\n\n> {}\nGoodbye.", keys.trim()));
    }
    at_more().send("q").prompt().enter("undo").has("> undo\n");
}

#[test]
fn the_terminal_echoes_nothing_that_is_typed_while_replies_are_written() {
    let mut terminal = open(&library(), (80, 200));
    terminal.prompt();
    for _ in 0..4 {
        for key in "x scrolx\x7fl\r\n".chars() {
            terminal.send(&key.to_string());
            std::thread::sleep(std::time::Duration::from_micros(200));
        }
    }
    terminal.shows("Turn 4").prompt();
    assert_eq!(
        terminal.text().matches("\n\n> x scroll\nLine 1.\n").count(),
        4,
        "{}",
        terminal.text()
    );
    assert_eq!(terminal.text().matches('>').count(), 5);
}

#[test]
fn a_key_held_past_the_end_of_play_does_not_reach_the_shell() {
    let ways_out = [
        ("d", "You fall off the cliff."),
        ("\x1b[C", "cliff."),
        ("q", "Goodbye."),
        ("\x03", "Turn 0"),
        ("\x04", "Turn 0"),
    ];
    for (key, last_words) in ways_out {
        let mut terminal = open_from_shell(YARD, (80, 24));
        terminal.shows("q quit").hold(key).shows("after status");
        terminal
            .has(last_words)
            .has("\nshell got <> after status 0")
            .lacks("^")
            .lacks("dd")
            .lacks("qq");
    }
}

#[test]
fn a_key_held_past_frodos_end_leaves_the_reason_on_the_screen() {
    let mut terminal = open_from_shell(&bundled_world("frodo"), (80, 24));
    terminal
        .shows("quit")
        .hold("8")
        .shows("after status")
        .has("GAME OVER!")
        .has("\nshell got <>")
        .lacks("88");
}

#[test]
fn typing_ahead_crosses_from_questions_to_keys_and_back() {
    let world =
        format!("{YARD}vars.name.ask = 'Who?'").replace("Turn {turns}", "{name} at turn {turns}");
    for is_bracketed in [true, false] {
        let mut terminal = open(&world, (80, 24));
        paste(terminal.prompt(), "Sam\r\ndd", is_bracketed);
        assert_eq!(terminal.shows("Sam at turn 2").square('@'), Some((0, 2)));
        terminal.send("rPip\rd").shows("Pip at turn 1");
        terminal
            .send("rAl\rdrBo\rddrCy")
            .shows("> Cy")
            .has("> Al\n")
            .has("> Bo\n");
    }
}

#[test]
fn a_key_held_across_a_switch_counts_once() {
    let world =
        format!("{YARD}vars.name.ask = 'Who?'").replace("Turn {turns}", "{name} at turn {turns}");
    let mut terminal = open(&world, (80, 24));
    terminal
        .prompt()
        .send("Sam")
        .hold("\r")
        .shows("q quit")
        .press("d")
        .has("Sam at turn 1");
    terminal
        .hold("r")
        .prompt()
        .send("rita\r")
        .shows("rita at turn 0")
        .lacks("rrita");
}

#[test]
fn a_page_is_not_printed_to_a_terminal() {
    let folder = tempdir().unwrap();
    let mut terminal = Terminal::new(folder.path(), &["export", "doors"], (120, 12), &[]);
    terminal.shows("`advent export doors -o doors.html`");
    assert!(!terminal.ends().success());
}
