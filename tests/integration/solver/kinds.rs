//! Verdicts that hang on copies, parts, details, functions or `if try`.

use serde_json::json;

use super::verdicts::{assert_proved, assert_undecided, nest, rule, solve};

#[test]
fn two_copies_are_relied_on_only_in_the_order_that_the_parser_takes_them() {
    for slot in ["{thing}", "{seen}"] {
        let world = |nouns: &str| {
            format!(
                "[items]\nrope = {{ in = 'hall', fixed = true, copies = 2 }}\n\
                 [verbs]\nsplice.patterns = ['splice {slot} with {slot}']\n{}",
                rule(&format!("splice {nouns}"), "true", "win")
            )
        };
        assert_proved(&world("rope_1 rope_2"), &["splice rope with rope"]);
        assert_undecided(&world("rope_2 rope_1"), "the action `splice");
    }
}

#[test]
fn a_copy_that_gives_way_to_another_is_not_called_a_dead_end() {
    let world = "[items]\nbell = { in = 'hall', fixed = true, copies = 2 }\n".to_string()
        + &rule("push bell_1", "true", "refuse \"Stuck.\"")
        + &rule("push bell_2", "true", "win");
    assert_undecided(&world, "the action `push");
}

#[test]
fn reading_a_detail_takes_time_though_examining_is_free() {
    let world = "details.sign = 'Keep out.'\n[verbs]\nexamine.free = true\n\
                 [[events]]\nwhen = 'verb == examine'\ndo = 'win'\n";
    assert_proved(world, &["read sign"]);
}

#[test]
fn reading_a_detail_reaches_the_rules_about_examining() {
    let world = "details.sign = 'Keep out.'\n[vars]\nseen = false\n[verbs]\nexamine.free = true\n\
                 [[events]]\nwhen = 'seen'\ndo = 'win'\n[[events]]\ndo = 'lose'\n";
    let rules = rule("examine", "noun.name == \"sign\"", "seen = true");
    assert_eq!(
        solve(&format!("{world}{rules}"))["walkthrough"],
        json!(["read sign"])
    );
}

#[test]
fn an_order_brings_its_direction_to_functions_and_scripts() {
    let things = "[items]\ncrate.in = 'hall'\n[npcs]\nrobot.in = 'hall'\n\
                  [functions]\nnorthward.value = 'direction == north'\n\
                  [scripts]\nshove = 'if direction == north { win }'\n";
    for script in ["if northward() { win }", "run shove"] {
        let report = solve(&format!(
            "{things}{}",
            rule("order robot", "second == crate", script)
        ));
        assert_eq!(report["winnable"], true, "{report}");
        assert!(report["walkthrough"].is_array(), "{report}");
    }
}

#[test]
fn parts_count_towards_the_limit_on_nesting() {
    let world = |links: usize| {
        let mut items = nest("box", 10) + "[items.link0]\n";
        for link in 1..links {
            items += &format!("[items.link{link}]\npart_of = 'link{}'\n", link - 1);
        }
        items + &rule("pray", "true", "move link0 to box9; win")
    };
    assert_proved(&world(5), &["pray"]);
    let report = solve(&world(60));
    assert_eq!(report["winnable"], false, "{report}");
    assert_eq!(report["faults"][0]["path"], json!(["pray"]), "{report}");
}

#[test]
fn the_luck_of_a_refused_try_is_not_drawn_again() {
    let rules = rule("jump", "true", "if chance(50) { refuse \"You slip.\" }")
        + &rule(
            "pray",
            "true",
            "if not try jump { if not chance(50) { win } }",
        );
    assert_proved(&rules, &["pray"]);
}

#[test]
fn a_pile_in_a_thing_that_is_no_container_is_found_just_where_play_finds_it() {
    for boxes in [2, 9] {
        let world = format!(
            "[items]\ncoat.in = 'player'\ncoin.counts = {{}}\nbox = {{ container = true, fixed = true, copies = {boxes} }}\n{}",
            rule(
                "pray",
                "true",
                "move coin to coat; if has(coin) { win } else { lose }"
            )
        );
        let mut play = crate::common::play(&format!("[rooms.hall]\n{world}"));
        play.game.step("pray");
        let is_won = play.game.ending() == Some(advent::Ending::Win);
        assert_eq!(solve(&world)["winnable"], is_won, "with {boxes} boxes");
    }
}
