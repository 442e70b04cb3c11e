//! Items: their names, places and kinds.

use crate::common::play;
use advent::Outcome;

#[test]
fn every_word_of_a_name_refers_to_the_thing_but_a_small_one() {
    let mut game = play(
        r#"
        rooms.hall = {}
        items.bag = { name = "sack of flour", words = ["burlap"], in = "hall", description = "Dusty." }
        "#,
    );
    for name in ["sack", "flour", "burlap", "the sack of flour"] {
        game.does(&format!("x {name}"), "Dusty.");
    }
    assert_ne!(game.game.step("x of").outcome(), Outcome::Done);
}

#[test]
fn a_room_lists_things_by_their_articles() {
    let game = play(
        r#"
        rooms.hall = {}
        items.egg.in = "hall"
        items.sand = { in = "hall", article = "some" }
        items.sting = { in = "hall", name = "Sting", proper = true }
        items.rug = { in = "hall", listed = "A rug lies here." }
        items.sky = { in = "hall", scenery = true }
        items.gem = {}
        "#,
    );
    assert_eq!(
        game.said,
        "Hall\nA rug lies here.\nYou can see an egg, some sand and Sting here."
    );
}

#[test]
fn scenery_is_fixed_and_may_be_in_several_rooms() {
    let mut game = play(
        r#"
        rooms = { hall.exits.n = "loft", loft = {} }
        items = { sky = { in = ["hall", "loft"], scenery = true }, pump = { in = "hall", fixed = true } }
        "#,
    );
    game.refuses("take pump", "The pump can't be moved.");
    game.refuses("take sky", "The sky can't be moved.");
    game.does("n", "Loft");
    game.refuses("take sky", "The sky can't be moved.");
}

#[test]
fn an_absent_thing_is_not_given_away() {
    let mut game = play(
        r#"
        rooms.hall = {}
        items = { gem = {}, cat.absent = "It is out." }
        "#,
    );
    game.expect("x cat", Outcome::NotUnderstood, "It is out.");
    let unknown = game.game.step("x gum").text().replace("gum", "gem");
    game.expect("x gem", Outcome::NotUnderstood, &unknown);
}

#[test]
fn openable_things_start_closed_and_other_containers_are_open() {
    let mut game = play(
        r#"
        rooms.hall = {}
        items.box = { in = "hall", container = true, key = "gem" }
        items.pot = { in = "hall", container = true }
        items.gem.in = "box"
        "#,
    );
    game.does("open box", "You open the box, revealing a gem.");
    game.does(
        "put gem in pot",
        "(first taking the gem)\nYou put the gem in the pot.",
    );
    game.refuses("close pot", "You can't close the pot.");
}

#[test]
fn glass_lets_sight_through_but_not_hands() {
    let mut game = play(
        r#"
        rooms.hall = {}
        items = { jar = { in = "hall", container = true, openable = true, transparent = true }, fly = { in = "jar", text = "Buzz." } }
        "#,
    );
    game.does("read fly", "Buzz.");
    game.refuses(
        "take fly",
        "You can't reach the fly: something closed is in the way.",
    );
}

#[test]
fn a_supporter_shows_what_is_on_it() {
    let mut game = play(
        r#"
        rooms.hall = {}
        items = { shelf = { in = "hall", supporter = true, scenery = true }, cup.in = "player" }
        "#,
    );
    game.refuses("put cup in shelf", "You can't put things in the shelf.");
    game.does("put cup on shelf", "You put the cup on the shelf.");
    game.does("look", "Hall\nOn the shelf you see a cup.");
}

#[test]
fn the_carrying_limit_counts_what_is_held_directly_and_not_worn() {
    let mut game = play(
        r#"
        rooms.hall = {}
        world = { title = "T", start = "hall", carry_limit = 2 } # [world]
        items.hat = { in = "player", wearable = true, worn = true }
        items.bag = { in = "player", container = true }
        items.coin.counts = { hall = 5 }
        items.cup.in = "hall"
        "#,
    );
    game.after(&["take 2 coins", "take coins"]);
    game.refuses("take cup", "Your hands are full.");
    game.refuses("take off hat", "Your hands are full.");
    game.after(&["put coins in bag", "take cup"]);
}

#[test]
fn food_heals_and_is_used_up() {
    let mut game = play(
        r#"
        rooms.hall = {}
        player = { health = 1, max_health = 3 }
        items = { pie = { in = "player", edible = true, heals = 5 }, cup.in = "player" }
        "#,
    );
    game.refuses("eat cup", "You can't eat the cup.");
    game.does("eat pie", "You eat the pie.\nYou gain 2 health points.");
    game.does("i", "You are carrying a cup.");
}

#[test]
fn a_pronoun_can_be_declared() {
    let mut game = play(
        r#"
        rooms.hall = {}
        npcs.cook = { in = "hall", pronoun = "her", description = "Busy." }
        "#,
    );
    game.after(&["x cook"]);
    game.does("x her", "Busy.");
}
