//! Compiles the strings of a world (text, conditions and scripts) against its declarations.

use rustc_hash::FxHashMap;

use super::check_expression::Typed;
use super::check_text;
use super::cures;
use super::declare_names::Names;
use super::define_functions::Signature;
use super::findings::{Callable, Findings};
use super::locals::Locals;
use super::resolve::{self, Sort};
#[cfg(feature = "tools")]
use crate::diagnostic::NameKind;
use crate::diagnostic::{Diagnostic, Problem, Report, Span, limits};
use crate::source::translation::Language;
use crate::source::{Documents, Text, syntax};
use crate::world::{Block, Expr, FunctionId, Id, Template, Type, World};

/// In whose table a text or a script stands. That settles what `self` is, and what saves know varying text by.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    None,
    Entity(Id),
    /// The cells of this board.
    Cells(Id),
    /// A kind that is being checked by itself.
    AnyMember,
    /// A rule, a question or a verb, which is known by the source at this span.
    Named(Span),
}

/// Where an expression stands, if that limits what it may do.
#[derive(Clone, Copy, PartialEq)]
pub enum Context {
    Anywhere,
    /// The `when` of a `refuse` rule.
    Refusal,
    /// The `dark` of a room.
    Darkness,
}

pub struct Checker<'a> {
    pub documents: &'a Documents,
    pub world: &'a World,
    pub names: &'a Names<'a>,
    pub report: &'a mut Report,
    pub findings: &'a mut Findings,
    /// The library sees none of the world's ids.
    pub in_library: bool,
    pub context: Context,
    pub owner: Owner,
    /// The functions that have been compiled without a mistake.
    pub functions: FxHashMap<FunctionId, Signature>,
    /// How many ids have been written out in place of kinds.
    expanded: usize,
    /// The message, script or function being compiled.
    pub caller: Option<Callable>,
    pub locals: Locals,
    /// How many bytes of text, scripts and names have been compiled.
    pub bytes: usize,
}

impl<'a> Checker<'a> {
    pub fn new(
        documents: &'a Documents,
        world: &'a World,
        names: &'a Names<'a>,
        report: &'a mut Report,
        findings: &'a mut Findings,
    ) -> Self {
        Checker {
            documents,
            world,
            names,
            report,
            findings,
            in_library: false,
            context: Context::Anywhere,
            caller: None,
            owner: Owner::None,
            functions: FxHashMap::default(),
            expanded: 0,
            locals: Locals::default(),
            bytes: 0,
        }
    }

    pub fn fail<T>(&mut self, diagnostic: Diagnostic) -> Option<T> {
        self.report.add(diagnostic);
        None
    }

    fn parsed<T>(&mut self, result: Result<T, Box<Diagnostic>>) -> Option<T> {
        result
            .map_err(|diagnostic| self.report.add(*diagnostic))
            .ok()
    }

    pub fn entity(&mut self, name: &Text, sort: Sort) -> Option<Id> {
        self.bytes += name.len();
        resolve::entity(name, sort, self.world, self.report)
    }

    /// A kind among `names` stands for all its rooms.
    pub fn entities(&mut self, names: &[Text], sort: Sort) -> Vec<Id> {
        let world = self.world;
        let mut ids = Vec::new();
        for name in names {
            let Some(kind) = resolve::kind(name, world) else {
                ids.extend(self.entity(name, sort));
                continue;
            };
            #[cfg(feature = "tools")]
            self.report.mention(NameKind::Id, name, name.span);
            let members = &world.kinds[kind].members;
            if !self.may_expand(members.len(), name.span) {
                continue;
            }
            let before = ids.len();
            ids.extend(members.iter().filter(|&&id| world.is_room(id)));
            if ids.len() == before {
                self.report
                    .add(resolve::kind_without_rooms(name, kind, world));
            }
        }
        ids
    }

    /// Counts so many ids against the limit on what kinds and boards may be written out as.
    pub fn may_expand(&mut self, ids: usize, span: Span) -> bool {
        const BYTES_EACH: usize = 32;
        self.expanded += ids;
        let is_within = self.expanded <= limits::EXPANDED_BYTES / BYTES_EACH;
        if !is_within && self.report.is_empty() {
            self.report.add(Problem::ExpansionTooLarge.at(span));
        }
        is_within
    }

    /// The id that a room or a thing is declared under, which copies share.
    pub fn label(&self, id: Id) -> &'a str {
        let entity = self.world.entity(id);
        let own_kind = entity.kinds.last().map(|&kind| &self.world.kinds[kind]);
        own_kind
            .filter(|kind| kind.span == entity.span)
            .map_or(&entity.id, |kind| &kind.id)
    }

    /// Runs `trial`, and gives what it found in place of keeping that. Its calls still count as uses.
    pub fn without_findings(&mut self, trial: impl FnOnce(&mut Self)) -> Findings {
        let kept = std::mem::take(self.findings);
        trial(self);
        let found = std::mem::replace(self.findings, kept);
        self.findings.called.extend(&found.called);
        found
    }

    pub fn text(&mut self, text: &Text) -> Template {
        self.bytes += text.len();
        if text.len() > limits::TEXT_BYTES {
            self.report.add(Problem::TextTooLong.at(text.span));
        }
        if !text.contains(['{', '}', '\n']) {
            return Template::plain(text.as_str()).written_at(text.span);
        }
        let parsed = self.parsed(syntax::template(text, &self.world.sources));
        parsed
            .map(|parts| check_text::template(self, &parts).written_at(text.span))
            .unwrap_or_default()
    }

    pub fn optional_text(&mut self, text: &Option<Text>) -> Option<Template> {
        text.as_ref().map(|text| self.text(text))
    }

    pub fn condition(&mut self, text: &Option<Text>, context: Context) -> Option<Expr> {
        self.condition_in(text.as_ref()?, context)
    }

    pub fn condition_in(&mut self, text: &Text, context: Context) -> Option<Expr> {
        self.bytes += text.len();
        cures::with_translation(self, text, Language::Condition, &|checker, text| {
            let parsed = checker.parsed(syntax::condition(text, &checker.world.sources))?;
            checker.context = context;
            let condition = checker.expect(&parsed, Type::Boolean);
            checker.context = Context::Anywhere;
            Some(condition)
        })
    }

    /// An expression of any type.
    pub fn value(&mut self, text: &Text) -> Typed {
        let parsed = self.parsed(syntax::condition(text, &self.world.sources))?;
        self.expression(&parsed, None)
    }

    pub fn script(&mut self, text: &Text) -> Block {
        self.bytes += text.len();
        cures::with_translation(self, text, Language::Script, &|checker, text| {
            let parsed = checker.parsed(syntax::script(text, &checker.world.sources));
            parsed
                .map(|block| checker.block(&block))
                .unwrap_or_default()
        })
    }

    pub fn optional_script(&mut self, text: &Option<Text>) -> Block {
        text.as_ref()
            .map(|text| self.script(text))
            .unwrap_or_default()
    }

    pub fn note_call(&mut self, callee: Callable, span: Span) {
        self.findings.called.insert(callee);
        if let Some(caller) = self.caller {
            self.findings
                .calls
                .entry(caller)
                .or_default()
                .push((callee, span));
        }
    }
}
