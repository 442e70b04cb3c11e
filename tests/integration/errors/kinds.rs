//! Mistakes in kinds, copies, parts and details.

use super::rejection::rejects;

#[test]
fn an_unknown_kind() {
    rejects(
        r#"kinds.candle = {}
items.a.kind = "candel""#,
        r#"
error: there is no kind called `candel`
 --> test.toml:2:16
  |
2 | items.a.kind = "candel"
  |                ^^^^^^^^
  |
  = help: did you mean `candle`?"#,
    );
}

#[test]
fn a_key_of_rooms_on_an_item() {
    rejects(
        r#"kinds.cave.dark = true
items.a.kind = "cave""#,
        r#"
error: `dark` is a key of rooms, and `a` is an item
 --> test.toml:2:16
  |
2 | items.a.kind = "cave"
  |                ^^^^^^
  |
 ::: test.toml:1:19
  |
1 | kinds.cave.dark = true
  |                   ---- its kind has this
  |
  = help: move `dark` to a kind that only rooms have"#,
    );
}

#[test]
fn a_key_of_items_on_an_npc() {
    rejects(
        r#"kinds.food.edible = true
npcs.a.kind = "food""#,
        r#"
error: `edible` is a key of items and doors, and `a` is an NPC
 --> test.toml:2:15
  |
2 | npcs.a.kind = "food"
  |               ^^^^^^
  |
 ::: test.toml:1:21
  |
1 | kinds.food.edible = true
  |                     ---- its kind has this
  |
  = help: move `edible` to a kind that only items and doors have"#,
    );
}

#[test]
fn a_cycle_of_kinds() {
    rejects(
        r#"kinds.a.kind = "b"
kinds.b.kind = "a""#,
        r#"
error: `a` is a kind of itself
 --> test.toml:2:16
  |
2 | kinds.b.kind = "a"
  |                ^^^
  |
  = help: this `kind` closes a circle: take it out"#,
    );
}

#[test]
fn a_cycle_of_parts() {
    rejects(
        r#"items.a.part_of = "b"
items.b.part_of = "a""#,
        r#"
error: `a` is a part of itself
 --> test.toml:1:7
  |
1 | items.a.part_of = "b"
  |       ^

error: `b` is a part of itself
 --> test.toml:2:7
  |
2 | items.b.part_of = "a"
  |       ^

2 errors."#,
    );
}

#[test]
fn kinds_nested_thousands_deep() {
    let chain: String = (0..5000)
        .map(|n| format!("kinds.k{n}.kind = 'k{}'\n", n + 1))
        .collect();
    rejects(
        &format!("{chain}kinds.k5000 = {{}}"),
        "
error: kinds are nested over the limit of 64 deep
  --> test.toml:64:7
   |
64 | kinds.k63.kind = 'k64'
   |       ^^^",
    );
}

#[test]
fn a_huge_number_of_copies() {
    rejects(
        "items.a.copies = 9000000000000",
        "
error: the world is over the limit of 2,000,000 rooms, cells and things
 --> test.toml:1:18
  |
1 | items.a.copies = 9000000000000
  |                  ^^^^^^^^^^^^^",
    );
}

#[test]
fn copies_that_are_too_many_together() {
    rejects(
        "items.a.copies = 1500000
items.b.copies = 1500000",
        "
error: the world is over the limit of 2,000,000 rooms, cells and things
 --> test.toml:2:7
  |
2 | items.b.copies = 1500000
  |       ^",
    );
}

#[test]
fn copies_of_a_huge_description() {
    let prose = "x".repeat(500_000);
    rejects(
        &format!("[items.a]\ncopies = 100000\ndescription = '{prose}'"),
        "
error: with its kinds and copies written out, the world is over the limit of 256 MiB
 --> test.toml:2:10
  |
2 | copies = 100000
  |          ^^^^^^",
    );
}

#[test]
fn no_copies() {
    rejects(
        "items.a.copies = 0",
        "
error: `copies` must be at least 1
 --> test.toml:1:18
  |
1 | items.a.copies = 0
  |                  ^",
    );
}

#[test]
fn copies_of_a_counted_thing() {
    rejects(
        "items.a = { copies = 2, counts = {} }",
        "
error: `copies` and `counts` cannot be used together
 --> test.toml:1:22
  |
1 | items.a = { copies = 2, counts = {} }
  |                      ^",
    );
}

