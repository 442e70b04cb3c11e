//! Templates and prose.

use crate::common::play;

#[track_caller]
fn renders(template: &str, text: &str) {
    let things = "items = { egg = {}, hour = {}, ann = { name = 'Ann', proper = true } }";
    play(&format!(
        "rooms.hall = {{}}\n{things}\nmessages.waited = '''{template}'''"
    ))
    .does("wait", text);
}

#[test]
fn tags_name_things_with_their_articles() {
    renders(
        "{The egg}, {the egg}, {a egg}, {A hour}, {the ann}, {a ann}, {egg}",
        "The egg, the egg, an egg, An hour, Ann, Ann, egg",
    );
}

#[test]
fn choices_nest() {
    renders(
        "{if false}a{else if turns == 1}{if dark}b{else}c{end}{else}d{end}",
        "c",
    );
    renders("a {if false}b{end} c", "a c");
}

#[test]
fn doubled_braces_are_braces() {
    renders("{{turns}} {{{turns}}}", "{turns} {1}");
}

#[test]
fn a_line_break_is_a_space_and_an_empty_line_a_paragraph() {
    renders(
        "\n  One\n  two.\n\n\n  Three {turns}\n  four.\n",
        "One two.\n\nThree 1 four.",
    );
    renders("One{break}\ntwo{break}{break}three", "One\ntwo\n\nthree");
}

#[test]
fn a_script_string_has_escapes() {
    let mut game = play(
        r#"
        rooms.hall = {}
        rules = [{ on = "wait", do = '''say "\"a\"\n{if typed == ""}b{end}\\"''' }]
        "#,
    );
    game.does("wait", "\"a\"\nb\\");
}

#[test]
fn what_a_player_types_is_only_text() {
    let mut game = play(
        r#"
        rooms.hall.description = "{name}"
        vars.name.ask = "Name?"
        "#,
    );
    game.does("{1/0} \"{{", "Hall\n{1/0} \"{{");
}

#[test]
fn control_characters_never_reach_the_player() {
    let game = play(
        r#"
        rooms.hall.description = "a\u001b[2Jb\u0007"
        "#,
    );
    assert_eq!(game.said, "Hall\na[2Jb");
}
