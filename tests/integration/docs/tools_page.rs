//! The pages about the tools show what they really print.

use crate::common::advent_in;
use serde_json::Value;

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// Saves the page's world and transcript under `name`, and runs its `count` commands.
fn check(page: &str, name: &str, count: usize) {
    let folder = tempfile::tempdir().unwrap();
    for ending in ["toml", "transcript"] {
        if let Some(block) = blocks(page, ending).next() {
            std::fs::write(folder.path().join(format!("{name}.{ending}")), block).unwrap();
        }
    }
    assert_eq!(blocks(page, "text").count(), count);
    for (command, shown) in blocks(page, "text").map(|block| block.split_once('\n').unwrap()) {
        let run = advent_in(
            folder.path(),
            &command.split(' ').skip(2).collect::<Vec<_>>(),
            b"",
        );
        match serde_json::from_str::<Value>(shown) {
            Ok(object) => assert_eq!(run.json_lines(), [object]),
            Err(_) => assert_eq!(run.stderr + &run.stdout, shown),
        }
    }
}

#[test]
fn each_tool_prints_what_its_page_shows() {
    check(include_str!("../../../docs/tools.md"), "shed", 3);
}

#[test]
fn the_solver_prints_what_its_page_shows() {
    check(include_str!("../../../docs/solver.md"), "well", 2);
}
