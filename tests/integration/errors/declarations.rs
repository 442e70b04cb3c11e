//! Mistakes in ids, references and settings.

use super::rejection::rejects;

#[test]
fn an_empty_file() {
    super::rejection::rejects_exactly(
        "",
        r#"
error: a world needs a `[world]` table
 --> test.toml:1:1
  |
1 |
  | ^
  |
  = help: begin with
          [world]
          title = "My Game"
          start = "hall"
          [rooms.hall]"#,
    );
}

#[test]
fn a_world_without_its_keys() {
    rejects(
        "[world]",
        "
error: [world] needs a `title`
 --> test.toml:1:1
  |
1 | [world]
  | ^^^^^^^

error: [world] needs a room to `start` in
 --> test.toml:1:1
  |
1 | [world]
  | ^^^^^^^

2 errors.",
    );
}

#[test]
fn a_newer_format() {
    rejects(
        "[world]\ntitle = \"T\"\nstart = \"hall\"\nformat = 2\n[rooms.hall]",
        "
error: this world is written for format 2, and this advent reads format 1
 --> test.toml:4:10
  |
4 | format = 2
  |          ^
  |
  = help: install a newer advent",
    );
}

#[test]
fn a_format_before_the_first() {
    rejects(
        "[world]\ntitle = \"T\"\nstart = \"hall\"\nformat = 0\n[rooms.hall]",
        "
error: `format` must be 1
 --> test.toml:4:10
  |
4 | format = 0
  |          ^",
    );
}

#[test]
fn an_include_outside_the_folder() {
    rejects(
        "[world]\ntitle = \"T\"\nstart = \"hall\"\ninclude = \"../x.toml\"\n[rooms.hall]",
        r#"
error: `../x.toml` is outside the world's folder
 --> test.toml:4:11
  |
4 | include = "../x.toml"
  |           ^^^^^^^^^^^"#,
    );
}

#[test]
fn an_include_that_is_not_there() {
    rejects(
        "[world]\ntitle = \"T\"\nstart = \"hall\"\ninclude = \"x.toml\"\n[rooms.hall]",
        r#"
error: cannot read `x.toml`: no such file or directory
 --> test.toml:4:11
  |
4 | include = "x.toml"
  |           ^^^^^^^^"#,
    );
}

#[test]
fn a_hyphen_in_an_id() {
    rejects(
        "[items.iron-key]",
        "
error: `iron-key` is not a valid id
 --> test.toml:1:8
  |
1 | [items.iron-key]
  |        ^^^^^^^^
  |
  = help: join the words with `_`: `iron_key`",
    );
}

#[test]
fn a_number_as_an_id() {
    rejects(
        "[items.12]",
        "
error: `12` is not a valid id
 --> test.toml:1:8
  |
1 | [items.12]
  |        ^^
  |
  = help: an id is letters, digits and `_`, and is not a number",
    );
}

#[test]
fn a_reserved_id() {
    rejects(
        "[rooms.north]",
        r#"
error: `north` is a reserved word, and cannot be an id
 --> test.toml:1:8
  |
1 | [rooms.north]
  |        ^^^^^
  |
  = help: choose another id, such as `north_1`; its `name` can still be "north""#,
    );
}

#[test]
fn a_reserved_id_is_reported_once() {
    rejects(
        "items.second.in = \"hall\"\nitems.box.key = \"second\"",
        r#"
error: `second` is a reserved word, and cannot be an id
 --> test.toml:1:7
  |
1 | items.second.in = "hall"
  |       ^^^^^^
  |
  = help: choose another id, such as `second_1`; its `name` can still be "second""#,
    );
}

#[test]
fn ids_that_differ_only_in_case() {
    rejects(
        "vars.Lamp = 1\nitems.lamp = {}",
        "
error: `Lamp` is declared twice
 --> test.toml:2:7
  |
2 | items.lamp = {}
  |       ^^^^
  |
 ::: test.toml:1:6
  |
1 | vars.Lamp = 1
  |      ---- first declared here",
    );
}

#[test]
fn an_exit_to_no_room() {
    rejects(
        r#"rooms.yard.exits.n = "hal""#,
        r#"
error: there is no room called `hal`
 --> test.toml:1:22
  |
1 | rooms.yard.exits.n = "hal"
  |                      ^^^^^
  |
  = help: did you mean `hall`?"#,
    );
}

#[test]
fn an_unknown_direction() {
    rejects(
        r#"rooms.yard.exits.nort = "hall""#,
        r#"
error: there is no direction called `nort`
 --> test.toml:1:18
  |
1 | rooms.yard.exits.nort = "hall"
  |                  ^^^^
  |
  = help: did you mean `north`?"#,
    );
}

