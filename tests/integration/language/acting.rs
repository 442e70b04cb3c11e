//! NPCs who act through the library's rules.

use advent::Outcome;

use crate::common::{Play, play};

const HOUSE: &str = r#"
    rooms.hall.exits.north = "study"
    rooms.study.exits.south = "hall"
    npcs.tibbs = { name = "Tibbs", in = "hall", pronoun = "him" }
    npcs.maid.in = "study"
    items.cup.in = "hall"
    items.pen.in = "study"
"#;

/// The house, in which `jump` runs `script`.
fn house(script: &str, more: &str) -> Play {
    play(&format!(
        "{HOUSE}{more}\n[[rules]]\non = 'jump'\ndo = \'\'\'{script}\'\'\'"
    ))
}

#[test]
fn what_the_player_sees_is_told_in_the_npcs_own_words() {
    let things = r#"
        items.chest = { in = "hall", container = true, locked = true, key = "key" }
        items.key.in = "tibbs"
        items.hat = { in = "hall", wearable = true }
        items.lamp = { in = "hall", switchable = true }
        items.bun = { in = "hall", edible = true }
    "#;
    let script = "try tibbs, unlock chest; try tibbs, open chest; try tibbs, put_in cup chest
        try tibbs, wear hat; try tibbs, switch lamp; try tibbs, eat bun; try tibbs, drop hat";
    house(script, things).does(
        "jump",
        "Tibbs unlocks the chest.\nTibbs opens the chest.\nTibbs takes the cup.\nTibbs puts the cup in the chest.\n\
         Tibbs takes the hat.\nTibbs puts on the hat.\nTibbs switches the lamp on.\nTibbs takes the bun.\nTibbs eats the bun.\n\
         Tibbs takes off the hat.\nTibbs puts down the hat.",
    );
}

#[test]
fn what_is_done_out_of_sight_is_not_told() {
    let mut game = house("try maid, take pen; say 'Done.'", "");
    game.does("jump", "Done.");
    assert_eq!(game.place_of("pen").unwrap(), "maid");
}

#[test]
fn words_are_told_if_the_actor_is_seen_before_or_after() {
    let rule = r#"
        [[rules]]
        on = "go"
        by = "maid"
        do = 'say "{in order}Creak.{or}Thump.{end}"; try go direction'
    "#;
    house("try maid, go south; try maid, go north", rule).does(
        "jump",
        "Creak.\nThe maid arrives from the north.\nThump.\nThe maid goes north.",
    );
}

#[test]
fn an_unseen_action_draws_the_same_luck_as_a_seen_one() {
    let more = r#"
        vars.roll = 0
        [[rules]]
        on = "sing"
        by = "maid"
        do = 'roll = random(1, 1000000); if noun == nowhere and typed == "in" { try go south }'
    "#;
    let roll = |script| house(script, more).after(&["jump"]).saved()["vars"]["roll"].clone();
    assert_eq!(roll("try maid, sing 'in'"), roll("try maid, sing 'out'"));
}

#[test]
fn a_refused_action_rolls_back_alone_and_in_silence() {
    let mut game = house("try tibbs, eat cup; try tibbs, take pen; say 'On.'", "");
    game.does("jump", "On.");
    assert_eq!(game.place_of("cup"), None);
}

#[test]
fn if_try_tells_whether_the_npc_succeeded() {
    let script =
        "if not try tibbs, take pen { say 'No pen.' }; if try tibbs, take cup { say 'A cup.' }";
    house(script, "").does("jump", "No pen.\nTibbs takes the cup.\nA cup.");
}

#[test]
fn a_fault_in_an_npcs_action_rolls_back_the_turn() {
    let rule = "vars.zero = 0\n[[rules]]\non = 'take'\nby = 'maid'\nafter = 'zero = 1 / zero'";
    let mut game = house("give cup; try maid, take pen", rule);
    assert_eq!(game.game.step("jump").outcome(), Outcome::Fault);
    assert_eq!([game.place_of("cup"), game.place_of("pen")], [None, None]);
}

#[test]
fn by_says_whom_a_rule_is_about() {
    let rules = r#"
        kinds.servant = {}
        npcs.cook = { kind = "servant", in = "hall" }
        rules = [
          { on = "sing", say = "You sing." },
          { on = "sing", by = "servant", say = "{The actor} hums." },
          { on = "sing", by = ["tibbs", "maid"], say = "{The actor} booms." },
          { on = "dance", by = "*", say = "Actor: {actor}." },
          { on = "jump", do = "try sing; try cook, sing; try tibbs, sing; try dance; try tibbs, dance" },
        ]
    "#;
    play(&format!("{HOUSE}{rules}")).does(
        "jump",
        "You sing.\nThe cook hums.\nTibbs booms.\nActor: yourself.\nActor: Tibbs.",
    );
}

#[test]
fn here_has_and_sees_stay_the_players() {
    let rule = r#"
        vars.facts = ""
        [[rules]]
        on = "take"
        by = "maid"
        after = 'facts = "{here} {has(pen)} {has(pen, actor)} {sees(pen)} {sees(pen, actor)} {sees(cup, actor)}"'
    "#;
    house("try maid, take pen; say facts", rule).does("jump", "hall false true false true false");
}

#[test]
fn a_report_rewords_what_an_npc_does() {
    let rules = "[[rules]]\non = 'take'\nby = 'tibbs'\nreport = 'He palms it.'\n[[rules]]\non = 'go'\nby = 'tibbs'\nreport = 'He glides off.'";
    house("try tibbs, take cup; try tibbs, go north", rules)
        .does("jump", "He palms it.\nHe glides off.");
}

