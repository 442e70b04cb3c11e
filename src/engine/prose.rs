//! Text that has been rendered, with its styles and the varying tags that went into it.
//!
//! These are kept beside the words and not in them, so no words of a player's or a save's can ever become a style.

use std::fmt;
use std::ops::Deref;

use super::narrator::Run;
use crate::world::{Style, VariationId, append_prose};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Begin(Style),
    End,
    /// If the player is shown this text, the variation's count becomes this number.
    Shown(VariationId, i64),
}

#[derive(Clone, Debug, Default)]
pub struct Prose {
    text: String,
    /// In order, each with the byte at which it stands.
    marks: Vec<(usize, Mark)>,
}

impl Prose {
    pub fn with_capacity(bytes: usize) -> Prose {
        String::with_capacity(bytes).into()
    }

    pub fn has_marks(&self) -> bool {
        !self.marks.is_empty()
    }

    /// What it counts as against the limit on a text.
    pub fn size(&self) -> usize {
        self.text.len() + self.marks.len()
    }

    pub fn mark(&mut self, mark: Mark) {
        self.marks.push((self.text.len(), mark));
    }

    #[inline]
    pub fn push_str(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub fn push(&mut self, more: &Prose) {
        let offset = self.text.len();
        self.marks
            .extend(more.marks.iter().map(|&(at, mark)| (offset + at, mark)));
        self.text.push_str(&more.text);
    }

    /// As [`append_prose`], which drops the spaces before a line break.
    #[inline]
    pub fn push_flowing(&mut self, prose: &str) {
        if prose.starts_with('\n') {
            self.truncate(self.text.trim_end_matches(' ').len());
        }
        append_prose(&mut self.text, prose);
    }

    fn truncate(&mut self, length: usize) {
        self.text.truncate(length);
        for (at, _) in self
            .marks
            .iter_mut()
            .rev()
            .take_while(|(at, _)| *at > length)
        {
            *at = length;
        }
    }

    /// Replaces the first `length` bytes.
    fn replace_start(&mut self, length: usize, with: &str) {
        self.text.replace_range(..length, with);
        for (at, _) in self.marks.iter_mut().filter(|(at, _)| *at > 0) {
            *at = at.saturating_sub(length) + with.len();
        }
    }

    pub fn capitalised(mut self) -> Prose {
        if let Some(first) = self.text.chars().next() {
            self.replace_start(first.len_utf8(), &first.to_uppercase().to_string());
        }
        self
    }

    /// Drops the blank space at both ends, but for the indent of a first line in fixed width.
    pub fn drop_margins(&mut self) {
        self.truncate(self.text.trim_end().len());
        let blank = self.text.len() - self.text.trim_start().len();
        if blank == 0 {
            return;
        }
        let line_start = self.text[..blank].rfind('\n').map_or(0, |at| at + 1);
        let fixed = self
            .marks
            .iter()
            .find(|(_, mark)| *mark == Mark::Begin(Style::FixedWidth));
        let cut = fixed.map_or(blank, |&(at, _)| at.clamp(line_start, blank));
        self.replace_start(cut, "");
    }

    /// The variations in it, in order, each with the count that showing it gives.
    pub fn showings(&self) -> impl DoubleEndedIterator<Item = (VariationId, i64)> {
        self.marks.iter().filter_map(|&(_, mark)| match mark {
            Mark::Shown(variation, count) => Some((variation, count)),
            Mark::Begin(_) | Mark::End => None,
        })
    }

    /// The text in runs of one style each. There are none if it is all plain.
    pub fn runs(&self) -> Vec<Run> {
        let mut runs = Vec::new();
        let mut open: Vec<Style> = Vec::new();
        let mut start = 0;
        for &(at, mark) in &self.marks {
            Run::extend(&mut runs, &self.text[start..at], &open);
            start = at;
            match mark {
                Mark::Begin(style) => open.push(style),
                Mark::End => drop(open.pop()),
                Mark::Shown(..) => {}
            }
        }
        if runs.iter().all(Run::is_plain) {
            return Vec::new();
        }
        Run::extend(&mut runs, &self.text[start..], &open);
        runs
    }
}

impl Deref for Prose {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Prose {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl From<String> for Prose {
    fn from(text: String) -> Prose {
        Prose {
            text,
            marks: Vec::new(),
        }
    }
}

impl From<&str> for Prose {
    fn from(text: &str) -> Prose {
        text.to_string().into()
    }
}

/// The words alone.
impl From<Prose> for String {
    fn from(prose: Prose) -> String {
        prose.text
    }
}