#[test]
fn one_direction_twice() {
    rejects(
        r#"rooms.yard.exits = { n = "hall", north = "hall" }"#,
        r#"
error: `north` is declared twice
 --> test.toml:1:34
  |
1 | rooms.yard.exits = { n = "hall", north = "hall" }
  |                                  ^^^^^"#,
    );
}

#[test]
fn an_exit_that_leads_nowhere() {
    rejects(
        r#"rooms.yard.exits.n = { say = "x" }"#,
        r#"
error: an exit needs `to` or `refuse`
 --> test.toml:1:22
  |
1 | rooms.yard.exits.n = { say = "x" }
  |                      ^^^^^^^^^^^^^"#,
    );
}

#[test]
fn a_holder_that_cannot_hold() {
    rejects(
        r#"items = { a.in = "b", b = {} }"#,
        r#"
error: `b` is an item, but a room, container, supporter or NPC is needed here
 --> test.toml:1:18
  |
1 | items = { a.in = "b", b = {} }
  |                  ^^^
  |
  = help: give `b` the key `container = true` or `supporter = true`"#,
    );
}

#[test]
fn a_thing_inside_itself() {
    rejects(
        r#"items.a = { in = "a", container = true }"#,
        r#"
error: `a` is inside itself
 --> test.toml:1:7
  |
1 | items.a = { in = "a", container = true }
  |       ^"#,
    );
}

#[test]
fn a_door_with_one_room() {
    rejects(
        r#"doors.d.between = ["hall"]"#,
        r#"
error: a door needs two rooms to stand `between`
 --> test.toml:1:19
  |
1 | doors.d.between = ["hall"]
  |                   ^^^^^^^^
  |
  = help: list the ids of the two rooms: `between = ["hall", "garden"]`"#,
    );
}

#[test]
fn open_and_locked() {
    rejects(
        "items.a = { open = true, locked = true }",
        "
error: `open` and `locked` cannot be used together
 --> test.toml:1:7
  |
1 | items.a = { open = true, locked = true }
  |       ^",
    );
}

#[test]
fn a_place_and_counts() {
    rejects(
        r#"items.a = { in = "hall", counts = {} }"#,
        r#"
error: `in` and `counts` cannot be used together
 --> test.toml:1:18
  |
1 | items.a = { in = "hall", counts = {} }
  |                  ^^^^^^
  |
  = help: `counts = { hall = 1 }` says where, and how many"#,
    );
}

#[test]
fn no_health() {
    rejects(
        "player.health = 0",
        "
error: `health` must be at least 1
 --> test.toml:1:17
  |
1 | player.health = 0
  |                 ^",
    );
}

#[test]
fn a_start_out_of_bounds() {
    rejects(
        "vars.x = { start = 5, max = 3 }",
        "
error: `start` must be within `min` and `max`
 --> test.toml:1:20
  |
1 | vars.x = { start = 5, max = 3 }
  |                    ^",
    );
}

#[test]
fn a_prop_of_two_types() {
    rejects(
        "items.a.props.wet = 1\nitems.b.props.wet = true",
        "
error: expected a number, found true or false
 --> test.toml:2:15
  |
2 | items.b.props.wet = true
  |               ^^^
  |
 ::: test.toml:1:15
  |
1 | items.a.props.wet = 1
  |               --- first declared here
  |
  = help: a prop has one type in the whole world",
    );
}

#[test]
fn an_unknown_message() {
    rejects(
        r#"messages.takn = "x""#,
        r#"
error: there is no stock message called `takn`
 --> test.toml:1:10
  |
1 | messages.takn = "x"
  |          ^^^^
  |
  = help: did you mean `taken`?"#,
    );
}

#[test]
fn a_long_glyph() {
    rejects(
        r#"items.a.glyph = "ab""#,
        r#"
error: `ab` must be one character
 --> test.toml:1:17
  |
1 | items.a.glyph = "ab"
  |                 ^^^^"#,
    );
}

#[test]
fn a_map_outside_its_legend() {
    rejects(
        r#"boards.b.map = ".?""#,
        r#"
error: the map's `?` is not in the legend
 --> test.toml:1:18
  |
1 | boards.b.map = ".?"
  |                  ^"#,
    );
}

#[test]
fn a_cell_off_the_board() {
    rejects(
        "boards.b = { rows = 1, columns = 1 }\nitems.a.in = \"cell(b, 2, 1)\"",
        r#"
error: `b` has no cell at row 2, column 1
 --> test.toml:2:14
  |
2 | items.a.in = "cell(b, 2, 1)"
  |              ^^^^^^^^^^^^^^^"#,
    );
}

#[test]
fn too_many_cells() {
    rejects(
        "boards.b = { rows = 2000, columns = 2000 }",
        "
error: the world is over the limit of 2,000,000 rooms, cells and things
 --> test.toml:1:8
  |
1 | boards.b = { rows = 2000, columns = 2000 }
  |        ^",
    );
}