#[test]
fn an_npc_gives_to_the_player_and_to_others() {
    house("try tibbs, give cup player", "")
        .does("jump", "Tibbs takes the cup.\nTibbs gives you the cup.")
        .does("i", "You are carrying a cup.");
    let mut game = house("move maid to hall; try tibbs, give cup maid", "");
    game.does(
        "jump",
        "Tibbs takes the cup.\nTibbs gives the cup to the maid.",
    );
    assert_eq!(game.place_of("cup").unwrap(), "maid");
}

#[test]
fn an_npcs_going_is_no_arrival() {
    let mut game = play(
        r#"
        rooms.hall = { exits.north = { to = "study", say = "You duck." }, on_leave = 'say "Left."' }
        rooms.study = { dark = true, on_enter = 'say "Entered."' }
        doors.door.between = ["hall", "study"]
        npcs.tibbs = { name = "Tibbs", in = "hall" }
        items.pen.in = "study"
        rules = [{ on = "jump", do = "try tibbs, go north; try tibbs, take pen; say visited(study)" }]
        "#,
    );
    game.does("jump", "Tibbs opens the door.\nTibbs goes north.\nfalse")
        .refuses("go back", "You know no way back.");
    assert_eq!(game.place_of("pen").unwrap(), "tibbs");
}

#[test]
fn an_exits_condition_knows_the_actor_and_aligned_exits_are_shut() {
    play(
        r#"
        rooms.hall = { alignment = "maze", exits.up = { to = "loft", when = "actor == cat" } }
        rooms.loft = {}
        alignments.maze = [{ north = "loft" }]
        npcs = { cat.in = "hall", dog.in = "hall" }
        rules = [{ on = "jump", do = "try dog, go north; try dog, go up; try cat, go up" }]
        "#,
    )
    .does("jump", "The cat goes up.");
}

#[test]
fn limits_points_and_healing_go_to_whom_they_should() {
    let mut game = play(
        r#"
        player = { health = 1, max_health = 5 }
        rooms.hall = {}
        npcs.troll = { in = "hall", health = 5 }
        items.pie = { in = "hall", heals = 2 }
        items.gem = { counts = { hall = 2, troll = 1 }, max = 2 }
        rules = [
          { on = "take pie", by = "*", points = 5 },
          { on = "eat pie", by = "troll", points = 1 },
          { on = "jump", do = """troll.health = 1; try troll, eat pie; try troll, take gem; try troll, take gem
             say '{troll.health} {health} {count(gem, troll)} {score}'""" },
        ]
        [messages]
        scored = ""
        [world]
        title = "Test"
        start = "hall"
        carry_limit = 0
        "#,
    );
    game.does(
        "jump",
        "The troll takes the pie.\nThe troll eats the pie.\nThe troll takes the gem.\n3 1 2 1",
    );
}

#[test]
fn an_npc_can_attack_the_player_and_cannot_enter_things() {
    play(
        r#"
        player.health = 5
        rooms.hall = {}
        npcs.troll = { in = "hall", damage = 2 }
        items.bed = { in = "hall", enterable = true }
        rules = [{ on = "jump", do = "try troll, enter bed; try troll, attack player; say '{health} {holder(troll)}'" }]
        "#,
    )
    .does("jump", "The troll hits you.\n3 hall");
}

#[test]
fn an_ending_is_told_even_if_it_is_brought_about_out_of_sight() {
    let rule = "[[rules]]\non = 'take'\nby = 'maid'\nafter = 'say \"Unseen.\"; lose \"A scream.\"'";
    let mut game = house("try maid, take pen", rule);
    assert!(
        game.after(&["jump"])
            .said
            .starts_with("A scream.\n\n*** You have lost")
    );
}

#[test]
fn an_npc_can_go_while_the_player_is_arriving() {
    play(
        r#"
        rooms.hall.exits.north = "study"
        rooms.study = { exits.south = "hall", on_enter = "try cat, go south" }
        npcs.cat.in = "study"
        "#,
    )
    .does("n", "Study\nA cat is here.\nThe cat goes south.");
}

#[test]
fn shows_held_puts_things_in_sight_but_not_in_reach() {
    let mut game = play(
        r#"
        rooms.hall = {}
        npcs.tibbs = { name = "Tibbs", in = "hall", shows_held = true }
        items.tray = { in = "tibbs", description = "Silver." }
        items.hat = { in = "tibbs", worn = true }
        rules = [{ on = "jump", do = "give hat; say hat.worn" }]
        "#,
    );
    game.does(
        "look",
        "Hall\nTibbs (with a tray and a hat (worn)) is here.",
    )
    .does("x tibbs", "Tibbs has a tray and a hat (worn).")
    .does("x tray", "Silver.")
    .refuses("take tray", "Tibbs has the tray.")
    .refuses("take all", "There is nothing here to do that with.")
    .does("jump", "false");
}

#[test]
fn each_action_of_a_step_is_told_only_if_it_is_seen() {
    let steps = r#"
        npcs.cat.in = "hall"
        npcs.cat.schedule = [{ do = "try go north; try take pen" }, { do = "try drop pen; try go south" }]
    "#;
    let mut game = house("", steps);
    game.does("wait", "Time passes.\nThe cat goes north.");
    assert_eq!(game.place_of("pen").as_deref(), Some("cat"));
    game.does("wait", "Time passes.\nThe cat arrives from the north.");
}

#[test]
fn each_action_of_a_rule_is_told_only_if_it_is_seen() {
    let rule = r#"
        [[rules]]
        on = "take cup"
        by = "tibbs"
        after = "try go north; try drop cup"
    "#;
    let mut game = house("try tibbs, take cup", rule);
    game.does("jump", "Tibbs takes the cup.\nTibbs goes north.");
    assert_eq!(game.place_of("cup").as_deref(), Some("study"));
}
