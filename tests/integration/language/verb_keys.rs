//! The keys `job`, `core` and `whole_pile`, on a world's own verbs.

use crate::common::{load, play};

#[test]
fn a_verb_with_the_job_of_taking_is_used_on_the_way_to_another_action() {
    let mut game = play(
        r#"
        rooms.hall = {}
        items.bell.in = "hall"
        verbs.snatch = { job = "taking", patterns = ["snatch {thing}"] }
        verbs.toll.patterns = ["toll {held}"]
        rules = [
          { on = "snatch", do = "move noun to player; score += 1" },
          { on = "toll", say = "Dong." },
        ]
        "#,
    );
    game.does(
        "toll bell",
        "(first taking the bell)\nDong.\n[Your score has gone up by 1.]",
    );
}

#[test]
fn a_verb_can_have_the_job_of_a_command_about_the_game() {
    let mut game = play(
        r#"
        rooms.hall = {}
        items.bell.in = "hall"
        verbs.regret = { job = "undo", patterns = ["regret"] }
        "#,
    );
    game.after(&["take bell"]);
    assert_eq!(game.game.view().inventory().count(), 1);
    game.game.step("regret");
    assert_eq!(game.game.view().inventory().count(), 0);
}

#[test]
fn an_unknown_job_is_an_error() {
    let world =
        "rooms.hall = {}\nverbs.snatch = { job = 'takeing', patterns = ['snatch {thing}'] }";
    let error = load(world).err().unwrap().to_string();
    assert!(
        error.contains("takeing") && error.contains("taking"),
        "{error}"
    );
}

#[test]
fn core_keeps_the_rules_of_the_library_beside_a_default() {
    let world = |keys: &str| {
        format!(
            "rooms.hall = {{}}
            items.lamp = {{ in = 'player', switchable = true }}
            verbs.switch = {{ default = 'You never learnt how.'{keys} }}"
        )
    };
    play(&world("")).refuses("switch lamp", "You never learnt how.");
    play(&world(", core = true")).does("switch lamp", "You switch the lamp on.");
}

#[test]
fn whole_pile_adds_an_offer_for_all_of_a_pile() {
    let labels = |keys: &str| -> Vec<String> {
        let play = play(&format!(
            "rooms.hall = {{}}
            items.coin.counts = {{ player = 3 }}
            verbs.donate = {{ patterns = ['donate {{thing}}'], fits = 'has(noun)', offered = 5{keys} }}
            rules = [{{ on = 'donate', do = 'remove noun' }}]"
        ));
        let offers = play.game.view().offers(Some(0));
        let labels = offers.into_iter().map(|offer| offer.label);
        labels.filter(|label| label.starts_with("donate")).collect()
    };
    assert_eq!(labels(""), ["donate"]);
    assert_eq!(labels(", whole_pile = true"), ["donate", "donate 3"]);
}
