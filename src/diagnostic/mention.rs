//! What the compiler took each name to mean. It records that only when an editor asks.

use rustc_hash::FxHashMap;

use super::{Report, Span};

/// The meaning of each name that was resolved, by a span that holds it.
pub type Mentions = FxHashMap<Span, Name>;

/// Something that a world can refer to. Two mentions of one thing have equal names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    pub kind: NameKind,
    /// In lower case.
    pub id: String,
    pub scope: Scope,
}

/// A namespace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NameKind {
    /// A room, a board, a thing, a subject, a kind or a var.
    Id,
    Prop,
    Verb,
    Script,
    Function,
    Message,
    Picture,
    Question,
    Scene,
    Alignment,
    /// A parameter, or a name that `let`, a loop or a query binds.
    Local,
    /// A built-in value or a direction, where one of the world's ids might have been meant.
    Builtin,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    World,
    /// That of the local which is bound at this offset.
    Binding(u32),
    /// That of the parameters of the script, function or message with this id.
    Callable(NameKind, String),
}

impl Name {
    pub fn new(kind: NameKind, id: &str) -> Name {
        let id = id.trim().to_lowercase();
        Name {
            kind,
            id,
            scope: Scope::World,
        }
    }

    pub fn local(id: &str, scope: Scope) -> Name {
        Name {
            scope,
            ..Name::new(NameKind::Local, id)
        }
    }
}

impl NameKind {
    /// The namespaces whose names are all declared in one table, by the word that errors use for them.
    pub const NAMED: [(&str, NameKind); 9] = [
        ("kind", NameKind::Id),
        ("verb", NameKind::Verb),
        ("script", NameKind::Script),
        ("function", NameKind::Function),
        ("message", NameKind::Message),
        ("picture", NameKind::Picture),
        ("question", NameKind::Question),
        ("scene", NameKind::Scene),
        ("alignment", NameKind::Alignment),
    ];
}

impl Report {
    /// A report that also records mentions.
    pub fn recording() -> Report {
        Report {
            mentions: Some(Mentions::default()),
            ..Report::default()
        }
    }

    pub fn mention(&mut self, kind: NameKind, id: &str, span: Span) {
        self.mention_with(span, || Some(Name::new(kind, id)));
    }

    /// A kind's text is compiled again for each of its members, so `name` is asked only the first time.
    pub fn mention_with(&mut self, span: Span, name: impl FnOnce() -> Option<Name>) {
        if let Some(mentions) = &mut self.mentions
            && !mentions.contains_key(&span)
            && let Some(name) = name()
        {
            mentions.insert(span, name);
        }
    }

    pub fn take_mentions(&mut self) -> Mentions {
        self.mentions.take().unwrap_or_default()
    }
}
