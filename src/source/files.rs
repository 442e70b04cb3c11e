//! Gathers the library, a world's main file and the files that it includes.

use rustc_hash::FxHashSet;
use toml::de::{DeTable, DeValue};

use super::{Document, Text, decode, misplaced, normalise, reader, toml_errors, toml_slips};
use crate::diagnostic::{GIVES_ADVICE, Problem, Report, Sources, Span, limits};

macro_rules! library {
    ($($name:literal),*) => {
        [$((concat!("library/", $name), include_str!(concat!("../../worlds/library/", $name)))),*]
    };
}

pub const LIBRARY: [(&str, &str); 13] = library!(
    "words.toml",
    "parser.toml",
    "game.toml",
    "clock.toml",
    "subjects.toml",
    "seeing.toml",
    "moving.toml",
    "things.toml",
    "people.toml",
    "acting.toml",
    "gestures.toml",
    "restoring.toml",
    "page.toml"
);

/// Reads a file by its path within the world's folder, or says why it cannot.
pub type ReadFile<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<u8>, String>;

pub struct Documents {
    pub library: Vec<Document>,
    /// The main file first, and each file before those that it includes.
    pub world: Vec<Document>,
    /// The start of the main file.
    pub top: Span,
    /// The offset at which the library's files start.
    pub library_start: u32,
}

impl Documents {
    /// The world's documents and then the library's, each with whether it is the library's.
    pub fn all(&self) -> impl Iterator<Item = (&Document, bool)> {
        self.world
            .iter()
            .map(|document| (document, false))
            .chain(self.library.iter().map(|document| (document, true)))
    }
}

/// Reads a world. There are no documents if a file could not be read as TOML at all.
pub fn load(
    path: &str,
    bytes: Vec<u8>,
    read: ReadFile,
    sources: &mut Sources,
    report: &mut Report,
) -> Option<Documents> {
    let (folder, name) = path.split_at(
        path.rfind(['/', std::path::MAIN_SEPARATOR])
            .map_or(0, |at| at + 1),
    );
    let seen = FxHashSet::from_iter([name.to_string()]);
    let mut loader = Loader {
        folder,
        read,
        sources,
        report,
        seen,
        total_bytes: 0,
        documents: Vec::new(),
        is_complete: true,
    };
    loader.add(name, bytes, Span::STAND_IN, 0);
    let Loader {
        documents: world,
        is_complete,
        ..
    } = loader;
    let library_start = sources.end();
    let mut library = parse_library(&LIBRARY, sources, report);
    drop_unneeded_verbs(&mut library, &world);
    is_complete.then_some(Documents {
        library,
        world,
        top: Span::new(0, 0..0),
        library_start,
    })
}

/// The library has verbs about the time only for a world with a clock, and about notes only for one with subjects.
fn drop_unneeded_verbs(library: &mut [Document], world: &[Document]) {
    for (document, (name, _)) in library.iter_mut().zip(LIBRARY) {
        let is_needed = match name {
            "library/clock.toml" => world.iter().any(|own| own.clock.is_some()),
            "library/subjects.toml" => world.iter().any(|own| !own.subjects.is_empty()),
            _ => true,
        };
        if !is_needed {
            document.verbs.0.clear();
            document.rules.clear();
        }
    }
}

/// The library is built in with whatever line ends the checkout gave it.
fn parse_library(
    files: &[(&str, &str)],
    sources: &mut Sources,
    report: &mut Report,
) -> Vec<Document> {
    files
        .iter()
        .filter_map(|&(name, text)| parse(name.into(), normalise(text.into()), sources, report))
        .collect()
}

struct Loader<'a> {
    folder: &'a str,
    read: ReadFile<'a>,
    sources: &'a mut Sources,
    report: &'a mut Report,
    seen: FxHashSet<String>,
    total_bytes: usize,
    documents: Vec<Document>,
    /// Whether every file so far could be read as TOML.
    is_complete: bool,
}

impl Loader<'_> {
    fn fail(&mut self, problem: Problem, span: Span) {
        self.report.add(problem.at(span));
        self.is_complete = false;
    }

    fn add(&mut self, name: &str, bytes: Vec<u8>, included_at: Span, depth: usize) {
        self.total_bytes += bytes.len();
        if self.total_bytes > limits::SOURCE_BYTES {
            return self.fail(Problem::SourceTooLarge, included_at);
        }
        let shown = format!("{}{name}", self.folder);
        let Some(document) = parse(shown, decode(bytes), self.sources, self.report) else {
            self.is_complete = false;
            return;
        };
        let includes = document
            .world
            .as_ref()
            .map(|header| header.include.to_vec())
            .unwrap_or_default();
        let beside = name.rsplit_once('/').map_or("", |(folder, _)| folder);
        self.documents.push(Document {
            folder: beside.into(),
            ..document
        });
        for include in includes
            .iter()
            .filter(|include| include.span != Span::STAND_IN)
        {
            if self.total_bytes <= limits::SOURCE_BYTES && self.seen.len() <= limits::SOURCE_FILES {
                self.include(include, beside, depth + 1);
            }
        }
    }

    /// Loads a file from `beside` the one that names it, or else from the top of the world's folder.
    fn include(&mut self, path: &Text, beside: &str, depth: usize) {
        let mut problem = Problem::OutsideFolder(path.value.clone());
        let candidates = [resolve(beside, path), resolve("", path)];
        for name in candidates.into_iter().flatten() {
            if self.seen.contains(&name) {
                return;
            }
            match (self.read)(&name) {
                Ok(bytes) => return self.add_included(&name, bytes, path.span, depth),
                Err(reason) => {
                    let name = path.value.clone();
                    problem = Problem::Unreadable { name, reason };
                }
            }
        }
        let written = self.sources.text(path.span);
        if path.contains(char::is_control) && written.contains('\\') {
            let cure = toml_slips::with_slashes(written);
            self.report
                .add(toml_slips::backslash_error(path.span).fix(path.span, cure));
            self.is_complete = false;
            return;
        }
        self.fail(problem, path.span);
    }

    fn add_included(&mut self, name: &str, bytes: Vec<u8>, included_at: Span, depth: usize) {
        self.seen.insert(name.into());
        if self.seen.len() > limits::SOURCE_FILES {
            self.fail(Problem::TooManyFiles, included_at);
        } else if depth > limits::DEPTH {
            self.fail(Problem::TooDeep("includes are nested"), included_at);
        } else {
            self.add(name, bytes, included_at, depth);
        }
    }
}

