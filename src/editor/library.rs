//! The library's verbs and messages, as written.

use std::sync::OnceLock;

use super::roles::TABLES;
use super::source_file::SourceFile;
use super::toml::NodeId;
use crate::diagnostic::NameKind;
use crate::source::LIBRARY;

/// Each of the library's files that declares names of this kind, with the table that holds them.
fn tables(kind: NameKind) -> impl Iterator<Item = (&'static SourceFile, NodeId)> {
    static FILES: OnceLock<Vec<SourceFile>> = OnceLock::new();
    let files = FILES.get_or_init(|| {
        let file =
            |&(name, text): &(&str, &str)| SourceFile::new(name.into(), String::new(), text.into());
        LIBRARY.iter().map(file).collect()
    });
    let header = TABLES.iter().find(|(_, declared)| *declared == kind);
    files
        .iter()
        .filter_map(move |file| Some((file, file.tree().find(&[header?.0])?)))
}

pub fn find(kind: NameKind, id: &str) -> Option<(&'static SourceFile, NodeId)> {
    tables(kind).find_map(|(file, table)| Some((file, file.tree().child(table, id)?)))
}

pub fn ids(kind: NameKind) -> impl Iterator<Item = &'static str> {
    tables(kind).flat_map(|(file, table)| {
        let tree = file.tree();
        tree.nodes[table]
            .children
            .iter()
            .map(|&child| tree.name(child))
    })
}