#[test]
fn a_kind_where_one_thing_is_named() {
    rejects(
        r#"kinds.gem = {}
items.ruby.kind = "gem"
items.box.key = "gem""#,
        r#"
error: `gem` is a kind, but a thing is needed here
 --> test.toml:3:17
  |
3 | items.box.key = "gem"
  |                 ^^^^^
  |
  = help: name one of them, such as `ruby`"#,
    );
}

#[test]
fn a_kind_where_one_value_is_needed() {
    rejects(
        "items.arrow.copies = 3
scripts.s = 'give arrow'",
        "
error: `arrow` is a kind, but one value is needed here
 --> test.toml:2:19
  |
2 | scripts.s = 'give arrow'
  |                   ^^^^^
  |
  = help: name one (`arrow_1`), test for the kind (`noun is arrow`), or loop over it (`for x in arrow`)",
    );
}

#[test]
fn a_region_compared_with_a_room() {
    rejects(
        r#"kinds.cave = {}
rooms.pit.kind = "cave"
[[events]]
when = 'here == cave'"#,
        "
error: `cave` is a kind, but one value is needed here
 --> test.toml:4:17
  |
4 | when = 'here == cave'
  |                 ^^^^
  |
  = help: name one (`pit`), test for the kind (`here is cave`), or loop over it (`for x in cave`)",
    );
}

#[test]
fn a_kind_of_things_as_a_place() {
    rejects(
        r#"kinds.gem = {}
items.ruby.kind = "gem"
items.a.in = "gem""#,
        r#"
error: `gem` is a kind that has no rooms, but a place is needed here
 --> test.toml:3:14
  |
3 | items.a.in = "gem"
  |              ^^^^^
  |
  = help: name one of them, such as `ruby`"#,
    );
}

#[test]
fn a_region_with_no_rooms() {
    rejects(
        r#"kinds.cave = {}
items.a.in = "cave""#,
        r#"
error: `cave` is a kind that has no rooms, but a place is needed here
 --> test.toml:2:14
  |
2 | items.a.in = "cave"
  |              ^^^^^^
  |
  = help: give some rooms `kind = "cave"`"#,
    );
}

#[test]
fn a_region_as_the_noun_of_a_rule() {
    rejects(
        r#"kinds.cave = {}
rooms.pit.kind = "cave"
rules = [{ on = "take cave", say = "No." }]"#,
        r#"
error: `cave` is a kind of rooms, but a thing is needed here
 --> test.toml:3:23
  |
3 | rules = [{ on = "take cave", say = "No." }]
  |                       ^^^^
  |
  = help: for a rule that holds there, write `when = "here is cave"`"#,
    );
}

#[test]
fn a_kind_read_as_a_prop() {
    rejects(
        "[[events]]
when = 'noun.kind == noun'",
        "
error: there is no prop called `kind`
 --> test.toml:2:14
  |
2 | when = 'noun.kind == noun'
  |              ^^^^
  |
  = help: test for a kind with `is`, as in `noun is candle`",
    );
}

#[test]
fn an_article_before_a_kind() {
    rejects(
        r#"kinds.gem = {}
items.ruby.kind = "gem"
[[events]]
when = 'noun is a gem'"#,
        "
error: expected an operator such as `==` or `and`, found `gem`
 --> test.toml:4:19
  |
4 | when = 'noun is a gem'
  |                   ^^^
  |
  = help: leave out the article: `noun is candle`",
    );
}

#[test]
fn rules_inside_a_kind() {
    rejects(
        "kinds.bell.rules = []",
        "
error: unknown key `rules`
 --> test.toml:1:12
  |
1 | kinds.bell.rules = []
  |            ^^^^^
  |
  = help: a rule stands by itself under `[[rules]]`, and its `on` can name a thing or a kind",
    );
}

#[test]
fn self_in_a_rule() {
    rejects(
        r#"rules = [{ on = "wait", say = "{self}" }]"#,
        r#"
error: there is no var, room or thing called `self`
 --> test.toml:1:33
  |
1 | rules = [{ on = "wait", say = "{self}" }]
  |                                 ^^^^
  |
  = help: `self` is for the keys of a room, a thing or a kind; in a rule, write `noun`"#,
    );
}

#[test]
fn another_word_for_self() {
    rejects(
        r#"kinds.gem.description = "{The this}""#,
        r#"
error: there is no var, room or thing called `this`
 --> test.toml:1:31
  |
1 | kinds.gem.description = "{The this}"
  |                               ^^^^
  |
  = help: did you mean `self`?"#,
    );
}

