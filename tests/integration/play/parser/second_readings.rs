//! Never the wrong reading, and one rule for one meaning.

use super::*;

#[test]
fn a_word_with_two_meanings_takes_the_one_that_suits() {
    play(
        r#"rooms.hall = {}
        [items]
        padlock = { words = "lock", in = "hall" }
        chest = { in = "hall", fixed = true, locked = true, key = "pin" }
        rose.in = "hall"
        switch = { in = "hall", fixed = true, switchable = true }
        button = { in = "hall", fixed = true }
        pin = {}
        [[rules]]
        on = "push button"
        say = "Ding.""#,
    )
    .refuses(
        "pick lock",
        "To try something in a lock, say what to unlock, and with what.",
    )
    .refuses("pick chest", "You have nothing that fits the lock.")
    .does("pick rose", "Taken.")
    .does("leave rose", "Dropped.")
    .does("hit switch", "You switch the switch on.")
    .does("punch button", "Ding.")
    .refuses("hit chest", "Attacking the chest would get you nowhere.");
}

#[test]
fn a_thing_is_not_taken_for_one_that_its_name_only_describes() {
    play(
        r#"rooms.hall = {}
        [items]
        water = { in = "hall", fixed = true }
        bowl = { name = "water bowl", in = "player", container = true }
        key.in = "hall"
        ring = { name = "key ring", in = "player" }"#,
    )
    .refuses("put water in bowl", "The water can't be moved.")
    .refuses("drop key", "You are not carrying the key.");
}

#[test]
fn what_is_held_is_not_offered_for_taking() {
    play(
        r#"rooms.hall = {}
        [items]
        gold = { name = "gold coin", in = "player" }
        glued = { name = "glued coin", in = "hall", fixed = true }"#,
    )
    .refuses("get the coin", "The glued coin can't be moved.");
}

#[test]
fn examining_what_has_only_a_text_is_reading_it() {
    let chart = |more: &str| {
        play(&format!(
            "rooms.hall = {{}}\nitems.chart = {{ in = 'hall', text = 'Reefs.'{more} }}
            [[rules]]\non = 'read chart'\nafter = 'say \"Noted.\"'\npoints = 5"
        ))
    };
    assert_eq!(chart("").after(&["x chart"]).game.score(), 5);
    chart(", description = 'Folded.'").does("x chart", "Folded.");
}

#[test]
fn entering_a_door_takes_no_other_exit() {
    let garden = |exits: &str| {
        play(&format!(
            "rooms = {{ hall.exits = {{ {exits} }}, garden = {{}}, pit = {{}} }}
            doors.gate = {{ between = ['hall', 'garden'], open = true }}"
        ))
    };
    let north = "north = [{ to = 'pit', when = 'true' }, 'garden']";
    garden(north).refuses("enter gate", "You can't go that way.");
    garden(&format!("{north}, east = 'garden'")).does("enter gate", "Garden");
}

#[test]
fn a_list_stops_at_a_question() {
    let mut hall = play(
        r#"rooms.hall = {}
        items = { idol.in = "hall", vase.in = "hall" }
        questions.sure = { say = "Keep it?", choices = [{ words = "yes", say = "Kept." }] }
        rules = [{ on = "take idol", after = "ask sure" }]"#,
    );
    hall.asks("take all", "idol: Taken.\nKeep it?");
    assert_eq!(hall.place_of("vase"), None);
}

#[test]
fn use_finds_the_one_rule_that_names_both() {
    let beacon = |rules: &str| {
        play(&format!(
            "rooms.hall = {{}}\nitems = {{ oil.in = 'player', beacon.in = 'hall' }}\nrules = [{rules}]"
        ))
    };
    let fill = "{ on = 'fill beacon oil', say = 'Glug.' }";
    beacon(fill).does("use oil on beacon", "(fill beacon with oil)\nGlug.");
    beacon("{ on = 'light beacon', when = 'has(oil)', say = 'Whoosh.' }")
        .does("use oil with beacon", "(light beacon with oil)\nWhoosh.");
    beacon(&format!(
        "{fill}, {{ on = 'throw oil beacon', do = 'lose' }}"
    ))
    .refuses(
        "use oil on beacon",
        "You will have to say how to use the oil.",
    );
}

#[test]
fn nobody_is_asked_what_to_tell_a_thing() {
    play("rooms.hall = {}\nitems.urn.in = 'hall'")
        .refuses("talk to urn", "The urn does not respond.")
        .refuses("order urn", "The urn does not respond.");
}
