//! What the words of other languages ask of the parser.

use super::*;

#[test]
fn a_word_for_and_can_be_a_direction_too() {
    let italian = || {
        play(
            r#"rooms = { hall.exits.east = "via", via.exits.east = "porto", porto = {} }
            items = { pane.in = "hall", vino.in = "hall" }
            words.and = ["e"]"#,
        )
    };
    italian().does("e", "Via").does("go e", "Porto");
    italian().does("take pane e vino e e", "pane: Taken.\nvino: Taken.\n\nVia");
    assert_eq!(italian().after(&["e. e"]).game.room(), "porto");
}

#[test]
fn a_word_for_the_can_be_a_direction_too() {
    play("rooms = { hall.exits.west = 'rua', rua = {} }\nwords = { articles = ['o'], west = ['oeste', 'o'] }").does("go o", "Rua");
}

#[test]
fn quotation_marks_of_other_languages_are_read() {
    let mut cave = play("rooms.hall = {}\nrules = [{ on = 'say obre', say = 'Clac.' }]");
    for line in [
        "say «obre»",
        "say « obre »",
        "say „obre“",
        "say 「obre」",
        "say »obre«",
    ] {
        cave.does(line, "Clac.");
    }
}

#[test]
fn a_title_in_guillemets_keeps_the_id_of_its_saves() {
    assert_eq!(
        play("rooms.hall = {}\n[world]\ntitle = '«Obre»'\nstart = 'hall'").saved()["game"],
        "«obre»"
    );
}

#[test]
fn an_elided_article_is_parted_from_its_noun() {
    play(
        r#"rooms.hall = {}
        words = { articles = ["le", "la", "l'"], of = ["de", "d'"] }
        items = { epee = { name = "épée", in = "hall" }, verre = { name = "verre d'eau", in = "hall" } }
        npcs.garde = { in = "hall", topics = [{ words = "argent", say = "Non." }] }"#,
    )
    .does("take l'épée", "Taken.")
    .does("take l’eau", "Taken.")
    .does("ask garde about l'argent", "Non.");
}
