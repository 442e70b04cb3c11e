//! Things of which each holder has a number.

use crate::common::play;

#[test]
fn a_command_acts_on_one_unless_it_says_more() {
    let mut game = play(
        "
        rooms.hall = {}
        items.coin.counts = { hall = 9 }
        ",
    );
    game.after(&["take coin"]);
    game.does("i", "You are carrying a coin.");
    game.after(&["take 3 coins"]);
    game.does("i", "You are carrying 4 coins.");
    game.after(&["take coins", "drop 2 coins"]);
    game.does("look", "Hall\nYou can see 2 coins here.");
    game.after(&["drop all"]);
    game.does("look", "Hall\nYou can see 9 coins here.");
}

#[test]
fn no_holder_has_more_than_the_most() {
    let mut game = play(
        "
        rooms.hall = {}
        items.coin = { counts = { hall = 3, player = 2 }, max = 3 }
        ",
    );
    game.does("take coins", "You take 1 coin, and can carry no more.");
    game.refuses("take coin", "You can't carry any more coins.");
    game.refuses("drop 2 coins", "There is no room for that many coins.");
}

#[test]
fn scripts_give_move_remove_and_set_counts() {
    let mut game = play(
        r#"
        rooms.hall = {}
        items = { coin = { counts = {}, max = 10 }, pot = { in = "hall", container = true } }
        messages.piles = "{count(coin)} {count(coin, pot)}"
        rules = [{ on = "wait", do = '''
        say @piles; give 99 coin; say @piles
        move 4 coin from player to pot; remove coin; say @piles
        move 9 coin from pot to player; say @piles
        count(coin, pot) = 2; count(coin) -= 20; say "{@piles} {has(coin)} {coin in pot}"
        ''' }]
        "#,
    );
    game.does("wait", "0 0\n10 0\n5 4\n9 0\n0 2 false true");
}

#[test]
fn a_rule_sees_the_amount() {
    let mut game = play(
        r#"
        rooms.hall = {}
        items.goose = { counts = { player = 3 }, plural = "geese" }
        rules = [{ on = "drop goose", report = "Down: {amount}, {the noun}." }]
        "#,
    );
    game.does("drop 2 geese", "Down: 2, the 2 geese.");
    game.does("drop goose", "Down: 1, the goose.");
}

#[test]
fn plurals_are_regular_unless_given() {
    let mut game = play(
        r#"
        rooms.hall = {}
        items = { berry.counts.player = 2, box.counts.player = 2, jug = { name = "jug of ale", counts.player = 2 } }
        "#,
    );
    game.does(
        "i",
        "You are carrying 2 berries, 2 boxes and 2 jugs of ale.",
    );
}
