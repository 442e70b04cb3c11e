//! What has fired stays fired after an edit to the world, and the score stays true.

use super::editing::edited;

const SHRINE: &str = r#"
vars.rung = false
rooms.hall = {}
items.bell.in = "hall"
items.coin.in = "hall"
items.gong.in = "hall"

[npcs.monk]
in = "hall"
topics = [
  { words = ["tea", "drink"], once = true, points = 1, say = "Green, always." },
  { words = ["rice"], once = true, points = 16, say = "Twice daily." },
]

[[rules]]
on = "push bell"
when = "not bell.fixed"
once = true
points = 2
say = "A clear note hangs under the rafters."
do = "rung = true"

[[rules]]
on = "take coin"
points = 4

[[events]]
when = "turns>2"
once = true
points = 8
say = "Dusk falls."
"#;

const PLAYED: [&str; 4] = ["push bell", "take coin", "ask monk about tea", "drop coin"];

const GIVE_ID: (&str, &str) = ("on = \"push bell\"", "id = \"ring\"\non = \"push bell\"");
const WIDEN: (&str, &str) = ("\"push bell\"", "[\"pull bell\", \"push bell\"]");
const REWORD: (&str, &str) = ("A clear note hangs under the rafters.", "Ding.");
const SPACE: (&str, &str) = ("turns>2", "turns > 2");
const FIRST_WORD: (&str, &str) = ("[\"tea\",", "[\"brew\", \"tea\",");

#[test]
fn nothing_fires_twice_after_ordinary_edits() {
    let rename = ("bell", "chime");
    let all: [&[(&str, &str)]; 17] = [
        &[GIVE_ID],
        &[WIDEN],
        &[REWORD],
        &[rename],
        &[("coin", "penny")],
        &[("monk", "abbot")],
        &[("rung", "sounded")],
        &[SPACE],
        &[SPACE, ("Dusk falls.", "Night comes.")],
        &[("turns>2", "turns >= 3")],
        &[FIRST_WORD],
        &[("\"tea\"", "\"brew\"")],
        &[FIRST_WORD, ("Green, always.", "Black.")],
        &[(
            "on = \"take coin\"",
            "id = \"rich\"\non = [\"take coin\", \"eat coin\"]",
        )],
        &[GIVE_ID, REWORD],
        &[GIVE_ID, WIDEN, REWORD, SPACE, FIRST_WORD],
        &[GIVE_ID, WIDEN, rename, ("coin", "penny"), SPACE],
    ];
    for edits in all {
        for (form, edited) in edited(SHRINE, &PLAYED, edits)
            .in_both_forms()
            .iter()
            .enumerate()
        {
            let mut shrine = edited.restored();
            assert_eq!(shrine.game.score(), 15, "{edits:?} in form {form}");
            for line in [
                "push bell",
                "push chime",
                "take coin",
                "take penny",
                "ask monk about drink",
                "ask abbot about drink",
                "z",
            ] {
                let said = shrine.game.step(line).text();
                assert!(
                    !said.contains("score"),
                    "{edits:?} in form {form}: {line}: {said}"
                );
            }
            shrine.game.step("ask monk about rice");
            shrine.game.step("ask abbot about rice");
            assert_eq!(shrine.game.score(), 31, "{edits:?} in form {form}");
        }
    }
}

#[test]
fn a_new_rule_with_the_same_words_or_the_same_trigger_has_not_fired() {
    let first = "[[rules]]\non = \"push bell\"";
    for (new, line) in [
        (
            "on = 'push gong'\nwhen = 'not bell.fixed'\nsay = 'A clear note hangs under the rafters.'\ndo = 'rung = true'",
            "push gong",
        ),
        ("on = 'push bell'\nsay = 'It cracks.'", "push bell"),
    ] {
        let inserted = format!("[[rules]]\n{new}\nonce = true\npoints = 32\n{first}");
        for edited in edited(SHRINE, &PLAYED, &[(first, &inserted), WIDEN]).in_both_forms() {
            let mut shrine = edited.restored();
            shrine.after(&[line]).game.step("push bell");
            assert_eq!(shrine.game.score(), 47, "{new}");
        }
    }
}

#[test]
fn a_rule_that_is_removed_takes_its_points_along_and_is_not_taken_for_another() {
    for edited in edited(SHRINE, &PLAYED, &[("take coin", "take gong")]).in_both_forms() {
        assert_eq!(
            edited.told(),
            "The game has changed since then, so these were dropped: some of your progress.\n\
             The scoring has changed, so your score is 11 instead of 15."
        );
        assert_eq!(edited.restored().after(&["take gong"]).game.score(), 15);
        assert_eq!(
            edited.restored().game.restore(&edited.save).unwrap(),
            ["rule: take coin"]
        );
    }
}

#[test]
fn the_score_follows_a_change_of_points() {
    for edited in edited(SHRINE, &PLAYED, &[("points = 8", "points = 3")]).in_both_forms() {
        assert_eq!(edited.restored().game.score(), 10);
    }
}

#[test]
fn points_that_a_script_gave_are_kept() {
    let world = SHRINE.replace("rung = true", "score += 100");
    for edited in edited(&world, &PLAYED, &[GIVE_ID]).in_both_forms() {
        assert_eq!(edited.restored().game.score(), 115);
    }
}

#[test]
fn a_renamed_var_keeps_its_value() {
    for edited in edited(SHRINE, &PLAYED, &[("rung", "sounded")]).in_both_forms() {
        assert_eq!(edited.restored().saved()["vars"]["sounded"], true);
        assert_eq!(edited.told(), "");
    }
}

#[test]
fn a_renamed_question_stays_open_and_its_choice_stays_taken() {
    let world = r#"rooms.hall = {}
        rules = [{ on = "pray", do = "ask boon" }]
        questions.boon.choices = [{ words = "gold", once = true, points = 1, say = "Rich." }, { words = "fame", say = "Known." }]"#;
    let mut asked = crate::common::play(world);
    for line in ["pray", "gold", "pray"] {
        asked.game.step(line);
    }
    let world = world
        .replace("boon", "wish")
        .replace("\"gold\"", "[\"money\", \"gold\"]");
    let mut restored = super::editing::Edited {
        save: asked.game.save(),
        world,
    }
    .restored();
    assert_eq!(restored.saved()["fired"][0]["key"], "choice of wish: money");
    restored.does("fame", "Known.");
}
