//! The lines that explain a world's keys: a compass if they go all eight ways, and otherwise a list.

use std::collections::BTreeSet;

use crossterm::style::Stylize;
use indexmap::IndexMap;
use unicode_width::UnicodeWidthStr;

use super::layout::wrap;
use crate::Key;
use crate::diagnostic::printable;

const GAP: &str = "   ";

/// How keys with names are shown. The middle of the keypad has no legend of its own.
const LEGENDS: [(&str, &str); 13] = [
    ("up", "↑"),
    ("down", "↓"),
    ("left", "←"),
    ("right", "→"),
    ("page_up", "PgUp"),
    ("page_down", "PgDn"),
    ("home", "Home"),
    ("end", "End"),
    ("centre", ""),
    ("space", "Space"),
    ("enter", "Enter"),
    ("backspace", "Backspace"),
    ("escape", "Esc"),
];

/// A command, with every key that stands for it.
#[derive(Clone, Default)]
struct Entry {
    keys: String,
    command: String,
    /// Its row and column on a keypad, if it is a direction or has the middle key.
    place: Option<(usize, usize)>,
}

/// Three rows of three entries.
type Keypad = [[Entry; 3]; 3];

/// The row and column of a keypad's middle key.
const MIDDLE: (usize, usize) = (1, 1);

impl Entry {
    fn width(&self) -> usize {
        self.keys.width() + 1 + self.command.width()
    }

    /// The keys in bold and then the command, each filled out to a width.
    fn padded(&self, keys: usize, command: usize) -> String {
        let fill = |text: &str, width: usize| " ".repeat(width.saturating_sub(text.width()));
        let (after_keys, after_command) = (fill(&self.keys, keys), fill(&self.command, command));
        format!(
            "{}{after_keys} {}{after_command}",
            self.keys.as_str().bold(),
            self.command
        )
    }
}

/// The ways to explain the keys within `columns`, the clearest first. The last has no lines, for a window with no room.
pub fn layouts(keys: &[Key], columns: usize) -> impl Iterator<Item = Vec<String>> + use<> {
    let entries = entries(keys);
    compass(&entries, columns)
        .into_iter()
        .chain([list(&entries, columns), Vec::new()])
}

/// An entry for each command, in the order of its first key.
fn entries(keys: &[Key]) -> Vec<Entry> {
    let mut entries: IndexMap<String, Entry> = IndexMap::new();
    for key in keys {
        let command = printable(&key.command).replace('\n', " ");
        let entry = entries.entry(command.clone()).or_insert_with(|| Entry {
            keys: String::new(),
            command,
            place: key
                .step
                .map(|(down, across)| ((down + 1) as usize, (across + 1) as usize)),
        });
        let with_key = format!("{} {}", entry.keys, printable(legend(&key.name)));
        entry.keys = with_key.trim().into();
        if key.name == "centre" || key.name == "5" {
            entry.place.get_or_insert(MIDDLE);
        }
    }
    for entry in entries.values_mut() {
        if entry.keys.is_empty() {
            entry.keys = "Centre".into();
        }
    }
    entries.into_values().collect()
}

fn legend(key_name: &str) -> &str {
    match LEGENDS.iter().find(|(name, _)| *name == key_name) {
        Some((_, legend)) => legend,
        None => key_name,
    }
}

/// The entries that make up a keypad, and the others. There is no keypad unless all eight directions have a key.
fn split_keypad(entries: &[Entry]) -> Option<(Keypad, Vec<Entry>)> {
    let mut keypad = Keypad::default();
    let mut filled = BTreeSet::new();
    let mut others = Vec::new();
    for entry in entries {
        if let Some((row, column)) = entry.place
            && filled.insert((row, column))
        {
            keypad[row][column] = entry.clone();
        } else {
            others.push(entry.clone());
        }
    }
    filled.remove(&MIDDLE);
    (filled.len() == 8).then_some((keypad, others))
}

/// The keypad's three lines, with its columns aligned, and their width.
fn draw_keypad(keypad: &Keypad) -> (Vec<String>, usize) {
    let mut lines = vec![String::new(); 3];
    let mut width = 0;
    for column in 0..3 {
        let entries = keypad.each_ref().map(|row| &row[column]);
        let keys_width = entries
            .iter()
            .map(|entry| entry.keys.width())
            .fold(0, usize::max);
        let command_width = entries
            .iter()
            .map(|entry| entry.command.width())
            .fold(0, usize::max);
        let gap = if column == 0 { "" } else { GAP };
        for (line, entry) in lines.iter_mut().zip(entries) {
            line.extend([gap, &entry.padded(keys_width, command_width)]);
        }
        width += gap.len() + keys_width + 1 + command_width;
    }
    (lines, width)
}

/// Three rows laid out as the directions are, with the other keys beside them or else below.
fn compass(entries: &[Entry], columns: usize) -> Option<Vec<String>> {
    let (keypad, others) = split_keypad(entries)?;
    let (mut lines, width) = draw_keypad(&keypad);
    let spare = columns.checked_sub(width)?.saturating_sub(GAP.len());
    let beside = list(&others, spare);
    if beside.len() <= lines.len() && others.iter().all(|entry| entry.width() <= spare) {
        for (line, more) in lines.iter_mut().zip(beside) {
            line.extend([GAP, &more]);
        }
    } else {
        lines.extend(list(&others, columns));
    }
    Some(lines.iter().map(|line| line.trim_end().into()).collect())
}

/// As many entries to a line as fit. One that is wider than a whole line is wrapped.
fn list(entries: &[Entry], columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut columns_left = 0;
    for entry in entries {
        let needed = GAP.len() + entry.width();
        if let Some(line) = lines.last_mut()
            && needed <= columns_left
        {
            line.extend([GAP, &entry.padded(0, 0)]);
            columns_left -= needed;
        } else if entry.width() > columns {
            lines.extend(wrap(&format!("{} {}", entry.keys, entry.command), columns));
            columns_left = 0;
        } else {
            lines.push(entry.padded(0, 0));
            columns_left = columns - entry.width();
        }
    }
    lines
}
