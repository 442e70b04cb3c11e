//! Compiles the strings of a world (text, conditions and scripts) against its declarations.

use rustc_hash::{FxHashMap, FxHashSet};

use super::declare_names::{Names, Namespace};
use super::locals::Locals;
use super::resolve::{self, Sort};
use crate::diagnostic::{Diagnostic, Problem, Report, Span, limits};
use crate::source::{Text, syntax};
use crate::world::{
    Block, Ending, Expr, Id, Memory, MessageId, Part, RuleId, ScriptId, Stock, Template, Type,
    World, append_prose,
};

/// What can be called by name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Callable {
    Message(MessageId),
    Script(ScriptId),
}

/// What the checker learns along the way.
pub struct Findings {
    pub endings: Vec<Ending>,
    pub memories: Vec<Memory>,
    pub reaction_ids: Namespace<RuleId>,
    /// The sum of all `points` that can be gained.
    pub points: i64,
    /// For each message and script, the ones that it calls, and where.
    pub calls: FxHashMap<Callable, Vec<(Callable, Span)>>,
    /// The messages and scripts that anything calls.
    pub called: FxHashSet<Callable>,
    /// See [`Vocabulary::bonds`](crate::world::words::Vocabulary::bonds).
    pub bonds: FxHashSet<String>,
}

impl Default for Findings {
    fn default() -> Self {
        let endings = vec![
            Ending {
                id: None,
                won: true,
            },
            Ending {
                id: None,
                won: false,
            },
        ];
        Findings {
            endings,
            memories: Vec::new(),
            bonds: Default::default(),
            reaction_ids: Namespace::new("rule"),
            points: 0,
            calls: FxHashMap::default(),
            called: FxHashSet::default(),
        }
    }
}

impl Findings {
    pub fn complete(self, world: &mut World) {
        if world.settings.max_score == 0 {
            world.settings.max_score = self.points;
        }
        world.memories = self.memories;
        world.endings = self.endings;
        world.words.bonds = self.bonds;
    }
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
    pub world: &'a World,
    pub names: &'a Names<'a>,
    pub report: &'a mut Report,
    pub findings: &'a mut Findings,
    /// The library sees none of the world's ids.
    pub in_library: bool,
    pub context: Context,
    /// The message or script being compiled.
    pub caller: Option<Callable>,
    pub locals: Locals,
    /// How many bytes of text, scripts and names have been compiled.
    pub bytes: usize,
}

impl<'a> Checker<'a> {
    pub fn new(
        world: &'a World,
        names: &'a Names<'a>,
        report: &'a mut Report,
        findings: &'a mut Findings,
    ) -> Self {
        Checker {
            world,
            names,
            report,
            findings,
            in_library: false,
            context: Context::Anywhere,
            caller: None,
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

    pub fn entities(&mut self, names: &[Text], sort: Sort) -> Vec<Id> {
        names
            .iter()
            .filter_map(|name| self.entity(name, sort))
            .collect()
    }

    pub fn text(&mut self, text: &Text) -> Template {
        self.bytes += text.len();
        if text.len() > limits::TEXT_BYTES {
            self.report.add(Problem::TextTooLong.at(text.span));
        }
        if !text.contains(['{', '}', '\n']) {
            return Template::plain(text.as_str());
        }
        let parsed = self.parsed(syntax::template(text, &self.world.sources));
        parsed
            .map(|parts| self.template(&parts))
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
        let parsed = self.parsed(syntax::condition(text, &self.world.sources))?;
        self.context = context;
        let condition = self.expect(&parsed, Type::Boolean);
        self.context = Context::Anywhere;
        Some(condition)
    }

    pub fn script(&mut self, text: &Text) -> Block {
        self.bytes += text.len();
        let parsed = self.parsed(syntax::script(text, &self.world.sources));
        parsed.map(|block| self.block(&block)).unwrap_or_default()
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

    pub fn template(&mut self, written: &syntax::Template) -> Template {
        let mut parts: Vec<Part> = Vec::new();
        let mut prose = String::new();
        for part in written {
            if let syntax::Part::Prose(more) = part {
                append_prose(&mut prose, more);
                continue;
            }
            if !prose.is_empty() {
                parts.push(Part::Prose(std::mem::take(&mut prose).into()));
            }
            parts.extend(self.tag(part));
        }
        if !prose.is_empty() {
            parts.push(Part::Prose(prose.into()));
        }
        Template(parts.into())
    }

    fn tag(&mut self, part: &syntax::Part) -> Option<Part> {
        match part {
            syntax::Part::Prose(prose) => Some(Part::Prose(prose.as_str().into())),
            syntax::Part::Value(value) => self
                .expression(value, None)
                .map(|(value, kind)| Part::Value(value, kind)),
            syntax::Part::Naming {
                definite,
                capital,
                thing,
            } => {
                let message =
                    self.world
                        .stock_message(if *definite { Stock::The } else { Stock::A });
                self.note_call(Callable::Message(message), thing.span);
                let named = Expr::Message(message, vec![self.expect(thing, Type::Thing)]);
                Some(if *capital {
                    Part::Capital(named)
                } else {
                    Part::Value(named, Type::Text)
                })
            }
            syntax::Part::Choice(branches) => Some(Part::Choice(
                branches
                    .iter()
                    .map(|(when, text)| (self.guard(when), self.template(text)))
                    .collect(),
            )),
        }
    }

    /// The condition of a branch, which for `else` is true.
    pub fn guard(&mut self, condition: &Option<syntax::Expression>) -> Expr {
        condition.as_ref().map_or(Expr::Number(1), |condition| {
            self.expect(condition, Type::Boolean)
        })
    }
}
