//! Numbers the things that have namespaces of their own: scripts, functions, pictures, questions, scenes, messages.

use rustc_hash::FxHashMap;

use super::declare_entities::{check_id, report_repeat};
use super::findings::Callable;
use super::resolve;
#[cfg(feature = "tools")]
use crate::diagnostic::{Name, NameKind};
use crate::diagnostic::{Problem, Report, Span, did_you_mean};
use crate::source::{Document, Documents, Message, Script, Table, Text};
use crate::world::words::lower;
use crate::world::{
    AlignmentId, FunctionId, MessageId, Numbered, PictureId, QuestionId, SceneId, ScriptId, Stock,
    Type, VerbId, World,
};

/// The library's messages that a world replaces just by using their names. Any other needs `replaces = true`,
/// so that the library can gain a message without changing a world that has its own of that name.
const REPLACED_BY_NAME: &str = include_str!("../../worlds/library/first_messages.txt");

/// The ids of one kind of declaration, numbered in order. Case makes no difference.
pub struct Namespace<I> {
    kind: &'static str,
    numbers: FxHashMap<Box<str>, I>,
    pub declared: Vec<Text>,
}

impl<I: Numbered> Namespace<I> {
    pub fn new(kind: &'static str) -> Self {
        Namespace {
            kind,
            numbers: FxHashMap::default(),
            declared: Vec::new(),
        }
    }

    fn of<T>(
        kind: &'static str,
        documents: &Documents,
        table: impl Fn(&Document) -> &Table<T>,
        report: &mut Report,
    ) -> Self {
        let mut names = Namespace::new(kind);
        for (id, _) in documents
            .world
            .iter()
            .flat_map(|document| table(document).iter())
        {
            names.declare(id, report);
        }
        names
    }

    /// Gives `id` the next number.
    pub fn declare(&mut self, id: &Text, report: &mut Report) -> I {
        check_id(id, report);
        let index = I::from_index(self.declared.len());
        let first = self.numbers.entry(lower(id).into()).or_insert(index);
        if let Some(earlier) = self.declared.get(first.index()) {
            report_repeat(id, earlier.span, report);
        }
        self.declared.push(id.clone());
        index
    }

    pub fn get(&self, id: &str) -> Option<I> {
        self.numbers.get(&*lower(id)).copied()
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.declared.iter().map(|id| id.as_str())
    }

    pub fn find(&self, id: &Text, report: &mut Report) -> Option<I> {
        #[cfg(feature = "tools")]
        report.mention_with(id.span, || {
            let (_, kind) = NameKind::NAMED
                .into_iter()
                .find(|(word, _)| *word == self.kind)?;
            Some(Name::new(kind, id))
        });
        let found = self.get(id);
        if found.is_none() && !report.is_full() {
            report.add(
                Problem::unknown(self.kind, id)
                    .at(id.span)
                    .hint(did_you_mean(id, self.ids())),
            );
        }
        found
    }
}

/// The name and the type of each value that a message, a script or a function takes.
pub type Parameters = Vec<(String, Type)>;

pub struct MessageSource<'s> {
    pub id: &'s Text,
    pub text: Option<&'s Text>,
    pub parameters: Parameters,
    pub from_library: bool,
    /// Whether it is plain text under a name that the library lacks: a typo, unless the world uses it.
    pub must_be_used: bool,
}

pub struct Names<'s> {
    pub verbs: Namespace<VerbId>,
    pub scripts: Namespace<ScriptId>,
    pub script_parameters: Vec<Parameters>,
    pub functions: Namespace<FunctionId>,
    pub function_parameters: Vec<Parameters>,
    pub pictures: Namespace<PictureId>,
    pub questions: Namespace<QuestionId>,
    pub scenes: Namespace<SceneId>,
    pub alignments: Namespace<AlignmentId>,
    /// The library's messages, and then the world's own.
    pub messages: Vec<MessageSource<'s>>,
    pub library_messages: Namespace<MessageId>,
    own_messages: FxHashMap<Box<str>, MessageId>,
    pub has_health: bool,
    pub has_time_limit: bool,
}

impl Names<'_> {
    /// The messages, the scripts and the functions.
    pub fn callables(&self) -> impl Iterator<Item = Callable> {
        let messages = (0..self.messages.len()).map(MessageId::from_index);
        let scripts = (0..self.scripts.declared.len()).map(ScriptId::from_index);
        messages
            .map(Callable::Message)
            .chain(scripts.map(Callable::Script))
            .chain(
                (0..self.functions.declared.len())
                    .map(FunctionId::from_index)
                    .map(Callable::Function),
            )
    }

    pub fn id_of(&self, callable: Callable) -> &str {
        match callable {
            Callable::Message(message) => self.messages[message.index()].id,
            Callable::Function(function) => &self.functions.declared[function.index()],
            Callable::Script(script) => &self.scripts.declared[script.index()],
        }
    }

    pub fn message(&self, id: &str, from_library: bool) -> Option<MessageId> {
        let own = self
            .own_messages
            .get(&*lower(id))
            .copied()
            .filter(|_| !from_library);
        own.or_else(|| self.library_messages.get(id))
    }
}

