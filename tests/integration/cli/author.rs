//! The author's commands and reloading, in a world of kinds, copies, parts and details.

use super::watch::Watch;

const WORLD: &str = r#"world = { title = "Test", start = "hall" }
vars.mood = { one_of = ["calm", "wary"] }
kinds.candle = { light = true, switchable = true, props.wax = { one_of = ["white", "red"] } }
kinds.cave.dark = true
kinds.ghost = {}
rules = [
  { on = "pull candle", when = "mood == 'wary'", say = "No." },
  { on = "pull", do = 'if try open robot { say "Open." } else { say "Shut." }' },
  { on = "put_on * candle", say = "Wax." },
]
[rooms]
hall = { description = "{in order}One.{or}Two.{or}Three.{end}", details.floor = "Bare." }
pit.kind = "cave"
attic.dark = "mood == 'wary'"
[items]
stub = { kind = "candle", in = "pit", copies = 2 }
robot = { in = "attic", openable = true, details.badge = "Tin." }
arm.part_of = "robot"
cup = { in = "hall", initial = "A cup stands here." }
"#;

#[test]
fn show_tells_of_kinds_parts_details_and_darkness() {
    Watch::of(WORLD)
        .says(
            "/show stub_2",
            "stub_2 is in pit\nkinds: candle, stub\ntrue of it: item, light, switchable\nstub_2.wax = \"white\"",
        )
        .says("/show candle", "candle is a kind\nmembers: stub_1, stub_2")
        .says("/show ghost", "ghost is a kind\nit has no members")
        .says("/show arm", "arm is a part of robot\ntrue of it: item")
        .says(
            "/show robot",
            "robot is in attic\nparts: arm\ndetails: robot.badge\ntrue of it: item, openable",
        )
        .says("/show hall.floor", "hall.floor is a detail of hall\ntrue of it: fixed, scenery")
        .says("/show pit", "kinds: cave\ntrue of it: room\npit.dark = true")
        .says("/show attic", "true of it: room\nattic.dark = false, by its condition")
        .says("/set mood wary", "mood = \"wary\"")
        .says("/show attic.dark", "attic.dark = true")
        .says("/show arm.part_of", "arm.part_of = \"robot\"");
}

#[test]
fn show_lists_only_so_many_members() {
    let reply = Watch::of(&WORLD.replace("copies = 2", "copies = 10000")).send("/show stub");
    let text = reply["text"].as_str().unwrap();
    assert!(text.ends_with(", stub_50, and 9950 more"), "{text}");
}

#[test]
fn set_keeps_to_one_of() {
    Watch::of(WORLD)
        .says(
            "/set mood cross",
            "`mood` must be one of \"calm\", \"wary\".",
        )
        .says(
            "/set stub_1.wax blue",
            "`stub_1.wax` must be one of \"white\", \"red\".",
        )
        .says(
            "/set stub.wax red",
            "`stub` is a kind; name one, such as `stub_1`.",
        )
        .says("/set stub 3", "`stub` is a kind, and not a var.")
        .says("/set stub_1.wax red", "stub_1.wax = \"red\"")
        .says("/show mood", "mood = \"calm\"");
}

#[test]
fn set_darkens_a_room_though_no_script_does() {
    let mut watch = Watch::of(WORLD);
    assert_eq!(watch.send("/set hall.dark true")["outcome"], "done");
    watch
        .says(
            "look",
            "Darkness\nIt is pitch dark, and you can't see a thing.",
        )
        .says(
            "/set attic.dark true",
            "The `dark` of `attic` is a condition; set what that tests.",
        )
        .says(
            "/set cup.dark true",
            "`cup` is not a room, so it has no `dark`.",
        );
    watch.send("undo");
    watch.send("undo");
    watch.says("/show hall.dark", "hall.dark = false");
}

#[test]
fn set_fixes_a_part_on_though_no_script_does() {
    let mut watch = Watch::of(WORLD);
    watch
        .says("/fetch robot", "Fetched.")
        .says("/set cup.part_of robot", "cup.part_of = \"robot\"")
        .says("take cup", "The cup is part of the robot.")
        .says("/set arm.part_of nowhere", "arm.part_of = \"nowhere\"")
        .says("drop arm", "Dropped.")
        .says("/set arm.part_of hall", "`hall` cannot have parts.")
        .says(
            "/set robot.badge.part_of cup",
            "`robot.badge` cannot be made a part.",
        );
    assert_eq!(watch.send("/set robot.part_of cup")["outcome"], "fault");
    watch.says("/show robot.part_of", "robot.part_of = \"nowhere\"");
}

