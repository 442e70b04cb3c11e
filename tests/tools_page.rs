//! The page about the tools shows what they really print.

mod common;

use common::advent_in;
use serde_json::Value;

const PAGE: &str = include_str!("../docs/tools.md");

fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    PAGE.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
fn each_command_prints_what_the_page_shows() {
    let folder = tempfile::tempdir().unwrap();
    for ending in ["toml", "transcript"] {
        std::fs::write(folder.path().join(format!("shed.{ending}")), blocks(ending).next().unwrap()).unwrap();
    }
    assert_eq!(blocks("text").count(), 3);
    for (command, shown) in blocks("text").map(|block| block.split_once('\n').unwrap()) {
        let run = advent_in(folder.path(), &command.split(' ').skip(2).collect::<Vec<_>>(), b"");
        match serde_json::from_str::<Value>(shown) {
            Ok(object) => assert_eq!(run.json_lines(), [object]),
            Err(_) => assert_eq!(run.stderr + &run.stdout, shown),
        }
    }
}
