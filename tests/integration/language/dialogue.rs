//! Questions that follow one another, stay, last, or are made for each member of a set.

use advent::Outcome;

use crate::common::{Play, play};

/// A room in which `jump` asks the question `main`.
fn talk(more: &str) -> Play {
    play(&format!(
        r#"
        rooms.hall.exits.north = "study"
        rooms.study.exits.south = "hall"
        items = {{ pen.in = "player", cup.in = "player" }}
        {more}
        [[rules]]
        on = "jump"
        do = "ask main"
        "#
    ))
}

const TREE: &str = r#"
    [questions.main]
    say = "Well?"
    stays = true
    choices = [
      { label = "Money", once = true, say = "Ah.", then = { say = "Whose?", choices = [
        { label = "His", say = "Gone." },
        { label = "Forget it all", leaves = true },
      ] } },
      { label = "People", then = "people" },
      { label = "Leave", leaves = true, say = "Good day." },
    ]
    [questions.people]
    say = "Who?"
    stays = true
    choices = [
      { label = "Cook", once = true, say = "Drunk." },
      { label = "Start again", once = true, then = "main" },
      { label = "Nobody", once = true, leaves = true },
    ]
"#;

#[test]
fn a_question_that_stays_is_put_again_after_whatever_then_led_to() {
    talk(TREE)
        .asks("jump", "Well?\n1. Money\n2. People\n3. Leave")
        .asks("money", "Ah.\nWhose?\n1. His\n2. Forget it all")
        .asks("1", "Gone.\nWell?\n1. People\n2. Leave")
        .does("2", "Good day.");
}

#[test]
fn leaves_goes_up_one_level_and_no_question_is_stacked_twice() {
    talk(TREE)
        .asks("jump", "Well?\n1. Money\n2. People\n3. Leave")
        .asks("2", "Who?\n1. Cook\n2. Start again\n3. Nobody")
        .asks("nobody", "Well?\n1. Money\n2. People\n3. Leave")
        .asks("2", "Who?\n1. Cook\n2. Start again")
        .asks("2", "Well?\n1. Money\n2. People\n3. Leave")
        .asks("2", "Who?\n1. Cook")
        .asks("1", "Drunk.\nWell?\n1. Money\n2. People\n3. Leave")
        .asks("1", "Ah.\nWhose?\n1. His\n2. Forget it all")
        .does("2", "");
}

#[test]
fn ask_replaces_the_open_questions() {
    let questions = r#"
        questions.main = { stays = true, choices = [{ label = "Go on", do = "ask other" }] }
        questions.other = { say = "Other?", choices = [{ label = "Done", say = "Over." }] }
    "#;
    talk(questions)
        .asks("jump", "1. Go on")
        .asks("1", "Other?\n1. Done")
        .does("1", "Over.");
}

#[test]
fn a_topic_can_lead_to_a_question() {
    let npc = r#"
        npcs.cook = { in = "hall", topics = [{ words = "soup", say = "Hot.", then = { say = "Some?", choices = [{ words = "yes", say = "{The self} ladles." }] } }] }
        questions.main.choices = [{ label = "Unused" }]
    "#;
    talk(npc)
        .asks("ask cook about soup", "Hot.\nSome?")
        .does("y", "The cook ladles.");
}

#[test]
fn each_makes_a_choice_for_every_member_and_once_counts_for_each() {
    let question = r#"
        [questions.main]
        stays = true
        choices = [
          { each = "x in contents(player)", label = "Show {the x}", once = true, say = "Just {a x}." },
          { each = "n in 1 to 2", label = "Offer {n} pounds", once = true, say = "{n}? No." },
        ]
    "#;
    let mut game = talk(question);
    game.asks(
        "jump",
        "1. Show the pen\n2. Show the cup\n3. Offer 1 pounds\n4. Offer 2 pounds",
    )
    .asks(
        "cup",
        "Just a cup.\n1. Show the pen\n2. Offer 1 pounds\n3. Offer 2 pounds",
    )
    .asks("3", "2? No.\n1. Show the pen\n2. Offer 1 pounds");
    let mut restored = talk(question);
    restored.game.restore(&game.game.save()).unwrap();
    restored
        .asks("1", "Just a pen.\n1. Offer 1 pounds")
        .does("1", "1? No.");
}

