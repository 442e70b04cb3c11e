//! Compiles the strings of a world (text, conditions and scripts) against its declarations.

use super::declare_names::{Names, Namespace};
use super::locals::Locals;
use super::resolve::{self, Sort};
use crate::diagnostic::{Diagnostic, Problem, Report, Span, limits};
use crate::source::{Text, syntax};
use crate::world::{
    Block, Ending, Expr, Id, Memory, Numbered, Part, RuleId, Stock, Template, Type, World,
    append_prose,
};

/// What the checker learns along the way.
pub struct Findings {
    pub endings: Vec<Ending>,
    pub memories: Vec<Memory>,
    pub reaction_ids: Namespace<RuleId>,
    /// The sum of all `points` that can be gained.
    pub points: i64,
    /// For each message and script, the ones that it calls.
    pub calls: Vec<Vec<(usize, Span)>>,
    pub called: Vec<bool>,
    pub bonds: rustc_hash::FxHashSet<String>,
}

impl Findings {
    pub fn new(callables: usize) -> Self {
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
            calls: vec![Vec::new(); callables],
            called: vec![false; callables],
        }
    }
}

/// Where an expression stands, if that limits what it may do.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    Anywhere,
    Refusal,
    Darkness,
}

pub struct Checker<'a> {
    pub world: &'a World,
    pub names: &'a Names<'a>,
    pub report: &'a mut Report,
    pub findings: &'a mut Findings,
    /// The library sees none of the world's ids.
    pub in_library: bool,
    pub setting: Setting,
    /// The message or script being compiled.
    pub caller: Option<usize>,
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
            setting: Setting::Anywhere,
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

    pub fn condition(&mut self, text: &Option<Text>, setting: Setting) -> Option<Expr> {
        self.condition_in(text.as_ref()?, setting)
    }

    pub fn condition_in(&mut self, text: &Text, setting: Setting) -> Option<Expr> {
        self.bytes += text.len();
        let parsed = self.parsed(syntax::condition(text, &self.world.sources))?;
        self.setting = setting;
        let condition = self.expect(&parsed, Type::Boolean);
        self.setting = Setting::Anywhere;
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

    pub fn note_call(&mut self, callee: usize, span: Span) {
        self.findings.called[callee] = true;
        if let Some(caller) = self.caller {
            self.findings.calls[caller].push((callee, span));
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
            parts.extend(
                (!prose.is_empty()).then(|| Part::Prose(std::mem::take(&mut prose).into())),
            );
            parts.extend(self.tag(part));
        }
        parts.extend((!prose.is_empty()).then(|| Part::Prose(prose.into())));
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
                self.note_call(message.index(), thing.span);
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
