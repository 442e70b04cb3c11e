//! `advent check` on kinds, copies, parts, details, loops and functions: one warning for one mistake, and no false alarm.

use super::check::{check, passes};

/// The name and the message of each warning.
pub fn warnings(tables: &str) -> Vec<String> {
    let report = check(tables, "", &["--json"]).json_lines().remove(0);
    assert_eq!(report["ok"], true, "{report}");
    let found = report["diagnostics"].as_array().unwrap().iter();
    let text = |value: &serde_json::Value| value.as_str().unwrap().to_string();
    found
        .map(|each| format!("{}: {}", text(&each["name"]), text(&each["message"])))
        .collect()
}

fn jumping(script: &str, tables: &str) -> String {
    format!("rooms.hall = {{}}\nrules = [{{ on = 'jump', do = '{script}' }}]\n{tables}")
}

#[test]
fn copies_get_one_warning_under_the_id_that_they_share() {
    let stubs = "items.stub = { copies = 3, light = true, on = false }";
    let tables = format!(
        "rooms.hall = {{}}\n{stubs}\nitems.other = {{ name = 'stub', in = 'hall', copies = 2 }}"
    );
    assert_eq!(
        warnings(&tables),
        [
            "unused_thing: `stub` never enters play",
            "idle_key: this does nothing, because `stub` is not switchable",
            "same_words: no words tell `other` from `stub`",
        ]
    );
    passes(
        &tables,
        "'unused_thing:stub', 'idle_key:stub', 'same_words:other'",
    );
    assert_eq!(
        warnings(&jumping("give stub_1", "items.stub.copies = 3")),
        ["unused_thing: `stub_2` never enters play"]
    );
}

#[test]
fn a_key_of_a_kind_gets_one_warning_for_all_its_members() {
    let tables = "kinds.pit.exits.up = 'yard'
        kinds.jar = { in = 'hall', container = true, open = false }
        [rooms]
        hall.exits = { n = 'a', s = 'b' }
        yard = {}
        a = { kind = 'pit', exits.s = 'hall' }
        b = { kind = 'pit', exits.n = 'hall' }
        [items]
        pot.kind = 'jar'
        urn.kind = 'jar'";
    assert_eq!(
        warnings(tables),
        [
            "one_way: `yard` has no exit back to `a`",
            "idle_key: this does nothing, because `pot` is not openable",
        ]
    );
}

#[test]
fn every_way_of_naming_a_thing_brings_it_into_play() {
    let tables = "kinds.gem = {}
        items.ruby = { kind = 'gem', details.facet = 'Flat.' }
        items.chip.part_of = 'ruby'
        items.rock.in = 'hall'
        functions.prize.value = 'best()'
        functions.best.value = 'first(g in gem)'
        functions.same = { takes = ['x: thing'], value = 'x' }
        scripts.award = { takes = ['x: thing'], do = 'give x' }";
    for script in [
        "for g in gem { give g }",
        "for g in [rock, ruby] { for n in 1 to 2 { give g } }",
        "for t in things where t in nowhere { give t }",
        "give pick(g in gem)",
        "let g = first(x in gem); give g",
        "give prize()",
        "give same(ruby)",
        "run award(ruby)",
        "swap rock with ruby",
        "ruby.part_of = rock",
    ] {
        passes(&jumping(script, tables), "");
    }
    for script in [
        "for g in gem { say g.name }",
        "for g in gem { remove g }",
        "give same(rock)",
    ] {
        assert_eq!(
            warnings(&jumping(script, tables)),
            ["unused_thing: `ruby` never enters play"]
        );
    }
}

#[test]
fn a_query_a_function_or_a_swap_is_a_way_into_a_room() {
    let tables = "kinds.high = {}
        rooms.attic.kind = 'high'
        items.twin.in = 'attic'
        functions.top.value = 'attic'";
    for script in [
        "move player to pick(r in high)",
        "move player to top()",
        "swap player with twin",
    ] {
        passes(&jumping(script, tables), "");
    }
    assert_eq!(
        warnings(&jumping("for r in high { move twin to r }", tables)),
        ["no_way_in: there is no way into `attic`"]
    );
}

#[test]
fn functions_filters_and_swaps_use_vars() {
    let tables = "vars = { a = 1, b = 2, c = 3 }\nfunctions.enough.value = 'c > 1'";
    passes(
        &jumping(
            "swap a with b; for n in 1 to 2 where enough() { c += n }",
            tables,
        ),
        "",
    );
}

#[test]
fn a_rule_on_a_kind_hides_later_ones_on_its_members_and_on_narrower_kinds() {
    let with = |first: &str, second: &str| {
        warnings(&format!(
            "rooms.hall = {{}}
            kinds = {{ light = {{}}, candle.kind = 'light', ghost = {{}} }}
            items.stub = {{ kind = 'candle', in = 'hall', copies = 2 }}
            items.lamp = {{ kind = 'light', in = 'hall' }}
            rules = [{{ on = '{first}', say = 'A.' }}, {{ on = '{second}', say = 'B.' }}]"
        ))
    };
    for (first, second) in [
        ("push light", "push candle"),
        ("push candle", "push stub_2"),
        ("push stub", "push candle"),
        ("* light", "put_on stub lamp"),
        ("put_on * light", "put_on lamp candle"),
        ("push lamp", "push ghost"),
    ] {
        assert_eq!(
            with(first, second),
            ["hidden_rule: this rule can never fire"],
            "{second}"
        );
    }
    for (first, second) in [
        ("push candle", "push light"),
        ("push stub_1", "push stub"),
        ("push candle", "push lamp"),
    ] {
        assert_eq!(with(first, second), [""; 0], "{second}");
    }
}

#[test]
fn parts_of_one_name_are_confused_only_if_their_wholes_may_meet() {
    let tables = "rooms = { hall.exits.n = 'yard', yard.exits.s = 'hall' }
        items.pump = { in = 'yard', fixed = true }
        items.safe = { in = 'hall', fixed = true, details.handle = 'Brass.' }
        items.a = { name = 'handle', part_of = 'pump' }
        items.b = { name = 'handle', part_of = 'safe' }";
    passes(tables, "");
    assert_eq!(
        warnings(&tables.replacen("fixed = true", "fixed = false", 1)),
        ["same_words: no words tell `b` from `a`"]
    );
}

#[test]
fn a_huge_world_of_kinds_is_checked_to_its_last_rule() {
    let kinds: String = (1..20)
        .map(|n| format!("kinds.k{n}.kind = 'k{}'\n", n - 1))
        .collect();
    let rules: String = (0..5_000)
        .map(|n| format!("{{ on = 'push k{}', when = 'turns == {n}', do = 'for s in stub {{ give s }}' }},\n", n % 20))
        .collect();
    let tables = format!(
        "rooms.hall = {{}}\nkinds.k0 = {{}}\n{kinds}items.stub = {{ kind = 'k19', copies = 10000 }}
        rules = [{rules}{{ on = 'push k0', say = 'A.' }}, {{ on = 'push k19', say = 'B.' }}]"
    );
    assert_eq!(warnings(&tables), ["hidden_rule: this rule can never fire"]);
}
