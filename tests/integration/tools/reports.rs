//! `advent::tools`, as another program calls it: sources in, and typed reports out.

use advent::World;
use advent::tools::{self, CheckReport, MapFormat, SolveOptions, Stage, Verdict};

const PIT: &str = r#"world = { title = "The Pit", start = "hall" }
rooms.hall.exits = { north = "garden", down = "pit" }
rooms.garden.on_enter = 'win "Fresh air."'
rooms.pit = {}
"#;

fn pit() -> World {
    World::from_text("pit.toml", PIT).unwrap()
}

/// Checks a world whose main file includes one with the text `part`.
fn check_with_part(part: &'static [u8]) -> CheckReport {
    let main = "world = { title = 'Hall', start = 'hall', include = ['part.toml'] }";
    tools::check("game/hall.toml", main.into(), |name| {
        assert_eq!(name, "part.toml");
        Ok(part.into())
    })
}

#[test]
fn check_locates_an_error_in_an_included_file() {
    let report = check_with_part(b"\nrooms.hall.exits.north = 'hal'");
    assert!(report.loaded.is_err());
    let [error] = &report.findings[..] else {
        panic!("{report:?}");
    };
    let start = error.start.as_ref().unwrap();
    assert_eq!((&*start.file, start.line), ("game/part.toml", 2));
    assert_eq!(error.warning, None);
    assert!(error.hint.as_ref().unwrap().contains("`hall`"));
    assert_eq!(error.render(false), report.loaded.unwrap_err().to_string());
}

#[test]
fn check_gives_the_world_with_its_size_and_its_warnings() {
    let report = check_with_part(b"rooms.hall.name = 'Caf\xe9'\nitems.cup.in = 'hall'");
    let warnings: Vec<_> = report.findings.iter().map(|found| found.warning).collect();
    assert_eq!(warnings, [Some("encoding")]);
    let loaded = report.loaded.unwrap();
    assert_eq!((loaded.rooms, loaded.things, loaded.rules), (1, 1, 0));
}

#[test]
fn test_reports_differences_and_coverage_and_its_blessing_passes() {
    let world = pit();
    let report = tools::test(&world, b"Hall\r\n\r\n> down\r\nCellar\r\n".into()).unwrap();
    let [difference] = &report.differences[..] else {
        panic!("{:?}", report.differences);
    };
    assert_eq!(difference.line, 3);
    assert_eq!(difference.input.as_deref(), Some("down"));
    assert_eq!(
        (&*difference.expected, &*difference.actual),
        ("Cellar", "Pit")
    );
    assert_eq!(report.blessed(), "Hall\r\n\r\n> down\r\nPit\r\n");

    let coverage = tools::coverage(&world, &[report]);
    assert_eq!((coverage.total, coverage.missed.len()), (3, 1));
    assert!(coverage.missed[0].contains("garden"));

    let malformed = tools::test(&world, b"\n% seed x".into()).err().unwrap();
    assert_eq!(malformed.line, 2);
}

#[test]
fn map_draws_in_either_format() {
    assert!(tools::map(&pit(), MapFormat::Svg).starts_with("<svg"));
    assert!(tools::map(&pit(), MapFormat::Dot).starts_with("digraph \"The Pit\""));
}

#[test]
fn solve_finds_a_soft_lock_unless_its_caller_stops_it() {
    let solution = tools::solve(&pit(), SolveOptions::default(), |_| None);
    assert_eq!(solution.verdict(), Verdict::Flawed);
    assert_eq!(solution.soft_locks[0].path.commands, ["go down"]);

    let stop = |stage| (stage == Stage::Reading).then(|| "enough".to_string());
    let solution = tools::solve(&pit(), SolveOptions::default(), stop);
    assert_eq!(solution.verdict(), Verdict::Undecided);
    assert_eq!(solution.undecided.as_deref(), Some("enough"));
}
