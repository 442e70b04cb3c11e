//! A beginner's slips. Each is one error that names the cure, and where that is certain, carries it as an edit.

use serde_json::Value;

use crate::common::{advent_in, folder_with};

const HUT: &str = r#"[world]
title = "Hut"
start = "hut"

[vars]
lit = false

[rooms.hut]
exits.north = "yard"

[rooms.yard]
name = "Back Yard"
exits.south = "hut"

[items.box]
in = "hut"
openable = true

[items.oil]
name = "can of oil"
in = "hut"
"#;

fn errors(source: &str) -> Vec<Value> {
    let folder = folder_with(&[
        ("hut.toml", source.as_bytes()),
        ("parts/town.toml", b""),
        ("parts/shop.toml", b""),
    ]);
    let report = advent_in(folder.path(), &["check", "hut.toml", "--json"], b"").json_lines();
    let all = report[0]["diagnostics"].as_array().unwrap().iter();
    all.filter(|found| found["severity"] == "error")
        .cloned()
        .collect()
}

/// The one error in `source`, which must be on the first line that has `at`, and whose words must have `advice`.
#[track_caller]
fn only_error(source: &str, at: &str, advice: &str) -> Value {
    let errors = errors(source);
    assert_eq!(errors.len(), 1, "{at}: {errors:#?}");
    let error = &errors[0];
    let line = source
        .lines()
        .nth(error["line"].as_u64().unwrap() as usize - 1);
    assert!(line.unwrap().contains(at), "{at}: {error}");
    let words = format!(
        "{} {}",
        error["message"].as_str().unwrap(),
        error["hint"].as_str().unwrap_or("")
    );
    assert!(words.contains(advice), "{at}: {words}");
    error.clone()
}

/// `source` with the edit of its one error applied. The result must have no error.
#[track_caller]
fn cured(source: &str, at: &str, advice: &str) -> String {
    let fix = only_error(source, at, advice)["fix"].clone();
    assert!(fix.is_object(), "{at} has no edit");
    let offset = |line: &str, column: &str| {
        let number = |key: &str| fix[key].as_u64().unwrap() as usize - 1;
        let before: usize = source
            .split_inclusive('\n')
            .take(number(line))
            .map(str::len)
            .sum();
        before
            + source[before..]
                .chars()
                .take(number(column))
                .map(char::len_utf8)
                .sum::<usize>()
    };
    let mut cured = source.to_string();
    cured.replace_range(
        offset("line", "column")..offset("end_line", "end_column"),
        fix["text"].as_str().unwrap(),
    );
    assert_eq!(errors(&cured), Vec::<Value>::new(), "{cured}");
    cured
}

fn with_rule(keys: &str) -> String {
    format!("{HUT}\n[[rules]]\non = \"take oil\"\n{keys}\n")
}

#[test]
fn another_word_for_a_key_or_for_true() {
    let located = HUT.replace("in = \"hut\"\nopenable", "location = \"hut\"\nopenable");
    assert_eq!(cured(&located, "location", "`in`"), HUT);
    assert_eq!(cured(&HUT.replace("true", "yes"), "yes", "`true` or"), HUT);
}

