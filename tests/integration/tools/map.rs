//! `advent map`, and the player's `map`.

use std::fs;

use crate::common::{advent, advent_in, play};
use unicode_width::UnicodeWidthStr;

/// Left, top, right and bottom.
type Area = [f64; 4];

fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
    element
        .split_once(&format!(" {name}=\""))
        .unwrap()
        .1
        .split('"')
        .next()
        .unwrap()
}

fn number(element: &str, name: &str) -> f64 {
    attribute(element, name).parse().unwrap()
}

fn rectangle(element: &str) -> Area {
    let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| number(element, name));
    [x, y, x + width, y + height]
}

/// A letter of a fixed-width font is about 0.61 as wide as it is high.
fn label(element: &str) -> Area {
    let words = element
        .split(['>', '<'])
        .nth(2)
        .unwrap()
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&amp;", "&");
    let (x, y, size) = (
        number(element, "x"),
        number(element, "y"),
        if element.contains("heading") {
            16.0
        } else {
            12.0
        },
    );
    [
        x,
        y - 0.8 * size,
        x + 0.61 * size * words.width() as f64,
        y + 0.2 * size,
    ]
}

fn overlap(one: &Area, other: &Area) -> bool {
    one[0] < other[2] && other[0] < one[2] && one[1] < other[3] && other[1] < one[3]
}

fn holds(outer: &Area, inner: &Area) -> bool {
    outer[0] <= inner[0] && outer[1] <= inner[1] && inner[2] <= outer[2] && inner[3] <= outer[3]
}

/// Points all along a line, each as an area of no size.
fn points(element: &str) -> Vec<Area> {
    let corners: Vec<f64> = attribute(element, "points")
        .split([' ', ','])
        .map(|part| part.parse().unwrap())
        .collect();
    let along = |ends: &[f64], part: f64| {
        [0, 1, 0, 1].map(|axis| ends[axis] + (ends[axis + 2] - ends[axis]) * part)
    };
    corners
        .windows(4)
        .step_by(2)
        .flat_map(|ends| (0..=128).map(move |step| along(ends, f64::from(step) / 128.0)))
        .collect()
}

#[track_caller]
fn assert_tidy(svg: &str, world: &str) {
    let elements = |start: &'static str| svg.lines().filter(move |line| line.starts_with(start));
    let page = [0.0, 0.0, number(svg, "width"), number(svg, "height")];
    let boxes: Vec<Area> = elements("<rect class=\"box").map(rectangle).collect();
    let labels: Vec<Area> = elements("<text").map(label).collect();
    assert!(boxes.len() > 2, "{world}");
    for areas in [&boxes, &labels] {
        for (index, area) in areas.iter().enumerate() {
            assert!(holds(&page, area), "{area:?} is off the page in {world}");
            assert!(
                !areas[..index].iter().any(|other| overlap(area, other)),
                "{area:?} overlaps in {world}"
            );
        }
    }
    for label in &labels {
        assert!(
            boxes
                .iter()
                .all(|area| holds(area, label) || !overlap(area, label)),
            "{label:?} spills in {world}"
        );
    }
    for mark in elements("<polyline")
        .flat_map(points)
        .chain(elements("<rect class=\"door").map(rectangle))
    {
        assert!(holds(&page, &mark), "{mark:?} is off the page in {world}");
        assert!(
            !boxes.iter().chain(&labels).any(|area| overlap(area, &mark)),
            "{mark:?} crosses in {world}"
        );
    }
}

fn draw(world: &str, file: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("test.toml"), world).unwrap();
    let run = advent_in(folder.path(), &["map", "test.toml", "-o", file], b"");
    assert_eq!(
        (run.stdout, run.stderr.as_str()),
        (format!("Wrote {file}\n"), "")
    );
    fs::read_to_string(folder.path().join(file)).unwrap()
}

#[test]
fn nothing_overlaps_in_a_bundled_world_or_a_knot() {
    let paths = fs::read_dir("worlds")
        .unwrap()
        .map(|entry| entry.unwrap().path().display().to_string());
    for world in paths
        .filter(|path| path.ends_with(".toml"))
        .chain(["tests/fixtures/knot.toml".into()])
    {
        assert_tidy(&advent(&["map", &world], "").stdout, &world);
    }
}

