//! Compiles subjects, topics and questions.

use super::checker::{Checker, Context, Owner};
use super::define_reactions::{Identity, both, reaction, tidy};
use super::define_rooms::Definition;
use super::resolve::Sort;
use super::{check_queries, define_things};
use crate::diagnostic::{Problem, Span};
use crate::source::{self, Documents, Located, Sequel, Text, syntax};
use crate::world::words::{lower, phrase};
use crate::world::{
    Body, Expr, Function, Id, Numbered, Part, Question, QuestionId, Selection, Stock, Subject,
    Template, Topic, Type, World,
};

/// Whose a topic is, by id.
#[derive(Clone, Copy)]
pub enum Speaker<'a> {
    Npc(&'a str),
    Question(&'a str),
}

/// Its name, and then its other words. They are known before any text is compiled, because a rule's `on` takes them.
pub fn subject_phrases(id: &str, written: &source::Subject) -> Vec<Box<str>> {
    let name = written.name.as_ref().map_or(id, |name| name);
    let words = written.words.iter().map(|word| word.as_str());
    std::iter::once(name)
        .chain(words)
        .map(|words| phrase(words).into())
        .collect()
}

pub fn subject(id: Id, written: &source::Subject, checker: &mut Checker) -> Definition {
    let world = checker.world;
    let phrases = world.phrases(id).to_vec();
    for (name, folded) in written.name.iter().zip(&phrases) {
        define_things::note_bonds(name, folded, checker);
    }
    let note = checker.optional_text(&written.note);
    Definition {
        body: Some(Body::Subject(Box::new(Subject { phrases, note }))),
        ..Definition::new(&world.entity(id).id, written.name.as_ref(), None, checker)
    }
}

pub fn questions(documents: &Documents, checker: &mut Checker) -> Vec<Question> {
    let mut questions = Vec::new();
    for (id, written) in documents
        .world
        .iter()
        .flat_map(|document| document.questions.iter())
    {
        checker.owner = Owner::Named(id.span);
        questions.push(question(id, id.span, written, checker));
    }
    questions
}

fn question(id: &str, span: Span, written: &source::Question, checker: &mut Checker) -> Question {
    if written.choices.is_empty() {
        checker
            .report
            .add(Problem::missing("a question", "`choices`").at(span));
    }
    let choices = written
        .choices
        .iter()
        .map(|choice| topic(choice, Speaker::Question(id), checker))
        .collect();
    Question {
        id: id.into(),
        say: checker.optional_text(&written.say),
        choices,
        insist: written.insist,
        stays: written.stays,
        free: written.free,
        open_while: checker.condition(&written.open_while, Context::Anywhere),
    }
}

pub fn topic(written: &Located<source::Topic>, speaker: Speaker, checker: &mut Checker) -> Topic {
    check_keys(written, speaker, checker);
    let then = written
        .then
        .as_ref()
        .and_then(|then| sequel(then, written, speaker, checker));
    let about = written
        .about
        .as_ref()
        .and_then(|about| checker.entity(about, Sort::Any));
    let each = written
        .each
        .as_ref()
        .and_then(|each| selection(each, checker));
    let label = label(written, about, each.as_ref(), speaker, checker);

    let kind = match speaker {
        Speaker::Npc(id) => format!("topic of {}", lower(id)),
        Speaker::Question(id) => format!("choice of {}", lower(id)),
    };
    let triggers = || names(written).map(|name| tidy(name)).collect();
    let mut identity = Identity::new(&kind, &triggers);
    identity.is_for_things = matches!(each, Some((_, Type::Thing)));
    let mut reaction = reaction(
        &written.reaction,
        written.span,
        identity,
        Context::Anywhere,
        checker,
    );
    checker.locals.truncate(0);
    if let Some(about) = about {
        checker.findings.watched.insert(about);
        let is_known = Expr::Call(Function::Knows, vec![Expr::Thing(about)], written.span);
        reaction.when = Some(both(is_known, reaction.when));
    }
    Topic {
        words: own_words(written).map(|word| phrase(word).into()).collect(),
        about: about.unwrap_or(Id::NOWHERE),
        catches_all: own_words(written).count() < written.words.len(),
        label,
        each: each.map(|(selection, _)| selection),
        reaction,
        then,
        leaves: written.leaves.as_ref().is_some_and(|leaves| leaves.value),
    }
}

fn check_keys(written: &Located<source::Topic>, speaker: Speaker, checker: &mut Checker) {
    if names(written).next().is_none() && written.each.is_none() {
        checker
            .report
            .add(Problem::missing("this", "`words` or a `label`").at(written.span));
    }
    if let (Some(leaves), Speaker::Npc(_)) = (&written.leaves, speaker) {
        let hint = "`leaves` is for a choice of a question that `stays`".to_string();
        checker.report.add(
            Problem::UnknownKey("leaves".into())
                .at(leaves.span)
                .hint(hint),
        );
    }
}

/// All that a topic is called by, as written.
fn names(written: &source::Topic) -> impl Iterator<Item = &Text> {
    written
        .about
        .iter()
        .chain(written.words.iter())
        .chain(&written.label)
}

fn own_words(written: &source::Topic) -> impl Iterator<Item = &Text> {
    written.words.iter().filter(|word| word.as_str() != "*")
}

/// It leaves the member's name bound.
fn selection(text: &Text, checker: &mut Checker) -> Option<(Selection, Type)> {
    match syntax::selection(text, &checker.world.sources) {
        Ok(parsed) => check_queries::selection(checker, &parsed),
        Err(diagnostic) if text.contains(" in ") => checker.fail(*diagnostic),
        Err(_) => {
            let hint = "write it like this: `each = \"x in contents(player)\"`".to_string();
            checker.fail(
                Problem::missing("`each`", "a name for each member of its set")
                    .at(text.span)
                    .hint(hint),
            )
        }
    }
}

/// Without a label of its own, a topic goes by its member, by what it is about, or if it is an NPC's by its first word.
fn label(
    written: &source::Topic,
    about: Option<Id>,
    each: Option<&(Selection, Type)>,
    speaker: Speaker,
    checker: &mut Checker,
) -> Option<Template> {
    if let Some(label) = &written.label {
        return (!label.is_empty()).then(|| checker.text(label));
    }
    let the = |thing| {
        Part::Value(
            Expr::Message(checker.world.stock_message(Stock::The), vec![thing]),
            Type::Text,
        )
    };
    let part = match (each, about, speaker) {
        (Some((selection, Type::Thing)), ..) => the(Expr::Local(selection.local)),
        (Some((selection, kind)), ..) => Part::Value(Expr::Local(selection.local), *kind),
        (None, Some(about), _) => the(Expr::Thing(about)),
        (None, None, Speaker::Npc(_)) => {
            return own_words(written)
                .next()
                .filter(|word| !word.is_empty())
                .map(|word| checker.text(word));
        }
        (None, None, Speaker::Question(_)) => return None,
    };
    Some(Template::new([part]))
}

/// The question that `then` names, or that is written there. Saves hold the id of the latter, so its form must never change.
fn sequel(
    then: &Sequel,
    topic: &source::Topic,
    speaker: Speaker,
    checker: &mut Checker,
) -> Option<QuestionId> {
    let written = match then {
        Sequel::Text(id) => return checker.names.questions.find(id, checker.report),
        Sequel::Table(written) => written,
    };
    let (Speaker::Npc(owner) | Speaker::Question(owner)) = speaker;
    let name = topic.reaction.id.as_ref().or(names(topic).next());
    let mut id = format!(
        "{owner}.{}",
        phrase(name.map_or("", |name| name)).replace(' ', "_")
    );
    let alike = checker
        .findings
        .alike_questions
        .entry(id.clone())
        .or_default();
    *alike += 1;
    if *alike > 1 {
        id = format!("{id}.{alike}");
    }
    let question = question(&id, written.span, written, checker);
    let in_place = &mut checker.findings.questions_in_place;
    in_place.push(question);
    Some(QuestionId::from_index(
        checker.names.questions.declared.len() + in_place.len() - 1,
    ))
}

/// Gives each topic the words of what it is about, once every thing has its own.
pub fn add_words_of_subjects(world: &mut World) {
    let mut words = rustc_hash::FxHashMap::default();
    for topic in world.topics().filter(|topic| topic.about != Id::NOWHERE) {
        words
            .entry(topic.about)
            .or_insert_with(|| words_for(topic.about, world));
    }
    if words.is_empty() {
        return;
    }
    let of_npcs = world
        .entities
        .iter_mut()
        .filter_map(|entity| match &mut entity.body {
            Body::Thing(thing) => thing.character.as_mut(),
            _ => None,
        });
    let of_questions = world
        .questions
        .iter_mut()
        .flat_map(|question| &mut question.choices);
    for topic in of_npcs
        .flat_map(|character| &mut character.topics)
        .chain(of_questions)
    {
        topic
            .words
            .extend(words.get(&topic.about).into_iter().flatten().cloned());
    }
}

fn words_for(id: Id, world: &World) -> Vec<Box<str>> {
    let mut words = world.phrases(id).to_vec();
    if id == Id::PLAYER {
        words.push(world.words.me.clone());
    } else if words.is_empty() {
        words.extend(
            world
                .entity(id)
                .name
                .constant()
                .map(|name| phrase(name).into()),
        );
    }
    words.retain(|words| !words.is_empty());
    words
}