#[test]
fn quotes_inside_the_same_quotes() {
    assert_eq!(
        cured(
            &with_rule(r#"do = "win "Oil, at last.""  "#),
            "win",
            "ends it early"
        )
        .trim_end(),
        with_rule(r#"do = '''win "Oil, at last."'''"#).trim_end()
    );
    let two_keys = with_rule(r#"say = "Oil.", when = "lit""#);
    assert!(only_error(&two_keys, "say", "")["fix"].is_null());
}

#[test]
fn a_header_without_its_table() {
    assert_eq!(
        cured(&HUT.replace("[rooms.hut]", "[hut]"), "[hut]", "[rooms.hut]"),
        HUT
    );
    assert_eq!(
        cured(&HUT.replace("[items.oil]", "[oil]"), "[oil]", "[items.oil]"),
        HUT
    );
    let vague = only_error(
        &format!("{HUT}[ghost]\nname = 'Ghost'"),
        "[ghost]",
        "`[npcs.ghost]`",
    );
    assert!(vague["fix"].is_null());
}

#[test]
fn a_rule_or_an_event_without_its_header() {
    let rule = "on = 'drop oil'\nsay = 'Clang.'\n";
    for above in [
        HUT.into(),
        format!("{HUT}[rooms.loft]\n"),
        with_rule("say = 'Got it.'"),
        format!("{HUT}[[events]]\nsay = 'Tick.'\n"),
    ] {
        assert_eq!(
            cured(&format!("{above}{rule}"), "drop oil", "[[rules]]"),
            format!("{above}[[rules]]\n{rule}")
        );
    }
    cured(
        &format!("{HUT}when = 'lit'\ndo = 'win'"),
        "when",
        "[[events]]",
    );
}

#[test]
fn a_table_pasted_twice() {
    let again = "\n[items.oil]\nname = \"can of oil\"\nin = \"hut\"\n";
    assert_eq!(
        cured(&format!("{HUT}{again}"), "[items.oil]", "delete the older"),
        HUT
    );
    let changed = only_error(
        &format!("{HUT}{}", again.replace("hut", "yard")),
        "[items.oil]",
        "delete the older",
    );
    assert!(changed["fix"].is_null());
}

#[test]
fn a_key_set_twice_that_was_meant_to_add_up() {
    let twice = with_rule("do = 'remove oil'\ndo = 'lit = true'");
    assert_eq!(
        cured(&twice, "lit = true", "one `do`"),
        with_rule("do = \"remove oil; lit = true\"")
    );
    cured(
        &with_rule("when = 'lit'\nwhen = 'box.open'\nsay = 'Yes.'"),
        "box.open",
        "`and`",
    );
}

#[test]
fn conditions_in_english_and_other_languages() {
    for (written, meant) in [
        ("has oil", "has(oil)"),
        ("not has the oil", "not has(oil)"),
        ("player has oil and box is open", "has(oil) and box.open"),
        ("player does not have oil", "not has(oil)"),
        ("oil in inventory", "has(oil)"),
        ("carrying(oil)", "has(oil)"),
        ("player.has(oil)", "has(oil)"),
        ("oil is in the hut", "oil in hut"),
        ("if lit", "lit"),
        ("lit = true", "lit == true"),
        ("lit equals true", "lit == true"),
        ("lit is false", "not lit"),
        ("score is greater than 3", "score > 3"),
        ("score <> 3", "score != 3"),
        ("lit && !box.open", "lit and not box.open"),
        ("has(oil and box)", "has(oil) and has(box)"),
        ("here == hut or yard", "here == hut or here == yard"),
        ("$lit", "lit"),
        ("visited yard", "visited(yard)"),
    ] {
        let rule = |when| with_rule(&format!("when = '{when}'\nsay = 'So.'"));
        assert_eq!(cured(&rule(written), written, ""), rule(meant));
    }
}

#[test]
fn scripts_in_english_and_other_languages() {
    for (written, meant) in [
        ("delete oil", "remove oil"),
        ("destroy(oil)", "remove oil"),
        ("remove oil and lit = true", "remove oil; lit = true"),
        (
            "remove oil then say \"Gone and done.\"",
            "remove oil; say \"Gone and done.\"",
        ),
        (
            "delete the oil and set lit to true",
            "remove oil; lit = true",
        ),
        ("put oil in yard", "move oil to yard"),
        ("move the oil to yard", "move oil to yard"),
        ("go to yard", "move player to yard"),
        ("player.location = yard", "move player to yard"),
        ("lit = yes", "lit = true"),
        ("lit := true", "lit = true"),
        ("add 5 to score", "score += 5"),
        ("now the box is open", "box.open = true"),
        ("score + 1", "score += 1"),
        ("move oil yard", "move oil to yard"),
        ("open box", "box.open = true"),
        ("var n = 1; score += n", "let n = 1; score += n"),
        (
            "if lit { win } elif has oil { lose }",
            "if lit { win } else if has(oil) { lose }",
        ),
        ("if lit = true then win", "if lit == true { win }"),
        ("remove oil // for good", "remove oil # for good"),
    ] {
        let rule = |script| with_rule(&format!("do = '{script}'"));
        assert_eq!(cured(&rule(written), written, ""), rule(meant));
    }
}

#[test]
fn a_translation_is_shown_and_is_no_edit_unless_it_passes() {
    only_error(
        &with_rule("do = 'remove oil and lit = true'"),
        "do",
        "write `remove oil; lit = true`",
    );
    assert!(
        only_error(&with_rule("do = 'delete oyl'"), "do", "write `remove oyl`")["fix"].is_null()
    );
    only_error(&with_rule("do = 'supprimer oil'"), "do", "`remove`");
    only_error(
        &with_rule("when = 'joueur porte oil'\nsay = 'So.'"),
        "when",
        "`has(lamp)`",
    );
}

#[test]
fn an_edit_keeps_the_quotes_of_a_script_right() {
    cured(
        &with_rule(r#"do = "delete oil; say \"Gone.\"; open box""#),
        "do",
        "remove oil",
    );
    cured(
        &with_rule("do = '''\nsay \"Für immer.\"\ndelete oil\n'''"),
        "delete",
        "write `remove oil`",
    );
}

#[test]
fn a_name_where_an_id_goes() {
    assert_eq!(
        cured(
            &HUT.replace("north = \"yard\"", "north = \"Back Yard\""),
            "north",
            "`yard`"
        ),
        HUT
    );
    cured(
        &HUT.replace("openable = true", "key = 'the can of oil'"),
        "key",
        "`oil`",
    );
}

#[test]
fn a_typo_has_an_edit() {
    assert_eq!(
        cured(
            &HUT.replace("openable", "openabel"),
            "openabel",
            "`openable`"
        ),
        HUT
    );
    assert_eq!(
        cured(
            &HUT.replace("north = \"yard\"", "north = \"yrad\""),
            "yrad",
            "`yard`"
        ),
        HUT
    );
}

#[test]
fn comments_of_other_languages() {
    for comment in [
        "// the end",
        "-- the end",
        "/* the end */",
        "fixed = true // heavy",
        "article = \"a\" // or some",
    ] {
        cured(&format!("{HUT}{comment}\n"), comment, "`#`");
    }
}

#[test]
fn text_that_is_no_world() {
    let played = "Hut\nYou can see a box here.\n\n> take oil\nTaken.\n[Your score has gone up by 1.]\n\n> n\n";
    only_error(&format!("{HUT}\n{played}"), "Hut", "transcript");
    only_error(played, "Hut", "transcript");
    only_error(
        "{\\rtf1\\ansi\n\\f0 [world]\\\ntitle = \"Hut\"}",
        "rtf1",
        "plain text",
    );
}

#[test]
fn a_backslash_in_a_path() {
    for file in ["town", "shop"] {
        let world = |slash| {
            HUT.replace(
                "[vars]",
                &format!("include = \"parts{slash}{file}.toml\"\n[vars]"),
            )
        };
        assert_eq!(cured(&world('\\'), "include", "`/`"), world('/'));
    }
}

#[test]
fn the_keys_that_are_listed_are_accepted() {
    let hint = only_error(&format!("{HUT}zzz = 1"), "zzz", "the keys here are")["hint"].to_string();
    assert!(
        hint.contains("container") && !hint.contains("between"),
        "{hint}"
    );
}

#[test]
fn slips_on_the_command_line() {
    let folder = folder_with(&[
        ("hut.toml", HUT.as_bytes()),
        ("my hut.toml", HUT.as_bytes()),
        ("game.toml.txt", HUT.as_bytes()),
    ]);
    for (arguments, advice) in [
        (
            &["run", "hut.toml"][..],
            "no command called `run`; did you mean `advent play hut.toml`?",
        ),
        (&["chek", "hut.toml"], "`advent check hut.toml`"),
        (&["frob", "hut.toml"], "the commands are play, new"),
        (
            &["hut.toml", "solve"],
            "the command goes first: `advent solve hut.toml`",
        ),
        (&["hut.toml", "-watch"], "`--watch`"),
        (&["check", "my", "hut.toml"], "in quotes: \"my hut.toml\""),
        (
            &["export", "hut.toml", "hut.html"],
            "`advent export hut.toml -o hut.html`",
        ),
        (&["game.toml"], "rename it to `game.toml`"),
        (&["check", "game"], "there is a `game.toml.txt`"),
    ] {
        let run = advent_in(folder.path(), arguments, b"");
        assert!(
            run.stderr.contains(advice) && run.status != Some(0),
            "{arguments:?}: {}",
            run.stderr
        );
    }
}

#[test]
fn a_line_that_is_nearly_toml() {
    for (right, wrong) in [
        ("[rooms.yard]", "[rooms yard]"),
        ("[rooms.yard]", "rooms.yard"),
        ("lit = false", "var lit = false"),
        ("openable = true", "openable = true;"),
        ("name = \"Back Yard\"", "name = \"Back \" + \"Yard\""),
    ] {
        assert_eq!(cured(&HUT.replace(right, wrong), wrong, right), HUT);
    }
    for (wrong, right) in [
        ("description = \"Slick\".", "description = \"Slick.\""),
        ("damage = 1 point", "damage = 1"),
        ("words = \"can\", \"tin\"", "words = [\"can\", \"tin\"]"),
        ("words = [can, tin]", "words = [\"can\", \"tin\"]"),
    ] {
        assert_eq!(
            cured(&format!("{HUT}{wrong}"), wrong, right),
            format!("{HUT}{right}")
        );
    }
}

#[test]
fn an_on_in_a_players_words() {
    let rule = |on: &str| format!("{HUT}[[rules]]\non = \"{on}\"\nsay = 'So.'");
    for (written, meant) in [
        ("push the box", "push box"),
        ("pick up oil", "take oil"),
        ("put the can of oil in the box", "put_in oil box"),
    ] {
        assert_eq!(cured(&rule(written), written, ""), rule(meant));
    }
    only_error(
        &rule("push box or pull box"),
        "on",
        "[\"push box\", \"pull box\"]",
    );
    only_error(&rule("enter yard"), "on", "`on_enter`");
}

#[test]
fn one_slip_is_one_error_however_much_follows_from_it() {
    let uses = with_rule("when = 'not lit'\ndo = 'lit = true'\nsay = '{if lit}Lit.{end}'");
    assert_eq!(
        cured(
            &uses.replace("lit = false", "lit = \"false\""),
            "false",
            "quotes"
        ),
        uses
    );
    only_error(&uses.replace("lit = false", ""), "when", "[vars]");
    only_error(&HUT.replace("[world]\n", ""), "title", "[world]");
    only_error(&HUT.replace("[world]", "[game]"), "[game]", "`world`");
    only_error(
        &HUT.replace("north = \"yard\"", "yard = \"north\""),
        "north",
        "exits.north = \"yard\"",
    );
}

#[test]
fn no_edit_is_given_where_it_could_be_wrong() {
    let two_whens = format!("{HUT}[[rules]]\nwhen = 'push box'\nwhen = 'lit'\nsay = 'So.'");
    assert!(only_error(&two_whens, "lit", "`on`")["fix"].is_null());
    assert!(
        only_error(
            &format!("{HUT}unlocked = false"),
            "unlocked",
            "locked = true"
        )["fix"]
            .is_null()
    );
}

#[test]
fn the_inventory_is_the_player() {
    cured(
        &HUT.replace("oil\"\nin = \"hut\"", "oil\"\nin = \"inventory\""),
        "inventory",
        "player",
    );
}

#[test]
fn slips_that_load_get_a_warning() {
    for (slip, warning) in [
        ("description = '[if lit]It glows.[end if]'", "{if lit}"),
        ("description = '<<if $lit>>It glows.<</if>>'", "{if lit}"),
        ("description = 'Go to the [[yard]].'", "no links"),
        (
            "[rooms.loft]\n[doors.hatch]\nbetween = ['hut', 'loft']",
            "no exit leads through `hatch`",
        ),
    ] {
        let folder = folder_with(&[("hut.toml", format!("{HUT}{slip}").as_bytes())]);
        let run = advent_in(folder.path(), &["check", "hut.toml"], b"");
        assert!(
            run.status == Some(0) && run.stderr.contains(warning),
            "{slip}: {}",
            run.stderr
        );
    }
}