/// `path` from `folder`, as a path from the top of the world's folder. There is none if it leads out.
pub fn resolve(folder: &str, path: &str) -> Option<String> {
    if path.starts_with(['/', '\\']) || path.contains(':') {
        return None;
    }
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop()?;
            }
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

fn parse(
    name: String,
    text: String,
    sources: &mut Sources,
    report: &mut Report,
) -> Option<Document> {
    let file = sources.add(name, text);
    let base = file.base;
    let (table, errors) = DeTable::parse_recoverable(&file.text);
    let mut table = table.into_inner();
    let too_deep = nested_too_deep(&table).map(|range| Span::new(base, range));
    if errors.is_empty() && too_deep.is_none() {
        let mut unread_ids = Vec::new();
        if GIVES_ADVICE {
            unread_ids = misplaced::take_out(&mut table, &file.text, base, report);
            unread_ids.extend(ids_under_unknown_headers(&table));
        }
        let sizes = repeated_sizes(&table, base);
        return Some(Document {
            unread_ids,
            sizes,
            ..reader::read(table, base, report)
        });
    }
    dismantle(table);
    if !GIVES_ADVICE {
        report.add(Problem::Toml("this does not parse".into()).at(Span::new(base, 0..0)));
    } else if let Some(error) = toml_slips::other_format(&file.text, base) {
        report.add(error);
    } else if file.text.chars().take(2).any(|letter| letter == '\0') {
        let reason = "it is binary, or UTF-16 without a byte-order mark; save it as UTF-8".into();
        report.add(
            Problem::Unreadable {
                name: file.name.clone(),
                reason,
            }
            .at(Span::new(base, 0..0)),
        );
    } else if let Some(span) = too_deep {
        report.add(Problem::TooDeep("tables and lists are nested").at(span));
    } else {
        toml_errors::report(&errors, base, sources, report);
    }
    None
}

/// The ids under a header that is misspelt, as in `[room.hall]`.
fn ids_under_unknown_headers(table: &DeTable) -> Vec<String> {
    let unknown = table
        .iter()
        .filter(|(key, _)| !Document::DECLARING.contains(&&**key.get_ref()));
    let ids = unknown
        .filter_map(|(_, value)| value.get_ref().as_table())
        .flat_map(|table| table.keys());
    ids.map(|id| id.get_ref().to_string()).collect()
}

/// See [`Document::sizes`].
fn repeated_sizes(document: &DeTable, base: u32) -> Vec<(Span, usize)> {
    let mut sizes = Vec::new();
    for header in ["kinds", "items", "npcs"] {
        let entries = document
            .get(header)
            .and_then(|table| table.get_ref().as_table());
        for (id, entry) in entries.into_iter().flatten() {
            let entry = entry.get_ref();
            if header == "kinds" || entry.get("copies").or(entry.get("kind")).is_some() {
                sizes.push((Span::new(base, id.span()), size(entry)));
            }
        }
    }
    sizes
}

fn size(value: &DeValue) -> usize {
    const SMALLEST: usize = 8;
    let inside: usize = match value {
        DeValue::String(text) => text.len(),
        DeValue::Array(items) => items.iter().map(|item| size(item.get_ref())).sum(),
        DeValue::Table(table) => table
            .iter()
            .map(|(key, value)| key.get_ref().len() + size(value.get_ref()))
            .sum(),
        _ => 0,
    };
    SMALLEST + inside
}

/// The location of a value that is nested past the limit.
fn nested_too_deep(table: &DeTable) -> Option<std::ops::Range<usize>> {
    let mut pending: Vec<_> = table.values().map(|value| (value, 1)).collect();
    while let Some((value, depth)) = pending.pop() {
        match value.get_ref() {
            _ if depth > limits::DEPTH => return Some(value.span()),
            DeValue::Table(table) => pending.extend(table.values().map(|inner| (inner, depth + 1))),
            DeValue::Array(items) => pending.extend(items.iter().map(|inner| (inner, depth + 1))),
            _ => {}
        }
    }
    None
}

/// Drops a tree of any depth without recursion.
pub fn dismantle(table: DeTable) {
    let mut pending = vec![DeValue::Table(table)];
    while let Some(value) = pending.pop() {
        match value {
            DeValue::Table(table) => {
                pending.extend(table.into_iter().map(|(_, inner)| inner.into_inner()))
            }
            DeValue::Array(items) => {
                pending.extend(items.into_iter().map(toml::Spanned::into_inner))
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_library_is_the_same_from_a_checkout_with_windows_line_ends() {
        for (name, text) in LIBRARY {
            let text = text.replace('\r', "");
            let mut sources = Sources::default();
            parse_library(
                &[(name, &text.replace('\n', "\r\n"))],
                &mut sources,
                &mut Report::default(),
            );
            assert_eq!(sources.text(Span::new(0, 0..text.len())), text);
        }
    }
}