#[test]
fn nothing_overlaps_in_worlds_with_exits_at_random() {
    let mut state = 1_u64;
    let mut below = |limit: u64| {
        state = state
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (state >> 33) % limit
    };
    for rooms in 1..=30 {
        let mut world = format!(
            "world = {{ title = '{}', start = 'r0' }}\n",
            "語".repeat(3 * rooms as usize)
        );
        for room in 0..rooms {
            world += &format!(
                "rooms.r{room}.name = '{}'\n",
                "long name ".repeat(1 + below(8) as usize)
            );
            for direction in [
                "n", "ne", "e", "se", "s", "sw", "w", "nw", "u", "d", "in", "out",
            ] {
                if below(5) == 0 {
                    world += &format!("rooms.r{room}.exits.{direction} = 'r{}'\n", below(rooms));
                }
            }
        }
        assert_tidy(&draw(&world, "map.svg"), &world);
    }
}

#[test]
fn each_kind_of_room_and_way_has_its_mark() {
    let svg = draw(include_str!("../../fixtures/knot.toml"), "map.SVG");
    for words in [
        "Knot &lt;&amp;&gt;",
        "Level -1",
        "north: gate",
        "west if has(lamp)",
        "west → a",
        "up → loft",
        "lamp",
    ] {
        assert!(svg.contains(&format!(">{words}<")), "{words}");
    }
    for class in ["box start", "box dark", "door locked", "way conditional"] {
        assert_eq!(
            svg.matches(&format!("class=\"{class}\"")).count(),
            2,
            "{class}, and its entry in the key"
        );
    }
    assert!(
        advent(&["map", "doors"], "")
            .stdout
            .contains(">north → The Lair<")
    );
}

#[test]
fn stairs_within_one_level_are_not_drawn_as_a_compass_way() {
    let lines = |exits: &str| {
        let world = format!(
            "world = {{ title = 'T', start = 'a' }}\nrooms = {{ a.exits = {{ {exits} }}, b = {{}} }}"
        );
        draw(&world, "map.svg").matches("<polyline").count()
    };
    assert_eq!(lines("e = 'b', up = 'b'"), lines("e = 'b'"));
}

#[test]
fn dot_has_a_node_for_each_room_and_an_edge_for_each_way() {
    let world = "world = { title = 'A \"B\"', start = 'a' }\nitems.cup.in = 'b'\n\
                 rooms = { a.exits = { n = 'b', e = { to = 'c', when = 'dark' } }, b.exits.s = 'a', c.name = 'x\\y' }";
    let expected = r#"digraph "A \"B\"" {
  node [shape=box];
  n0 [label="a\neast if dark", penwidth=2];
  n1 [label="b\ncup"];
  n2 [label="x\\y"];
  n0 -> n1 [label="north / south", dir=both];
  n0 -> n2 [label="east", style=dashed];
}
"#;
    assert_eq!(draw(world, "map.dot"), expected);
}

#[test]
fn another_kind_of_file_is_wrong_usage() {
    let run = advent(&["map", "cloak", "-o", "map.png"], "");
    assert!(
        run.status == Some(2) && run.stderr.contains("must end in .svg or .dot"),
        "{run:?}"
    );
}

#[test]
fn the_players_map_shows_only_visited_rooms_and_no_secret_exit() {
    let world = "rooms.hall.exits = { e = 'yard', up = 'loft', s = { to = 'vault', when = 'dark' } }\n\
                 rooms.yard = { name = 'Very Long Courtyard', exits.w = 'hall' }\nrooms.loft = {}\nrooms.vault = {}";
    play(world)
        .does("map", "            ^\n  <   HALL    >-")
        .after(&["e"])
        .does("map", "            ^\n  [   hall    ]--<VERY LONG …>");
}

#[test]
fn the_players_map_does_not_give_away_an_alignment() {
    let world = "rooms.hall.alignment = 'maze'\nalignments.maze = [{ n = 'hall' }]";
    assert_eq!(
        play(world).game.step("map").outcome(),
        advent::Outcome::Refused
    );
}

#[test]
fn copies_share_an_entry_and_parts_and_details_are_left_out() {
    let world = "world = { title = 'T', start = 'a' }
        kinds.cave = { dark = true, exits.up = 'a', details.moss = 'Damp.' }
        rooms = { a.exits.down = 'b', b.kind = 'cave' }
        items.stub = { in = 'b', copies = 10000, details.wick = 'Black.' }
        items.desk.in = 'a'
        items.leg.part_of = 'desk'
        items.drawer = { part_of = 'desk', container = true }
        items.pin = { in = 'drawer', copies = 2 }";
    let dot = draw(world, "map.dot");
    for node in [
        r#"n0 [label="a\ndesk\ndrawer (desk)\npin ×2 (drawer)\ndown → b""#,
        r#"n1 [label="b\nstub ×10000\nup → a""#,
    ] {
        assert!(dot.contains(node), "{dot}");
    }
}
