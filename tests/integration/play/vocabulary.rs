//! The verbs and forms that the library understands, and playing in another language.

use crate::common::{load, play, play_seeded};
use advent::Outcome::{Done, NotUnderstood, Question, Refused};

/// Those of `commands` that are not understood as the first command in the house.
fn rejected<'c>(commands: impl Iterator<Item = &'c str>) -> Vec<&'c str> {
    let start = play_seeded(
        &load(include_str!("../../fixtures/parser/house.toml")).unwrap(),
        0,
    )
    .game;
    commands
        .filter(|command| {
            !matches!(
                start.clone().step(command).outcome(),
                Done | Refused | Question
            )
        })
        .collect()
}

#[test]
fn the_verbs_that_players_type_most_are_understood() {
    let verbs = "examine look take ask wait get put inventory open push search read turn enter give talk drop again eat
        wear show climb throw hit pull listen touch close yes smell press jump tell unlock stand go use shoot
        remove cut break kiss sit move sing drink restart play think say xyzzy tie dig pour exits kill sleep kick
        buy attack light consult wave about pray point knock no clean remember rub dance burn fill shake verbose
        wake blow attach hide call swim ride help switch reach pry pet exit follow count lick see make status plug
        list topics ring type x l i z g q";
    assert_eq!(rejected(verbs.split_whitespace()), [""; 0]);
}

#[test]
fn their_ordinary_forms_are_understood() {
    let forms = "pick up lamp|pick lamp up|put sword down|take book from table|take off hat|turn lamp on|look at bag|\
        look in bag|look under table|look behind table|look through window|look north|get in chair|get out|\
        get on chair|get off|go through door|knock on door|throw sword at guard|unlock door|use iron key on door|\
        set lamp to 7|look up rain in book|give guard sword|guard, jump|where am I|what can I do|go to the hall|\
        go back|please wait|I want to sleep|LOOK|Jump!|look.";
    assert_eq!(rejected(forms.split('|')), [""; 0]);
}

#[test]
fn nineteen_in_twenty_walkthrough_commands_are_understood() {
    let commands = include_str!("../../fixtures/parser/walkthrough_commands.txt")
        .lines()
        .filter(|line| !line.starts_with('#'));
    let (total, rejected) = (commands.clone().count(), rejected(commands));
    assert!(
        total >= 300 && rejected.len() * 20 <= total,
        "of {total}: {rejected:?}"
    );
}

#[test]
fn seventeen_in_twenty_rarer_commands_are_understood() {
    let commands = include_str!("../../fixtures/parser/rarer_commands.txt")
        .lines()
        .filter(|line| !line.starts_with('#'));
    let (total, rejected) = (commands.clone().count(), rejected(commands));
    assert!(
        total >= 150 && rejected.len() * 20 <= total * 3,
        "of {total}: {rejected:?}"
    );
}

#[test]
fn a_translated_world_plays_in_its_own_language() {
    let mut salle = play(
        r#"
        rooms.hall = { name = "Salle", exits.north = "cour" }
        rooms.cour = {}
        items.epee = { name = "épée", in = "hall" }
        items.cle_rouge = { name = "clé rouge", in = "hall" }
        items.cle_bleue = { name = "clé bleue", in = "hall" }

        [words]
        articles = ["le", "la", "les", "une"]
        and = ["et"]
        then = ["puis"]
        all = ["tout"]
        except = ["sauf", "à part"]
        it = ["ça"]
        filler = ["s'il vous plaît", "je veux"]
        numbers = ["zéro", "un", "deux"]
        north = ["nord"]

        [verbs]
        take.patterns = ["prendre {thing}"]
        drop.patterns = ["poser {thing}"]
        go.patterns = ["aller au {direction}"]
        undo.patterns = ["annuler"]

        [messages]
        the = "la {x}"
        each = "{x} : "
        list_or = " ou "
        taken = "Pris."
        dropped_it = "Posé."
        which = "Laquelle : {list} ?"
        what = "Que voulez-vous {words} ?"
        unknown_verb = "Verbe inconnu : {word}."
        suggestion = " Peut-être {word} ?"
        exits = "Sorties : {list}."
        "#,
    );
    salle
        .expect("prendre", Question, "Que voulez-vous prendre ?")
        .expect(
            "la clé",
            Question,
            "Laquelle : la clé rouge (1) ou la clé bleue (2) ?",
        )
        .does("deux", "Pris.")
        .does("Je veux poser ça, s'il vous plaît", "Posé.")
        .expect(
            "prendr tout",
            NotUnderstood,
            "Verbe inconnu : prendr. Peut-être prendre ?",
        )
        .does("prendre tout à part les clés", "épée : Pris.")
        .does("exits", "Sorties : nord.")
        .does(
            "prendre la rouge et la bleue puis aller au nord",
            "clé rouge : Pris.\nclé bleue : Pris.\n\nCour",
        )
        .after(&["annuler"]);
    assert_eq!(salle.game.room(), "hall");
}

#[test]
fn a_word_of_the_world_wins_over_the_same_word_in_the_library() {
    let mut sala = play(
        r#"
        rooms = { hall.exits = { east = "yard", south = "yard" }, yard = {} }
        items = { pane.in = "hall", vino.in = "hall" }
        words = { articles = ["but", "her"], and = ["e", "next"], yes = ["s"] }
        "#,
    );
    let both = "pane: Taken.\nvino: Taken.";
    sala.does("take but pane e her vino", both)
        .after(&["undo"])
        .does("take pane next vino", both);
    sala.does("e", "Yard").after(&["undo"]);
    sala.does("s", "Yard");
}

#[test]
fn the_text_of_a_rule_needs_no_quotes() {
    play(
        r#"
        rooms.hall = {}
        npcs.genie.in = "hall"
        rules = [{ on = "say open sesame", say = "Rumble." }, { on = "say good day genie", say = "He bows." }]
        "#,
    )
    .does("say open sesame", "Rumble.")
    .refuses("say good day", "Nobody answers.")
    .does("say good day to genie", "He bows.");
}