pub fn run<'s>(
    documents: &'s Documents,
    world: &mut World,
    verbs: Namespace<VerbId>,
    report: &mut Report,
) -> Names<'s> {
    let main = documents.world.first();
    let mut names = Names {
        verbs,
        scripts: Namespace::of("script", documents, |document| &document.scripts, report),
        script_parameters: Vec::new(),
        functions: Namespace::of(
            "function",
            documents,
            |document| &document.functions,
            report,
        ),
        function_parameters: Vec::new(),
        pictures: Namespace::of("picture", documents, |document| &document.pictures, report),
        questions: Namespace::of(
            "question",
            documents,
            |document| &document.questions,
            report,
        ),
        scenes: Namespace::of("scene", documents, |document| &document.scenes, report),
        alignments: Namespace::of(
            "alignment",
            documents,
            |document| &document.alignments,
            report,
        ),
        messages: Vec::new(),
        library_messages: Namespace::new("message"),
        own_messages: FxHashMap::default(),
        has_health: documents
            .world
            .iter()
            .filter_map(|document| document.player.as_ref())
            .any(|player| player.health.is_some()),
        has_time_limit: main
            .and_then(|document| document.world.as_ref())
            .is_some_and(|header| header.time_limit.is_some()),
    };
    for document in &documents.world {
        for (_, script) in document.scripts.iter() {
            names.script_parameters.push(match script {
                Script::Text(_) => Vec::new(),
                Script::Table(table) => parameters(&table.takes, report),
            });
        }
        for (_, function) in document.functions.iter() {
            names
                .function_parameters
                .push(parameters(&function.takes, report));
        }
    }
    declare_library_messages(documents, &mut names, report);
    #[cfg(feature = "tools")]
    list_page_labels(&names.messages, world);
    declare_own_messages(documents, &mut names, report);
    for &name in Stock::NAMES.iter() {
        let name = Text {
            value: name.into(),
            span: Span::STAND_IN,
        };
        let message = names.library_messages.find(&name, report);
        world.stock.push(message.unwrap_or_default());
    }
    names
}

fn declare_library_messages<'s>(
    documents: &'s Documents,
    names: &mut Names<'s>,
    report: &mut Report,
) {
    for document in &documents.library {
        for (id, message) in document.messages.iter() {
            names.library_messages.declare(id, report);
            names.messages.push(MessageSource {
                from_library: true,
                must_be_used: false,
                ..read_message(id, message, report)
            });
        }
    }
}

#[cfg(feature = "tools")]
fn list_page_labels(library: &[MessageSource], world: &mut World) {
    for (index, source) in library.iter().enumerate() {
        if source.id.starts_with("page_") {
            world.page_labels.push(crate::world::PageLabel {
                id: source.id.as_str().into(),
                message: MessageId::from_index(index),
                parameters: source
                    .parameters
                    .iter()
                    .map(|(name, _)| name.clone())
                    .collect(),
            });
        }
    }
}

/// Each of the world's messages replaces the text of one of the library's, or else is a new one.
fn declare_own_messages<'s>(documents: &'s Documents, names: &mut Names<'s>, report: &mut Report) {
    // This reports the ids that are invalid or repeated.
    Namespace::<MessageId>::of("message", documents, |document| &document.messages, report);
    for (id, message) in documents
        .world
        .iter()
        .flat_map(|document| document.messages.iter())
    {
        let source = read_message(id, message, report);
        let replaced = if matches!(message, Message::Table(table) if table.replaces) {
            names.library_messages.find(id, report)
        } else {
            names
                .library_messages
                .get(id)
                .filter(|_| source.parameters.is_empty() && is_replaced_by_name(id))
        };
        if let Some(stock) = replaced {
            let stock = &mut names.messages[stock.index()];
            stock.text = source.text;
            stock.from_library = false;
        } else {
            let next = MessageId::from_index(names.messages.len());
            names.own_messages.insert(lower(id).into(), next);
            names.messages.push(source);
        }
    }
}

fn is_replaced_by_name(id: &str) -> bool {
    REPLACED_BY_NAME
        .split_whitespace()
        .any(|name| name.eq_ignore_ascii_case(id))
}

fn read_message<'s>(id: &'s Text, message: &'s Message, report: &mut Report) -> MessageSource<'s> {
    let table = match message {
        Message::Text(text) => {
            return MessageSource {
                id,
                text: Some(text),
                parameters: Vec::new(),
                from_library: false,
                must_be_used: true,
            };
        }
        Message::Table(table) => table,
    };
    if table.say.is_none() {
        report.add(Problem::missing("a message", "`say`").at(id.span));
    }
    MessageSource {
        id,
        text: table.say.as_ref(),
        parameters: parameters(&table.takes, report),
        from_library: false,
        must_be_used: false,
    }
}

fn parameters(takes: &[Text], report: &mut Report) -> Parameters {
    let mut parameters = Vec::new();
    for text in takes {
        let (name, kind) = text.split_once(':').unwrap_or((text, "text"));
        let part = |value: &str| Text {
            value: value.trim().into(),
            span: text.span,
        };
        check_id(&part(name), report);
        let kind = resolve::one_of(&part(kind), "type", &Type::NAMED, report);
        parameters.push((lower(name.trim()).into_owned(), kind.unwrap_or(Type::Text)));
    }
    parameters
}
