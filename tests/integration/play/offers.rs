//! What a player can pick in place of typing, how it is echoed, and how a word is completed.

use advent::{Offer, OfferEffect};

use crate::common::{Play, play};

/// The offers for the thing called `name`, or with an empty name for no thing.
fn offers(play: &Play, name: &str) -> Vec<Offer> {
    play.game.view().offers(index_of(play, name))
}

fn index_of(play: &Play, name: &str) -> Option<usize> {
    let things = play.game.view().things();
    let index = things.iter().position(|thing| thing.name == name);
    assert_eq!(index.is_none(), name.is_empty(), "{name} in {things:?}");
    index
}

fn labels(offers: &[Offer]) -> Vec<&str> {
    offers.iter().map(|offer| offer.label.as_str()).collect()
}

#[track_caller]
fn labelled(offers: &[Offer], label: &str) -> Offer {
    let found = offers.iter().find(|offer| offer.label == label);
    found
        .unwrap_or_else(|| panic!("no {label} in {:?}", labels(offers)))
        .clone()
}

/// Plays an offer, and gives the reply.
#[track_caller]
fn click(play: &mut Play, offer: &Offer) -> String {
    let OfferEffect::Command(command) = &offer.effect else {
        panic!("{offer:?} plays nothing");
    };
    play.game.step(command).text()
}

const CRYPT: &str = r#"
    rooms.hall.exits.north = "hall"
    items.tomb = { name = "knight's tomb", in = "hall", openable = true, container = true }
    items.snack = { name = "smørrebrød", in = "player" }
    items.sign = { name = "Straße", in = "hall" }
    items.key = { name = "古い鍵", in = "hall" }
    verbs.toru = { patterns = ["取る {thing}", "Grüße/grüß {thing}"] }
    verbs.plugh.patterns = ["plover"]
    [npcs.dunnock]
    name = "Mrs Dunnock"
    in = "hall"
    topics = [
      { words = ["cafe"], label = "the Café", say = "Shut." },
      { words = ["bees"], label = "Do they sting?", say = "Yes." },
    ]
"#;

#[test]
fn a_click_is_echoed_in_the_games_own_words() {
    let mut play = play(CRYPT);
    let open = labelled(&offers(&play, "knight's tomb"), "open");
    assert_eq!(open.echo, "open knight's tomb");
    assert_eq!(
        open.effect,
        OfferEffect::Command("open knights tomb".into())
    );
    assert_eq!(play.game.view().exits()[0].echo, "go north");

    let give = labelled(&offers(&play, "smørrebrød"), "give to …");
    let OfferEffect::Continue { pattern, .. } = give.effect else {
        panic!("{give:?}");
    };
    let snack = index_of(&play, "smørrebrød");
    let takers = play.game.view().continuations(snack, pattern);
    assert_eq!(takers[0].echo, "give smørrebrød to Mrs Dunnock");

    play.game.step("talk to dunnock");
    let choice = labelled(&play.game.view().choices(), "Do they sting?");
    assert_eq!(choice.echo, "Do they sting?");
    assert!(click(&mut play, &choice).starts_with("Yes."));
    let topic = labelled(&offers(&play, "Mrs Dunnock"), "“the Café”");
    assert_eq!(topic.echo, "ask Mrs Dunnock about the Café");
}

#[test]
fn a_translated_verb_is_shown_as_its_author_spelt_it() {
    let mut play = play(
        r#"words.north = ["Norden"]
        rooms.hall = {}
        items.door = { name = "Tür", in = "hall", openable = true }
        verbs.open.patterns = ['öffne {thing}']
        verbs.wait.patterns = ["zögere"]
        verbs.say.patterns = ["äußere {text}"]
        rules = [{ on = "say", do = 'say "Gut."' }]"#,
    );
    let open = labelled(&offers(&play, "Tür"), "öffne");
    assert_eq!(open.echo, "öffne Tür");
    assert!(click(&mut play, &open).starts_with("You open"));
    assert_eq!(labelled(&offers(&play, ""), "zögere").echo, "zögere");
    let draft = labelled(&offers(&play, ""), "äußere …").effect;
    assert_eq!(draft, OfferEffect::Draft("äußere ".into()));
    assert_eq!(play.game.view().complete("zo").words, ["zögere"]);
}

#[test]
fn a_word_is_completed_as_the_parser_folds_it_and_the_game_spells_it() {
    let play = play(CRYPT);
    for (line, before, words) in [
        ("eat smø", "eat ", &["smørrebrød"][..]),
        ("eat SMORR", "eat ", &["smørrebrød"]),
        ("x Straß", "x ", &["Straße"]),
        ("x strass", "x ", &["Straße"]),
        ("open knight’", "open ", &["knight's"]),
        ("gruss", "", &["grüß", "Grüße"]),
        ("look. invent", "look. ", &["inventory"]),
        ("look then invent", "look then ", &["inventory"]),
        ("x invent", "x ", &[]),
        ("x 古", "x ", &["古い鍵"]),
        ("x 鍵", "x ", &["古い鍵"]),
        ("取る古", "取る ", &["古い鍵"]),
        ("plov", "", &[]),
        ("x ", "x ", &[]),
    ] {
        let found = play.game.view().complete(line);
        assert_eq!(found.before, before, "{line}");
        assert_eq!(found.words, words, "{line}");
    }
    let nouns = play.game.view().completions().nouns;
    assert!(nouns.contains(&"smorrebrod".to_string()));
}

