//! Says what was meant by a command line that has a word too many.

use std::path::Path;

use super::worlds;
use crate::diagnostic::closest;

/// What other tools call each command.
const SYNONYMS: [(&str, &[&str]); 6] = [
    ("play", &["run", "start", "open", "load", "launch", "exec"]),
    ("new", &["init", "create", "make"]),
    (
        "check",
        &["build", "compile", "lint", "validate", "verify", "debug"],
    ),
    ("solve", &["prove", "walkthrough"]),
    ("map", &["draw", "graph"]),
    ("export", &["publish", "release", "html", "web", "package"]),
];

/// `typed` are the words after the program's name.
pub fn advice(typed: &[String], definition: &clap::Command) -> Option<String> {
    let [first, second, ..] = typed else {
        return None;
    };
    let after_command = &typed[usize::from(worlds::COMMAND_NAMES.contains(&first.as_str()))..];
    let plain: Vec<&str> = after_command
        .iter()
        .map(String::as_str)
        .take_while(|word| !word.starts_with('-'))
        .collect();
    let joined = plain.join(" ");
    if plain.len() > 1
        && [joined.clone(), format!("{joined}.toml")]
            .iter()
            .any(|path| Path::new(path).is_file())
    {
        return Some(format!(
            "a name with a space in it goes in quotes: \"{joined}\""
        ));
    }
    if let ("export" | "map", [world, output]) = (first.as_str(), &plain[..]) {
        return Some(format!(
            "the file to write follows `-o`: `advent {first} {world} -o {output}`"
        ));
    }
    let options = definition
        .get_subcommands()
        .flat_map(clap::Command::get_arguments);
    let mut long_names = options.filter_map(clap::Arg::get_long);
    if let Some(name) = long_names.find(|name| typed.contains(&format!("-{name}"))) {
        return Some(format!("this option takes two dashes: `--{name}`"));
    }
    misplaced_command(first, second)
}

/// What is wrong with two plain words, if one of them was meant as a command.
fn misplaced_command(first: &str, second: &str) -> Option<String> {
    if first.starts_with('-') || second.starts_with('-') || worlds::COMMAND_NAMES.contains(&first) {
        return None;
    }
    if worlds::COMMAND_NAMES.contains(&second) {
        return Some(format!("the command goes first: `advent {second} {first}`"));
    }
    if first.contains(['.', '/', '\\']) || worlds::Origin::find(Path::new(first)).is_ok() {
        return None;
    }
    let word = first.to_lowercase();
    let synonym = SYNONYMS
        .iter()
        .find(|(_, words)| words.contains(&word.as_str()));
    let meant = synonym
        .map(|&(command, _)| command)
        .or(closest(&word, worlds::COMMAND_NAMES));
    let advice = match meant {
        Some(command) => format!("did you mean `advent {command} {second}`?"),
        None => format!("the commands are {}", worlds::COMMAND_NAMES.join(", ")),
    };
    Some(format!("there is no command called `{first}`; {advice}"))
}
