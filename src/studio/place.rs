//! A place in a project's text, for the editor to go to.

use serde::Serialize;

use crate::diagnostic::{Location, Sources, Span};

/// Its line and its character within the line are counted from 1.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Place {
    file: String,
    line: usize,
    column: usize,
}

impl Place {
    pub fn of(span: Span, sources: &Sources) -> Option<Place> {
        let position = sources.position(span)?;
        Some(Place {
            file: position.file.name.clone(),
            line: position.line,
            column: position.column,
        })
    }

    /// Reads `FILE:LINE:COLUMN`, as the solver gives a place.
    pub fn parse(text: &str) -> Option<Place> {
        let mut parts = text.rsplitn(3, ':');
        let column = parts.next()?.parse().ok()?;
        let line = parts.next()?.parse().ok()?;
        Some(Place {
            file: parts.next()?.into(),
            line,
            column,
        })
    }
}

impl From<Location> for Place {
    fn from(Location { file, line, column }: Location) -> Place {
        Place { file, line, column }
    }
}
