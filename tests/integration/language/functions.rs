//! Functions, scripts with parameters, named values and `if try`.

use advent::Outcome;

use crate::common::play;

#[test]
fn functions_call_one_another_in_any_order() {
    play(
        r#"
        rooms.hall = {}
        items.rock = { in = "hall", props.weight = 12 }
        [functions]
        tired.value = "burden(player) > limit()"
        burden = { takes = ["x: thing"], value = "sum(t in all_in(x), t.weight)" }
        limit.value = "10"
        [[rules]]
        on = "jump"
        when = "tired()"
        refuse = "Not with {burden(player)} pounds."
    "#,
    )
    .after(&["take rock"])
    .refuses("jump", "Not with 12 pounds.");
}

#[test]
fn a_worlds_function_wins_over_a_built_in_one_but_not_in_the_library() {
    play(
        r#"
        rooms.hall = {}
        items.cup.in = "player"
        functions.has = { takes = "x: thing", value = "false" }
        functions.first = { takes = "yes: boolean", value = '"<{yes}>"' }
        rules = [{ on = "wait", say = "{has(cup)} {first(cup in player)}" }]
    "#,
    )
    .does("wait", "false <true>")
    .does("drop cup", "Dropped.");
}

#[test]
fn a_script_takes_parameters_of_its_own() {
    play(r#"
        rooms.hall = {}
        npcs.ghost.in = "hall"
        scripts.greet = { takes = ["who: thing", "times: number"], do = 'times += 1; say "{The who} bows {times} times."' }
        rules = [{ on = "wait", do = "let times = 1; run greet(ghost, times); say times" }]
    "#)
    .does("wait", "The ghost bows 2 times.\n1");
}

#[test]
fn a_var_with_one_of_holds_those_texts() {
    play(r#"
        rooms.hall = {}
        vars.mood = { start = "calm", one_of = ["calm", "wary", "angry"] }
        rules = [{ on = "wait", do = 'mood = "{if mood is ["calm"]}wary{else}angry{end}"; say mood' }]
    "#)
    .does("wait", "wary")
    .does("wait", "angry");
}

const TOMB: &str = r#"
    rooms.hall = {}
    vars.knocks = 0
    items.tomb = { in = "hall", container = true, openable = true }
    [[rules]]
    on = "open tomb"
    when = "turns < 2"
    do = 'knocks += 10; say "Creak."; refuse "Stuck."'
    [[rules]]
    on = "pray"
    do = 'knocks += 1; if try open tomb { say "Amen {knocks}." } else { say "Nothing stirs {knocks}." }'
    [[rules]]
    on = "jump"
    do = 'if turns > 5 { say "Late." } else if not try close tomb { say "Shut already." }'
    [[rules]]
    on = "sing"
    do = 'if try kiss tomb { say "Done." } else { say "Caught." }'
    [[rules]]
    on = "kiss"
    do = 'say 1 / (knocks - knocks)'
"#;

#[test]
fn if_try_rolls_back_only_the_action_and_says_nothing_of_it() {
    play(TOMB)
        .does("pray", "Nothing stirs 1.")
        .does("jump", "Shut already.")
        .does("pray", "You open the tomb.\nAmen 2.")
        .does("jump", "You close the tomb.");
}

#[test]
fn if_try_does_not_catch_a_fault() {
    assert_eq!(play(TOMB).game.step("sing").outcome(), Outcome::Fault);
}

#[test]
fn the_library_has_numbers_in_words_and_pronouns() {
    play(r#"
        rooms.hall = {}
        npcs.cook = { pronoun = "her" }
        items = { boots.pronoun = "them", cup = {} }
        [[rules]]
        on = "wait"
        do = 'for n in [0, 13, 40, 99, 100, 101, 2005, -21340, 1000000] { say @in_words(n) }'
        [[rules]]
        on = "jump"
        do = 'for x in [player, cook, boots, cup] { say "{capitalised(@they_are(x))} {@them(x)} {@their(x)} {@themselves(x)}; {@they_have(x)}" }'
    "#)
    .does("wait", "zero\nthirteen\nforty\nninety-nine\none hundred\none hundred and one\ntwo thousand and five\n\
        minus twenty-one thousand three hundred and forty\n1000000")
    .does("jump", "You are you your yourself; you have\nShe is her her herself; she has\n\
        They are them their themselves; they have\nIt is it its itself; it has");
}