#[test]
fn a_prop_without_self() {
    rejects(
        r#"kinds.pear = { props.ripe = true, text = "{ripe}" }"#,
        r#"
error: there is no var, room or thing called `ripe`
 --> test.toml:1:44
  |
1 | kinds.pear = { props.ripe = true, text = "{ripe}" }
  |                                            ^^^^
  |
  = help: did you mean `self.ripe`?"#,
    );
}

#[test]
fn parts_listed_on_the_whole() {
    rejects(
        r#"items.robot.parts = ["arm"]"#,
        r#"
error: unknown key `parts`
 --> test.toml:1:13
  |
1 | items.robot.parts = ["arm"]
  |             ^^^^^
  |
  = help: declare each part as an item that names its whole: `arm = { part_of = "robot" }`"#,
    );
}

#[test]
fn a_part_with_a_place_of_its_own() {
    rejects(
        r#"items.a = {}
items.b = { part_of = "a", in = "hall" }"#,
        r#"
error: `part_of` and `in` cannot be used together
 --> test.toml:2:23
  |
2 | items.b = { part_of = "a", in = "hall" }
  |                       ^^^
  |
  = help: a part is wherever its whole is"#,
    );
}

#[test]
fn a_door_as_a_part() {
    rejects(
        r#"items.a = {}
rooms.yard = {}
doors.b = { part_of = "a", between = ["hall", "yard"] }"#,
        r#"
error: `part_of` and `between` cannot be used together
 --> test.toml:3:23
  |
3 | doors.b = { part_of = "a", between = ["hall", "yard"] }
  |                       ^^^"#,
    );
}

#[test]
fn a_part_of_a_counted_thing() {
    rejects(
        r#"items.a.counts = {}
items.b.part_of = "a""#,
        r#"
error: `a` is counted, but a single thing is needed here
 --> test.toml:2:19
  |
2 | items.b.part_of = "a"
  |                   ^^^
  |
  = help: give it `copies` in place of `counts`"#,
    );
}

#[test]
fn a_counted_thing_made_a_part() {
    rejects(
        "items = { a.counts = {}, b = {} }
scripts.s = 'a.part_of = b'",
        "
error: `a` is counted, but a single thing is needed here
 --> test.toml:2:14
  |
2 | scripts.s = 'a.part_of = b'
  |              ^^^^^^^^^",
    );
}

#[test]
fn a_detail_with_no_words() {
    rejects(
        r#"rooms.yard.details."well/" = "Dry.""#,
        r#"
error: a detail needs words
 --> test.toml:1:20
  |
1 | rooms.yard.details."well/" = "Dry."
  |                    ^^^^^^^
  |
  = help: write its words as the key, with `/` between them: `"well/bucket" = "Dry."`"#,
    );
}

#[test]
fn a_detail_given_twice() {
    rejects(
        r#"rooms.yard.details = { well = "Dry.", "well/hole" = "Wet." }"#,
        r#"
error: `well` is declared twice
 --> test.toml:1:39
  |
1 | rooms.yard.details = { well = "Dry.", "well/hole" = "Wet." }
  |                                       ^^^^^^^^^^^"#,
    );
}

#[test]
fn details_with_no_text() {
    rejects(
        r#"rooms.yard.details = ["well"]"#,
        r#"
error: expected a table, found a list
 --> test.toml:1:22
  |
1 | rooms.yard.details = ["well"]
  |                      ^^^^^^^^
  |
  = help: give each its text: `details = { well = "Dry.", ducks = "Wet." }`"#,
    );
}

#[test]
fn details_of_a_counted_thing() {
    rejects(
        r#"items.a = { counts = {}, details.rim = "Worn." }"#,
        r#"
error: `counts` and `details` cannot be used together
 --> test.toml:1:34
  |
1 | items.a = { counts = {}, details.rim = "Worn." }
  |                                  ^^^"#,
    );
}

#[test]
fn a_rule_on_a_detail() {
    rejects(
        r#"rooms.yard.details.well = "Dry."
rules = [{ on = "enter well", say = "No." }]"#,
        r#"
error: there is no thing called `well`
 --> test.toml:2:24
  |
2 | rules = [{ on = "enter well", say = "No." }]
  |                        ^^^^
  |
  = help: `well` is only a detail; to name it here, make it an item with `scenery = true`"#,
    );
}

#[test]
fn a_detail_in_a_condition() {
    rejects(
        r#"rooms.yard.details.well = "Dry."
[[events]]
when = 'sees(well)'"#,
        "
error: there is no var, room or thing called `well`
 --> test.toml:3:14
  |
3 | when = 'sees(well)'
  |              ^^^^
  |
  = help: `well` is only a detail; to name it here, make it an item with `scenery = true`",
    );
}
