//! The game's own articles and plurals.

use super::*;

fn listed(item: &str) -> String {
    let said = play(&format!(
        "rooms.hall = {{}}\nnpcs.Ned = {{}}\nitems.thing = {{ {item} }}"
    ))
    .said;
    said.replace("Hall\nYou can see ", "").replace(" here.", "")
}

#[test]
fn an_article_goes_by_the_sound() {
    let names = "an X-ray, a USB stick, a utility knife, an FBI badge, a NASA patch, an MP3 player, an hourglass, \
        a unicorn, an unopened letter, an uninvited guest, a U-boat, an 18th-century map, a 100-watt bulb, an umbrella, \
        a European map, a one-way ticket, an onion, a T-shirt, an LED, a RED KEY, an ümlaut, a Swiss roll, a sphynx, \
        a Rubik's cube, an upturned cup, a ukulele";
    for expected in names.split(", ") {
        let (_, name) = expected.split_once(' ').unwrap();
        assert_eq!(listed(&format!("name = \"{name}\", in = 'hall'")), expected);
    }
}

#[test]
fn a_name_that_needs_no_article_gets_none() {
    for name in [
        "The Evening Star",
        "A Tale of Two Tubs",
        "your old coat",
        "some sand",
        "Ned's hat",
    ] {
        assert_eq!(listed(&format!("name = \"{name}\", in = 'hall'")), name);
    }
    assert_eq!(
        play("rooms.hall = {}\nnpcs.Ned.in = 'hall'").said,
        "Hall\nNed is here."
    );
}

#[test]
fn irregular_plurals_are_known() {
    let plurals = [
        ("knife", "knives"),
        ("loaf of bread", "loaves of bread"),
        ("werewolf", "werewolves"),
        ("roof", "roofs"),
        ("gingerbread man", "gingerbread men"),
        ("talisman", "talismans"),
        ("sheep", "sheep"),
        ("tomato", "tomatoes"),
        ("piano", "pianos"),
        ("die", "dice"),
        ("box", "boxes"),
        ("penny", "pennies"),
        ("Goose", "Geese"),
    ];
    for (one, many) in plurals {
        assert_eq!(
            listed(&format!("name = '{one}', counts.hall = 2")),
            format!("2 {many}")
        );
    }
}

#[test]
fn sitting_and_mounting_are_refused_in_their_own_words() {
    play("rooms.hall = {}\nitems.stool.in = 'hall'")
        .refuses("sit on stool", "You would rather stay on your feet.")
        .refuses("stand on stool", "You can't get onto the stool.")
        .refuses("enter stool", "You can't get into the stool.");
}