#[test]
fn fetch_and_jump_take_a_kind() {
    let mut watch = Watch::of(WORLD);
    watch
        .says("/fetch candle", "Fetched stub_1.")
        .says("/fetch stub", "Fetched stub_2.")
        .says("/fetch stub", "You hold every `stub` already.")
        .says("/fetch cave", "No thing is of the kind `cave`.")
        .says(
            "/fetch hall.floor",
            "`hall.floor` is a detail, and cannot be moved.",
        )
        .says("/fetch arm", "Fetched.")
        .says("/show arm", "arm is in player\ntrue of it: item")
        .says("/jump candle", "No room is of the kind `candle`.");
    assert_eq!(watch.send("/jump cave")["room"], "pit");
}

#[test]
fn a_trace_names_the_kind_of_a_rule_and_tells_of_if_try() {
    let mut watch = Watch::of(WORLD);
    watch
        .says("/fetch stub", "Fetched stub_1.")
        .says("/fetch cup", "Fetched.")
        .says("/trace", "Tracing is on.")
        .says("put cup on stub", "[game.toml:9:3 rule on put_on * candle: fires]\nWax.")
        .says(
            "pull stub",
            "[game.toml:7:3 rule on pull candle: no, its `when` is false]\n[game.toml:8:3 rule on pull: fires]\n\
             [game.toml:8:27 if try open robot: refused, and rolled back]\nShut.",
        )
        .says("/fetch robot", "Fetched.");
    let reply = watch.send("pull cup");
    let text = reply["text"].as_str().unwrap();
    assert!(
        text.contains("[game.toml:8:27 if try open robot: done]"),
        "{text}"
    );
}

#[test]
fn a_reload_keeps_copies_parts_darkness_and_varying_text() {
    let mut watch = Watch::of(WORLD);
    for line in [
        "look",
        "take cup",
        "drop cup",
        "/set mood wary",
        "/set stub_2.on true",
        "/set stub_2.wax red",
        "/set pit.dark false",
        "/set arm.part_of nowhere",
        "/set stub_1.part_of robot",
    ] {
        assert_eq!(watch.send(line)["outcome"], "done", "{line}");
    }
    watch
        .save("game.toml", &WORLD.replace("copies = 2", "copies = 3 "))
        .says("/show mood", "[Reloaded.]\nmood = \"wary\"")
        .says("look", "Hall\nThree.\nYou can see a cup here.")
        .says("/show stub_2.on", "stub_2.on = true")
        .says("/show stub_2.wax", "stub_2.wax = \"red\"")
        .says("/show stub_3.on", "stub_3.on = false")
        .says("/show pit.dark", "pit.dark = false")
        .says("/show arm", "arm is in attic\ntrue of it: item")
        .says("/show stub_1.part_of", "stub_1.part_of = \"robot\"");
    watch
        .save("game.toml", &WORLD.replace("wary", "cross"))
        .send("");
    watch.says("/show mood", "mood = \"calm\"");
    assert_eq!(watch.errors(), "");
}

const EVENING: &str = r#"world = { title = "Test", start = "hall" }
clock.start = "20:00"
rooms = { hall.exits.north = "study", study.exits.south = "hall" }
subjects.debt = {}
scenes.storm = { begins = "20:01", lasts = 5 }
npcs.cat.in = "hall"
npcs.bob = { in = "hall", schedule = [{ say = "Ahem." }] }
"#;

#[test]
fn show_and_set_know_of_the_clock_scenes_subjects_and_errands() {
    Watch::of(EVENING)
        .says("/show storm", "the scene storm has not begun")
        .says(
            "/show debt",
            "debt is not known\ntrue of it: subject, proper",
        )
        .says(
            "/show bob",
            "bob is in hall\ntrue of it: npc\nits schedule is at step 1 (game.toml:7:39)",
        )
        .says("/set cat.goal study", "cat.goal = \"study\"")
        .says("/set time 21:30", "time = 21:30")
        .says("wait", "Time passes.\nThe cat goes north.\nAhem.")
        .says(
            "/show",
            "score = 0\ntime = 21:31\nthe scene storm is playing, at turn 0",
        );
}

#[test]
fn trace_tells_of_steps_and_scenes() {
    let mut watch = Watch::of(EVENING);
    watch.send("/trace");
    let reply = watch.send("wait");
    let text = reply["text"].as_str().unwrap();
    for line in ["step 1 of bob: under way]", "scene storm: begins]"] {
        assert!(text.contains(line), "{text}");
    }
}