#[test]
fn what_a_world_always_refuses_is_not_offered() {
    let world = |rules: &str| {
        play(&format!(
            r#"rooms.hall.exits.north = "hall"
            vars.tied = true
            items = {{ lamp.in = "hall", rope.in = "hall" }}
            rules = [{rules}]"#
        ))
    };
    let has_buttons = |play: &Play| {
        let things = play.game.view().things();
        things
            .iter()
            .map(|thing| thing.has_offers)
            .collect::<Vec<_>>()
    };
    let only_going = r#"{ on = "*", when = "verb != go", refuse = "No." }"#;
    let barred = world(only_going);
    assert_eq!(has_buttons(&barred), [false, false]);
    assert!(offers(&barred, "lamp").is_empty());
    assert!(!labels(&offers(&barred, "")).contains(&"wait"));
    assert_eq!(barred.game.view().exits().len(), 1);

    // The verb that gets through is offered on everything, so the lamp stays a secret.
    let puzzle = world(&format!(
        r#"{{ on = "rub lamp", do = "win" }}, {only_going}"#
    ));
    assert_eq!(has_buttons(&puzzle), [true, true]);
    assert_eq!(labels(&offers(&puzzle, "rope")), ["rub"]);

    for condition in ["tied", "noun != lamp"] {
        let play = world(&format!(
            r#"{{ on = "*", when = "{condition}", refuse = "No." }}"#
        ));
        assert!(labels(&offers(&play, "rope")).contains(&"take"));
    }
}

#[test]
fn the_parsers_questions_are_answered_by_a_click() {
    let mut play = play(
        r#"rooms.hall.exits.north = "hall"
        items.two = { name = "locker 2", in = "hall", description = "Two." }
        items.one = { name = "locker 1", in = "hall", description = "One." }
        items.pin = { in = "player" }
        items.coin = { in = "player" }
        items.brick = { in = "hall", scenery = true }
        npcs = { cook.in = "hall", maid.in = "hall" }"#,
    );
    for (index, reply) in ["Two.", "One."].into_iter().enumerate() {
        let question = play.game.step("x locker").text();
        let choices = play.game.view().choices();
        assert!(question.contains(&labels(&choices).join(" or ")));
        assert_eq!(click(&mut play, &choices[index]), reply);
        assert!(play.game.view().choices().is_empty());
    }

    play.game.step("give pin");
    let choices = play.game.view().choices();
    assert_eq!(labels(&choices), ["cook", "maid"]);
    assert_eq!(
        click(&mut play, &choices[1]),
        "The maid does not want the pin."
    );

    play.game.step("examine");
    let choices = play.game.view().choices();
    assert!(labels(&choices).contains(&"pin") && !labels(&choices).contains(&"brick"));
    play.game.step("go");
    assert_eq!(labels(&play.game.view().choices()), ["north"]);

    assert!(play.game.step("drpo coin").text().ends_with('?'));
    let yes = labelled(&play.game.view().choices(), "yes");
    assert_eq!(click(&mut play, &yes), "Dropped.");
}

#[test]
fn help_is_in_the_first_row_and_other_commands_about_the_game_follow() {
    let mut play = play(CRYPT);
    let all = offers(&play, "");
    let help = labelled(&all, "help");
    assert!(help.is_likely);
    assert!(click(&mut play, &help).starts_with("Type short commands"));
    for label in ["about", "again", "go back"] {
        assert!(!labelled(&all, label).is_likely);
    }
    for label in ["undo", "restart", "quit", "score"] {
        assert!(!labels(&all).contains(&label), "{label}");
    }
}

#[test]
fn scenery_becomes_known_from_prose_that_has_no_spaces() {
    for (prose, name, is_known) in [
        ("壁に古い時計がある。", "時計", true),
        ("墙上挂着一幅画。", "画", true),
        ("มีนาฬิกาอยู่บนผนัง", "นาฬิกา", true),
        ("벽에 시계가 있다.", "시계", true),
        ("机にPCがある。", "PC", true),
        ("机にPCBがある。", "PC", false),
        ("大きな石像がある。", "石", false),
        ("かぎがある。", "かき", false),
        ("A café with a clockwork cat.", "clock", false),
    ] {
        let play = play(&format!(
            r#"rooms.hall.description = "{prose}"
            items.statue = {{ name = "石像", in = "hall", scenery = true }}
            items.secret = {{ name = "{name}", in = "hall", scenery = true }}"#
        ));
        let things = play.game.view().things();
        let is_shown = things.iter().any(|thing| thing.name == name);
        assert_eq!(is_shown, is_known, "{prose}");
    }
}

#[test]
fn the_longer_menus_have_only_what_may_be_needed() {
    let play = play(
        r#"rooms.hall = { description = "A wall, and some moss.", details.moss = "Green." }
        items = { tuba.in = "hall", lamp.in = "hall", wall = { in = "hall", scenery = true } }
        rules = [
          { on = ["blow tuba", "play tuba"], say = "Parp." },
          { on = ["push lamp", "pull lamp"], do = 'if verb == pull { win }' },
          { on = "kick lamp", refuse = "No." },
          { on = "wave lamp", say = "It flickers." },
          { on = "pray", do = "win" },
        ]"#,
    );
    let (tuba, lamp) = (offers(&play, "tuba"), offers(&play, "lamp"));
    assert_eq!(labels(&tuba), labels(&lamp));
    for (label, is_offered) in [
        ("blow", true),
        ("pull", true),
        ("wave", true),
        ("play", false),
        ("kick", false),
    ] {
        assert_eq!(labels(&tuba).contains(&label), is_offered, "{label}");
    }
    assert!(!labels(&offers(&play, "wall")).contains(&"wave"));
    assert_eq!(labels(&offers(&play, "moss")), ["examine"]);

    let alone = offers(&play, "");
    let alone = labels(&alone);
    assert!(alone.contains(&"pray") && alone.len() < 25, "{alone:?}");
}
