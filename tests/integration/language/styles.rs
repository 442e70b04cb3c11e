//! Bold, italics and fixed width, as the reply's events give them.

use advent::Event;

use crate::common::{Play, advent_in, folder_with, play};

/// The reply, with `*` around bold, `_` around italics and `|` around fixed width.
fn marked(game: &mut Play, line: &str) -> String {
    let reply = game.game.step(line);
    let mut lines = Vec::new();
    for event in reply.events() {
        let Event::Text { text, runs, .. } = event else {
            continue;
        };
        let mut line = if runs.is_empty() {
            text.clone()
        } else {
            String::new()
        };
        for run in runs {
            let marks = [("*", run.bold), ("_", run.italic), ("|", run.fixed_width)];
            let mark: String = marks
                .iter()
                .filter(|(_, is_on)| *is_on)
                .map(|(mark, _)| *mark)
                .collect();
            line.extend([&mark, &run.text, &mark].map(String::as_str));
        }
        assert_eq!(&line.replace(['*', '_', '|'], ""), text);
        lines.push(line);
    }
    lines.join("\n")
}

const SHIP: &str = r#"
    rooms.hall = {}
    items.model = { in = "hall", name = "{in italics}Ariel{end} model", description = "A {in bold}fine {in italics}old{end}{end} ship." }
    items.cup = { in = "hall" }
    items.sign = { in = "hall", scenery = true, text = """
{in fixed width}
  A   B
 C
{end}
Signed,   the mayor.""" }
    vars.kept = ""
    rules = [
        { on = "say", do = 'kept = "{in bold}{typed}{end}"; say "{in italics}{typed}{end} {kept}"' },
        { on = "jump", refuse = "{in bold}No.{end}" },
    ]
"#;

#[test]
fn styles_nest_and_pass_through_descriptions_lists_and_refusals() {
    let game = &mut play(SHIP);
    assert_eq!(marked(game, "x model"), "A *fine **_old*_ ship.");
    assert_eq!(
        marked(game, "look"),
        "You can see an _Ariel_ model and a cup here."
    );
    assert_eq!(marked(game, "jump"), "*No.*");
    assert_eq!(
        marked(game, "x model and cup").lines().next(),
        Some("Ariel model: A *fine **_old*_ ship.")
    );
    game.does("x model", "A fine old ship.");
}

#[test]
fn fixed_width_keeps_its_spaces_and_line_breaks() {
    assert_eq!(
        marked(&mut play(SHIP), "read sign"),
        "|  A   B\n C\n|Signed,   the mayor."
    );
}

#[test]
fn a_value_gains_no_style_from_what_it_holds_and_a_var_keeps_none() {
    assert_eq!(
        marked(&mut play(SHIP), "say {in bold}x{end}"),
        "_{in bold}x{end}_ {in bold}x{end}"
    );
}

#[test]
fn pipes_json_and_transcripts_are_plain_and_keep_fixed_width() {
    let world = r#"
        world = { title = "Test", start = "hall" }
        rooms.hall = {}
        [[rules]]
        on = "jump"
        say = """{in fixed width}
  {in bold}A{end}   B

> C
% seed  1
 \\ D{end}""""#;
    let sign = "  A   B\n\n> C\n% seed  1\n \\ D";
    let folder = folder_with(&[("game.toml", world.as_bytes())]);
    let run = |arguments: &[&str]| advent_in(folder.path(), arguments, b"jump\n");
    assert_eq!(run(&["game.toml", "--json"]).json_lines()[1]["text"], sign);
    let played = run(&["game.toml", "--record", "game.transcript"]);
    assert_eq!(played.stdout, format!("Hall\n\n> jump\n{sign}\n\n> \n"));
    assert_eq!(run(&["test", "game.toml"]).status, Some(0));

    let narrower = world.replace("   B", "  B");
    std::fs::write(folder.path().join("game.toml"), narrower).unwrap();
    assert_eq!(run(&["test", "game.toml"]).status, Some(1));
}

#[test]
fn fixed_width_that_starts_a_paragraph_adds_no_empty_line() {
    play("rooms.hall = {}\nrules = [{ on = 'jump', say = \"A sign:\\n\\n{in fixed width}\\n a  b\\n c{end}\" }]").does("jump", "A sign:\n\n a  b\n c");
}