#[test]
fn a_free_question_takes_no_turn() {
    let mut game = talk(
        "questions.main = { free = true, choices = [{ label = 'Yes', say = 'Good.' }] }\nevents = [{ say = 'Tick.' }]",
    );
    game.asks("jump", "Tick.\n1. Yes").does("1", "Good.");
    assert_eq!(game.game.view().turns(), 1);
}

#[test]
fn a_question_with_while_stays_open_across_other_commands() {
    talk("questions.main = { say = 'Tea?', while = 'here == hall', choices = [{ label = 'Please', say = 'Poured.' }] }")
        .asks("jump", "Tea?\n1. Please")
        .asks("drop pen. drop cup", "Dropped.\nDropped.\nTea?\n1. Please")
        .does("1", "Poured.")
        .asks("jump", "Tea?\n1. Please")
        .does("go north", "Study")
        .misreads("1", "There is no list to choose from.");
}

#[test]
fn a_question_and_its_choices_come_last() {
    let more = "questions.main = { say = 'Well?', choices = [{ label = 'Yes', say = 'Good.' }] }\nevents = [{ say = 'Tick.', points = 1 }]";
    talk(more)
        .asks(
            "jump",
            "Tick.\n[Your score has gone up by 1.]\nWell?\n1. Yes",
        )
        .asks("exits", "Exits: north.\nWell?\n1. Yes");
}

#[test]
fn a_command_that_is_refused_or_not_understood_leaves_the_question_open() {
    let mut game =
        talk("questions.main = { say = 'Sure?', choices = [{ words = 'yes', say = 'Good.' }] }");
    game.asks("jump", "Sure?");
    for (line, outcome) in [
        ("eat pen", Outcome::Refused),
        ("go back", Outcome::Refused),
        ("go to hall", Outcome::Refused),
        ("yse", Outcome::NotUnderstood),
    ] {
        assert_eq!(game.game.step(line).outcome(), outcome);
    }
    game.does("yes", "Good.")
        .asks("jump", "Sure?")
        .does("never mind", "You let the question go.")
        .refuses("yes", "Nobody has asked you anything.");
    game.asks("jump", "Sure?")
        .after(&["z"])
        .refuses("yes", "Nobody has asked you anything.");
}

#[test]
fn a_question_that_speaks_of_the_command_is_not_repeated_without_it() {
    let more = "questions.main = { say = 'Lick {the noun}?', choices = [{ label = 'Yes' }] }\n[[rules]]\non = 'taste'\ndo = 'ask main'";
    talk(more)
        .asks("lick pen", "Lick the pen?\n1. Yes")
        .asks("exits", "Exits: north.\n1. Yes");
}

#[test]
fn time_and_notes_leave_a_question_open() {
    for insist in [true, false] {
        talk(&format!(
            r#"
            clock.start = "9:00"
            subjects.debt = {{ known = true, note = "He owes." }}
            questions.main = {{ say = "Well?", insist = {insist}, choices = [{{ label = "Pay", say = "Paid." }}] }}
            "#
        ))
        .asks("jump", "Well?\n1. Pay")
        .asks("time", "It is 9:01 am.\nWell?\n1. Pay")
        .asks("notes", "So far you know this:\n- He owes.\nWell?\n1. Pay")
        .does("1", "Paid.");
    }
}

#[test]
fn never_mind_drops_the_parsers_question_and_a_list_of_topics() {
    let more = r#"
        questions.main.choices = [{ label = "Pay" }]
        npcs.red_cat = { in = "hall", topics = [{ words = "fish", say = "Yes." }] }
        npcs.blue_cat.in = "hall"
    "#;
    let cancelled = "You let the question go.";
    talk(more)
        .asks(
            "examine cat",
            "Which do you mean: the red cat (1) or the blue cat (2)?",
        )
        .does("never mind", cancelled)
        .asks("examine", "What do you want to examine?")
        .does("never mind", cancelled)
        .after(&["talk to red cat"])
        .does("never mind", cancelled);
}
