//! Bold, italics, fixed width and an image's words on a terminal's screen.

use super::pty::{Terminal, open, open_with};
use crate::common::{PNG, folder_with};

fn hall(description: &str) -> String {
    format!(
        "world = {{ title = 'Test', start = 'hall', status = '' }}\nrooms.hall.description = \"\"\"{description}\"\"\"\n"
    )
}

/// Whether each text begins in bold, and whether in italics.
fn styles<const N: usize>(terminal: &Terminal, texts: [&str; N]) -> [(bool, bool); N] {
    texts.map(|text| (terminal.cell(text).bold(), terminal.cell(text).italic()))
}

#[test]
fn styled_prose_wraps_as_plain_prose_does() {
    let styled = "Café {in bold}well-known words run {in italics}over{end} the{end} edge, \
        un{in italics}believablyunbrokenandlong{end} 漢字漢字漢字漢字漢字漢字.\n\nLast.";
    let plain = styled
        .replace("{in bold}", "")
        .replace("{in italics}", "")
        .replace("{end}", "");
    for columns in [11, 20, 33] {
        let mut terminal = open(&hall(styled), (columns, 30));
        let mut unstyled = open(&hall(&plain), (columns, 30));
        assert_eq!(terminal.prompt().text(), unstyled.prompt().text());
        assert_eq!(
            styles(&terminal, ["Café", "run", "over", "edge", "beli", "Last"]),
            [
                (false, false),
                (true, false),
                (true, true),
                (false, false),
                (false, true),
                (false, false)
            ]
        );
    }
}

#[test]
fn a_style_goes_on_after_more_and_touches_neither_that_nor_the_prompt() {
    let lines: Vec<String> = (1..=12).map(|number| format!("Line {number}.")).collect();
    let world = hall(&format!("{{in italics}}{}{{end}}", lines.join("{break}")));
    let mut terminal = open(&world, (40, 12));
    terminal.shows("Line 8.\n[more]");
    assert!(terminal.cell("Line 8.").italic() && !terminal.cell("[more]").italic());
    terminal.send(" ").prompt();
    assert!(terminal.cell("Line 9.").italic() && !terminal.cell(">").italic());
    terminal.send("\x04").ends();
}

#[test]
fn fixed_width_is_broken_only_at_the_edge_of_the_window() {
    let long = "a  b ".repeat(22) + "end";
    let world = hall(&format!(
        "A sign:\n{{in fixed width}}\n  A   {{in bold}}B{{end}}\n\n{long}\n{{end}}Signed."
    ));
    let mut wide = open(&world, (120, 24));
    wide.prompt().has(&format!("\n  A   B\n\n{long}\nSigned."));
    assert!(wide.cell("B").bold());
    open(&world, (61, 24))
        .prompt()
        .has(&format!("\n{}\n{}\nSigned.", &long[..61], &long[61..]));
}

#[test]
fn prose_wraps_around_fixed_width() {
    let world = hall("The dial reads {in fixed width}1  2 - 3{end} and ticks on and on.");
    open(&world, (20, 24))
        .prompt()
        .has("The dial reads\n1  2 - 3 and ticks\non and on.");
}

#[test]
fn styles_show_in_a_game_of_keys() {
    let world = hall("Go {in bold}now{end}, friend.") + "keys.w = 'wait'";
    let mut terminal = open(&world, (40, 12));
    terminal.shows("Go now, friend.");
    assert_eq!(
        styles(&terminal, ["now", "friend"]),
        [(true, false), (false, false)]
    );
}

#[test]
fn styles_are_shown_wherever_headings_are_bold() {
    let world = hall("A {in bold}big{end} room.");
    for (setting, is_bold) in [(("NO_COLOR", "1"), true), (("TERM", "dumb"), false)] {
        let mut terminal = open_with(&world, (40, 12), &[setting]);
        terminal.shows("A big room.");
        assert_eq!(styles(&terminal, ["Hall", "big"]), [(is_bold, false); 2]);
    }
}

#[test]
fn an_image_is_its_words_wrapped() {
    let world = hall("Sand.")
        + "rooms.hall.picture = 'cove'
        pictures.cove = { file = 'cove.png', alt = 'A cove at dusk, with one boat.' }";
    let folder = folder_with(&[("test.toml", world.as_bytes()), ("cove.png", PNG)]);
    Terminal::new(folder.path(), &["test.toml"], (22, 12), &[])
        .prompt()
        .has("Hall\nA cove at dusk, with\none boat.\nSand.");
}
