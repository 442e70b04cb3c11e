//! Scenery in one line.

use crate::common::play;

const YARD: &str = r#"
    kinds.outdoors.details = { sky = "Grey over the {self}.", ducks = "Far off." }
    rooms.hall = { kind = "outdoors", description = "A well.", exits.north = "shed", details = { "old well/bucket" = "Dry.", ducks = "Near." } }
    rooms.shed = {}
    items.coat = { in = "hall", details.buttons = "Brass." }
    items.pail = { in = "shed", words = "bucket", description = "Tin." }
    npcs.baker = { in = "hall", details.apron = "Floury." }
    rules = [{ on = "wait", say = "{count(x in contents(here))} {count(x in things)} {count(x in parts(coat))}" }]
"#;

#[test]
fn a_detail_can_only_be_examined() {
    play(YARD)
        .does(
            "look",
            "Hall\nA well.\nYou can see a coat here.\nA baker is here.",
        )
        .does("x well", "Dry.")
        .does("x bucket", "Dry.")
        .refuses(
            "take bucket",
            "There is no need to bother with the old well.",
        )
        .refuses(
            "put coat in well",
            "There is no need to bother with the old well.",
        )
        .does("wait", "2 3 0");
}

#[test]
fn reading_a_detail_examines_it() {
    play(
        r#"rooms.hall.details.sign = "KEEP OUT."
        rules = [{ on = "read", refuse = "No glasses." }]
        events = [{ when = "verb == examine", say = "You squint." }]"#,
    )
    .does("read sign", "KEEP OUT.\nYou squint.");
}

#[test]
fn a_detail_whose_name_looks_plural_is_them() {
    for (name, pronoun) in [
        ("ducks", "them"),
        ("rows of leeks", "them"),
        ("row of leeks", "it"),
        ("moss", "it"),
        ("cactus", "it"),
        ("Charles", "it"),
    ] {
        play(&format!("rooms.hall.details.'{name}' = 'Still there.'"))
            .after(&[&format!("x {name}")])
            .does(&format!("x {pronoun}"), "Still there.");
    }
}

#[test]
fn details_add_up_and_the_rooms_own_win() {
    play(YARD)
        .does("x sky", "Grey over the hall.")
        .does("x ducks", "Near.");
}

#[test]
fn a_things_details_go_with_it() {
    play(YARD)
        .does("x baker's apron", "Floury.")
        .after(&["take coat", "n"])
        .does("x buttons", "Brass.")
        .does("i", "You are carrying a coat.");
}

#[test]
fn a_real_thing_wins_over_a_detail() {
    play(&YARD.replace("in = \"shed\"", "in = \"hall\""))
        .does("x bucket", "Tin.")
        .does("take bucket", "Taken.");
}

#[test]
fn a_room_that_was_seen_as_a_detail_answers_to_its_own_name() {
    play(
        r#"
        rooms.hall = { description = "A tower is north.", exits.north = "tower", details.tower = "Tall." }
        rooms.tower.description = "Windy."
    "#,
    )
    .does("x tower", "Tall.")
    .after(&["n"])
    .does("x tower", "Tower\nWindy.");
}

#[test]
fn a_persons_things_answer_to_their_owners_name_and_do_not_take_it() {
    play(
        r#"
        rooms.hall = {}
        npcs.miss_pell = { name = "Miss Pell", in = "hall", details.suitcase = "Strapped." }
        npcs.tibbs = { name = "Tibbs", in = "hall", shows_held = true, details.suitcase = "Scuffed." }
        items.tray = { in = "tibbs", description = "Silver." }
        "#,
    )
    .does("x miss pell's suitcase", "Strapped.")
    .does("x pell's suitcase", "Strapped.")
    .does("x tibbs' suitcase", "Scuffed.")
    .does("x tibbs's tray", "Silver.")
    .refuses("feed miss pell", "Say what to give to Miss Pell.");
}
