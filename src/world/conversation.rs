//! Subjects, topics and questions.

use super::{Expr, Id, QuestionId, Reaction, Selection, Template};

/// Something that can be known and spoken of, and is nowhere.
#[derive(Debug, Default)]
pub struct Subject {
    /// What the player may call it: folded phrases, its name first.
    pub phrases: Vec<Box<str>>,
    pub note: Option<Template>,
}

/// Something that an NPC can be asked about, or an answer to a question.
#[derive(Debug)]
pub struct Topic {
    /// Folded phrases, any of which picks it.
    pub words: Vec<Box<str>>,
    /// The subject, thing or room that it is about, or `nowhere`.
    pub about: Id,
    /// Whether it takes whatever no other one does.
    pub catches_all: bool,
    /// How it is listed. Without a label it is a secret.
    pub label: Option<Template>,
    /// With this, it is one topic for each member, which is the first local of its label and its reaction.
    pub each: Option<Selection>,
    pub reaction: Reaction,
    /// The question that follows it.
    pub then: Option<QuestionId>,
    /// Whether it ends the innermost question that stays.
    pub leaves: bool,
}

#[derive(Debug, Default)]
pub struct Question {
    /// For one that is written in place, its owner's id and its topic's name, with a full stop between them.
    pub id: String,
    pub say: Option<Template>,
    pub choices: Vec<Topic>,
    pub insist: bool,
    pub stays: bool,
    pub free: bool,
    /// Its `while`.
    pub open_while: Option<Expr>,
}
