//! Compiles pictures: text art and images.

use std::sync::Arc;

use crate::diagnostic::{Problem, Report, printable};
use crate::source::{self, Documents, ImageTable, Located};
use crate::world::words::lower;
use crate::world::{Image, Picture};

pub fn run(documents: &Documents, report: &mut Report) -> Vec<Picture> {
    documents
        .world
        .iter()
        .flat_map(|document| document.pictures.iter())
        .map(|(id, picture)| match picture {
            source::Picture::Text(text) => Picture::Art(art(text)),
            source::Picture::Table(table) => Picture::Image(Arc::new(image(id, table, report))),
        })
        .collect()
}

fn image(id: &str, table: &Located<ImageTable>, report: &mut Report) -> Image {
    if table.file.is_none() {
        report.add(Problem::missing("an image", "`file`").at(table.span));
    }
    if table.alt.is_none() {
        let hint =
            "say what it shows, for players who cannot see it; `alt = \"\"` is for mere decoration";
        let diagnostic = Problem::missing("an image", "`alt`").at(table.span);
        report.add(diagnostic.hint(hint.to_string()));
    }
    let alt = printable(table.alt.as_ref().map_or("", |alt| alt.as_str()));
    Image {
        id: lower(id).into(),
        alt: alt.split_whitespace().collect::<Vec<_>>().join(" "),
        media_type: table.contents.media_type,
        bytes: table.contents.bytes.clone(),
    }
}

/// The picture without trailing space, and with tabs as the spaces that an editor shows.
fn art(written: &str) -> String {
    let untabbed = |line: &str| {
        let (mut text, mut column) = (String::new(), 0);
        for letter in line.trim_end().chars() {
            let (shown, count) = if letter == '\t' {
                (' ', 8 - column % 8)
            } else {
                (letter, 1)
            };
            text.extend(std::iter::repeat_n(shown, count));
            column += count;
        }
        text
    };
    written
        .trim_end()
        .lines()
        .map(untabbed)
        .skip_while(String::is_empty)
        .collect::<Vec<_>>()
        .join("\n")
}
