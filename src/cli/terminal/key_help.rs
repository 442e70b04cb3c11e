//! The lines that explain a world's keys: a compass if they go all eight ways, and otherwise a list.

use crossterm::style::Stylize;
use unicode_width::UnicodeWidthStr;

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

/// The ways to explain the keys within `columns`, the clearest first. The last is not to.
pub fn choices(keys: &[Key], columns: usize) -> impl Iterator<Item = Vec<String>> + use<> {
    let entries = entries(keys);
    compass(&entries, columns)
        .into_iter()
        .chain([list(&entries, columns), Vec::new()])
}

fn entries(keys: &[Key]) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    for Key {
        name: key,
        command,
        step,
        ..
    } in keys
    {
        let shown = printable(command).replace('\n', " ");
        let index = entries
            .iter()
            .position(|entry| entry.command == shown)
            .unwrap_or_else(|| {
                entries.push(Entry {
                    command: shown,
                    place: step.map(|(down, across)| ((down + 1) as usize, (across + 1) as usize)),
                    ..Entry::default()
                });
                entries.len() - 1
            });
        let entry = &mut entries[index];
        let legend = LEGENDS
            .iter()
            .find(|(name, _)| name == key)
            .map_or(key.as_str(), |(_, legend)| legend);
        entry.keys = format!("{} {}", entry.keys, printable(legend))
            .trim()
            .into();
        entry.place = entry
            .place
            .or((key == "centre" || key == "5").then_some((1, 1)));
    }
    entries
        .iter_mut()
        .filter(|entry| entry.keys.is_empty())
        .for_each(|entry| entry.keys = "Centre".into());
    entries
}

/// Three rows laid out as the directions are, with the other keys beside them or else below.
fn compass(entries: &[Entry], columns: usize) -> Option<Vec<String>> {
    let (mut pad, mut others): ([[Option<&Entry>; 3]; 3], Vec<Entry>) = Default::default();
    for entry in entries {
        match entry
            .place
            .filter(|&(row, column)| pad[row][column].is_none())
        {
            Some((row, column)) => pad[row][column] = Some(entry),
            None => others.push(entry.clone()),
        }
    }
    let blank = Entry::default();
    pad[1][1].get_or_insert(&blank);
    let pad: Vec<Vec<&Entry>> = pad
        .iter()
        .map(|row| row.iter().copied().collect())
        .collect::<Option<_>>()?;
    let widest = |column: usize, part: fn(&Entry) -> &str| {
        pad.iter().map(|row| part(row[column]).width()).max()
    };
    let widths: Vec<(usize, usize)> = (0..3)
        .filter_map(|column| {
            widest(column, |entry| &entry.keys).zip(widest(column, |entry| &entry.command))
        })
        .collect();
    let width = widths
        .iter()
        .map(|(keys, command)| keys + 1 + command)
        .sum::<usize>()
        + 2 * GAP.len();
    let spare = columns.checked_sub(width)?.saturating_sub(GAP.len());
    let row = |row: &Vec<&Entry>| {
        let cells = row
            .iter()
            .zip(&widths)
            .map(|(entry, &(keys, command))| entry.padded(keys, command));
        cells.collect::<Vec<_>>().join(GAP)
    };
    let mut lines: Vec<String> = pad.iter().map(row).collect();
    let beside = list(&others, spare);
    if beside.len() <= lines.len() && others.iter().all(|entry| entry.width() <= spare) {
        lines
            .iter_mut()
            .zip(beside)
            .for_each(|(line, more)| line.extend([GAP, &more]));
    } else {
        lines.extend(list(&others, columns));
    }
    Some(lines.iter().map(|line| line.trim_end().into()).collect())
}

/// As many entries to a line as fit. One that is wider than a whole line is wrapped.
fn list(entries: &[Entry], columns: usize) -> Vec<String> {
    let (mut lines, mut room): (Vec<String>, usize) = Default::default();
    for entry in entries {
        match (
            lines.last_mut(),
            room.checked_sub(GAP.len() + entry.width()),
        ) {
            (Some(line), Some(left)) => {
                line.extend([GAP, &entry.padded(0, 0)]);
                room = left;
            }
            _ if entry.width() > columns => {
                lines.extend(super::layout::wrap(
                    &format!("{} {}", entry.keys, entry.command),
                    columns,
                ));
                room = 0;
            }
            _ => {
                lines.push(entry.padded(0, 0));
                room = columns - entry.width();
            }
        }
    }
    lines
}
