//! Visits every script, condition and text of a world, for the tools that study one.

use super::{
    Block, Body, Cue, Entity, Exits, Expr, Part, Reaction, RuleKind, Scene, Selection, Statement,
    StatementKind, Template, Test, Topic, VariationId, World,
};

#[derive(Clone, Copy)]
pub enum Node<'w> {
    Block(&'w Block),
    Expr(&'w Expr),
    Text(&'w Template),
}

#[derive(Clone, Copy)]
pub enum Visit<'w> {
    Statement(&'w Statement),
    /// An expression whose value is used. The target of an assignment is not one, though its parts are.
    Read(&'w Expr),
    Varying(VariationId),
}

impl<'w> Node<'w> {
    /// Shows `visitor` everything inside, outermost first. It does not follow calls.
    pub fn visit(self, visitor: &mut impl FnMut(Visit<'w>)) {
        match self {
            Node::Block(block) => {
                for statement in &block.statements {
                    visitor(Visit::Statement(statement));
                    for part in statement.kind.parts() {
                        part.visit(visitor);
                    }
                }
            }
            Node::Expr(expr) => {
                visitor(Visit::Read(expr));
                for part in expr.parts() {
                    part.visit(visitor);
                }
            }
            Node::Text(template) => {
                for part in &template.parts {
                    if let Part::Varying(variation, _) = part {
                        visitor(Visit::Varying(*variation));
                    }
                }
                for part in template.parts() {
                    part.visit(visitor);
                }
            }
        }
    }

    /// As [`Node::visit`], but without what is only shown to the player.
    pub fn visit_logic(self, visitor: &mut impl FnMut(Visit<'w>)) {
        match self {
            Node::Block(block) => {
                for statement in &block.statements {
                    visitor(Visit::Statement(statement));
                    let holds_only_text = matches!(
                        statement.kind,
                        StatementKind::Say(_)
                            | StatementKind::Refuse(_)
                            | StatementKind::End { .. }
                    );
                    if !holds_only_text {
                        for part in statement.kind.parts() {
                            part.visit_logic(visitor);
                        }
                    }
                }
            }
            Node::Expr(_) => self.visit(visitor),
            Node::Text(_) => {}
        }
    }

    /// Whether any statement inside passes `test`.
    pub fn has_effect(self, test: impl Fn(&StatementKind) -> bool) -> bool {
        let mut found = false;
        self.visit(&mut |visit| {
            found |= matches!(visit, Visit::Statement(statement) if test(&statement.kind))
        });
        found
    }
}

impl Template {
    fn parts(&self) -> Vec<Node<'_>> {
        let mut nodes = Vec::new();
        for part in &self.parts {
            match part {
                Part::Prose(_) | Part::Verbatim(_) => {}
                Part::Varying(_, variants) => nodes.extend(variants.iter().map(Node::Text)),
                Part::Styled(_, text) => nodes.push(Node::Text(text)),
                Part::Value(value, _) | Part::Capital(value) => nodes.push(Node::Expr(value)),
                Part::Choice(branches) => {
                    for (when, text) in branches {
                        nodes.extend([Node::Expr(when), Node::Text(text)]);
                    }
                }
            }
        }
        nodes
    }
}

impl Expr {
    fn parts(&self) -> Vec<Node<'_>> {
        match self {
            Expr::Number(_)
            | Expr::Thing(_)
            | Expr::Local(_)
            | Expr::Var(_)
            | Expr::Builtin(_)
            | Expr::Scene(..) => Vec::new(),
            Expr::Text(template) => vec![Node::Text(template)],
            Expr::Aggregate(query) => query
                .selection
                .parts()
                .chain(query.value.iter().map(Node::Expr))
                .collect(),
            Expr::Property(inner, _) | Expr::Not(inner) | Expr::IsOfKind(inner, _) => {
                vec![Node::Expr(inner)]
            }
            Expr::Call(_, parts, _)
            | Expr::Message(_, parts)
            | Expr::Apply(_, parts, _)
            | Expr::All(parts)
            | Expr::Any(parts) => parts.iter().map(Node::Expr).collect(),
            Expr::Compare(sides, ..) | Expr::In(sides) => sides.iter().map(Node::Expr).collect(),
            Expr::Arithmetic(head, rest) => std::iter::once(&**head)
                .chain(rest.iter().map(|(_, operand, _)| operand))
                .map(Node::Expr)
                .collect(),
        }
    }
}

impl StatementKind {
    fn parts(&self) -> Vec<Node<'_>> {
        match self {
            StatementKind::ShowPicture(_)
            | StatementKind::ShowBoard(_)
            | StatementKind::Ask(_)
            | StatementKind::BeginScene(_)
            | StatementKind::EndScene(_) => Vec::new(),
            StatementKind::Say(text) | StatementKind::Refuse(text) => vec![Node::Expr(text)],
            StatementKind::End { text, .. } => text.iter().map(Node::Expr).collect(),
            StatementKind::Set { target, value } | StatementKind::Add { target, value, .. } => {
                [target.parts(), vec![Node::Expr(value)]].concat()
            }
            StatementKind::If(branches) => branches
                .iter()
                .flat_map(|(test, body)| [test.node(), Node::Block(body)])
                .collect(),
            StatementKind::For { selection, body } => {
                selection.parts().chain([Node::Block(body)]).collect()
            }
            StatementKind::Learn(known) => vec![Node::Expr(known)],
            StatementKind::Swap(things) => things.iter().map(Node::Expr).collect(),
            StatementKind::Move(to) => [&to.thing, &to.to]
                .into_iter()
                .chain(&to.amount)
                .chain(&to.from)
                .map(Node::Expr)
                .collect(),
            StatementKind::Try { actor, values, .. } => {
                let values = values.iter().map(|(_, value)| value);
                actor.iter().chain(values).map(Node::Expr).collect()
            }
            StatementKind::Call(_, arguments) | StatementKind::Run(_, arguments) => {
                arguments.iter().map(Node::Expr).collect()
            }
        }
    }
}

impl Selection {
    fn parts(&self) -> impl Iterator<Item = Node<'_>> {
        self.set
            .operands()
            .iter()
            .chain(&self.filter)
            .map(Node::Expr)
    }
}

impl Test {
    fn node(&self) -> Node<'_> {
        match self {
            Test::Holds(condition) => Node::Expr(condition),
            Test::Tries { attempt, .. } => Node::Block(attempt),
        }
    }
}

impl Reaction {
    /// Its condition, if it has one, and its script.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.when
            .iter()
            .map(Node::Expr)
            .chain([Node::Block(&self.body)])
    }
}

impl World {
    /// Rooms, things, boards, and the tiles of those boards.
    pub fn declarations(&self) -> impl Iterator<Item = &Entity> {
        self.entities
            .iter()
            .chain(self.boards.iter().flat_map(|board| &board.tiles))
    }

    /// The topics of every NPC, and the choices of every question.
    pub fn topics(&self) -> impl Iterator<Item = &Topic> {
        let topics = self
            .ids()
            .filter_map(|id| self.character(id))
            .flat_map(|character| &character.topics);
        topics.chain(self.questions.iter().flat_map(|question| &question.choices))
    }

    /// The world's own rules, events, topics, talk, steps and beats, each with what to call it.
    pub fn reactions(&self) -> impl Iterator<Item = (&'static str, &Reaction)> {
        let rules = self.rules.own().map(|rule| ("rule", &rule.reaction));
        let talk = self
            .ids()
            .filter_map(|id| self.character(id)?.talk.as_ref())
            .map(|talk| ("talk", talk));
        let topics = self.topics().map(|topic| ("topic", &topic.reaction));
        let steps = self
            .index
            .movers
            .iter()
            .filter_map(|&npc| self.schedule_of(npc))
            .flat_map(|schedule| &schedule.steps);
        let beats = self.scenes.iter().flat_map(|scene| &scene.beats);
        rules
            .chain(self.events.iter().map(|event| ("event", event)))
            .chain(talk)
            .chain(topics)
            .chain(steps.map(|step| ("step", &step.reaction)))
            .chain(beats.map(|beat| ("beat", beat)))
    }

    /// Every outermost script, condition and text, but for the library's rules.
    pub fn nodes(&self) -> Vec<Node<'_>> {
        let mut nodes: Vec<Node> = self.loose_texts().into_iter().map(Node::Text).collect();
        nodes.push(Node::Block(&self.settings.on_start));
        nodes.extend(self.settings.on_timeout.iter().map(Node::Block));
        nodes.extend(self.scripts.iter().map(Node::Block));
        nodes.extend(self.functions.iter().map(Node::Expr));
        for board in &self.boards {
            nodes.extend(board.on_edge.iter().map(Node::Block));
        }
        for verb in &self.verbs {
            nodes.extend(verb.fits.iter().flatten().map(Node::Expr));
        }
        for (_, reaction) in self.reactions() {
            nodes.extend(reaction.nodes());
        }
        for scene in &self.scenes {
            nodes.extend(scene.conditions().map(Node::Expr));
            nodes.extend([&scene.on_begin, &scene.on_end].map(Node::Block));
        }
        for selection in self.topics().flat_map(|topic| &topic.each) {
            nodes.extend(selection.parts());
        }
        for question in &self.questions {
            nodes.extend(question.open_while.iter().map(Node::Expr));
        }
        for exits in self.alignments.iter().flatten() {
            exits.add_nodes(&mut nodes);
        }
        for entity in self.declarations() {
            entity.add_nodes(&mut nodes);
        }
        nodes
    }

    /// The texts that belong to no script, exit or entity.
    fn loose_texts(&self) -> Vec<&Template> {
        let mut texts = Vec::new();
        texts.extend(&self.settings.intro);
        texts.extend(&self.settings.prompt);
        texts.extend(&self.settings.status);
        texts.extend(self.verbs.iter().flat_map(|verb| &verb.default));
        texts.extend(self.topics().flat_map(|topic| &topic.label));
        texts.extend(self.questions.iter().flat_map(|question| &question.say));
        for rule in &self.rules.all {
            if let RuleKind::Report(text) = &rule.kind {
                texts.push(text);
            }
        }
        let asks = self.vars.iter().flat_map(|var| &var.ask);
        texts.extend(asks.map(|ask| &ask.question));
        texts.extend(self.messages.iter().map(|message| &message.text));
        texts
    }
}

impl Scene {
    /// Its `begins` and its `ends`, unless they are times.
    pub fn conditions(&self) -> impl Iterator<Item = &Expr> {
        self.begins
            .iter()
            .chain(&self.ends)
            .filter_map(|cue| match cue {
                Cue::When(condition) => Some(condition),
                Cue::At(_) => None,
            })
    }
}

impl Exits {
    fn add_nodes<'w>(&'w self, nodes: &mut Vec<Node<'w>>) {
        for (_, way) in self.ways() {
            nodes.extend(way.when.iter().map(Node::Expr));
            nodes.extend(way.otherwise.iter().chain(&way.say).map(Node::Text));
        }
    }
}

impl Entity {
    fn add_nodes<'w>(&'w self, nodes: &mut Vec<Node<'w>>) {
        nodes.push(Node::Text(&self.name));
        nodes.extend(self.description.iter().map(Node::Text));
        match &self.body {
            Body::Room(room) => {
                nodes.extend(room.dark.iter().map(Node::Expr));
                nodes.extend([&room.on_enter, &room.on_leave].map(Node::Block));
                room.exits.add_nodes(nodes);
            }
            Body::Thing(thing) => {
                let texts = [
                    &thing.plural,
                    &thing.listed,
                    &thing.initial,
                    &thing.absent,
                    &thing.text,
                ];
                nodes.extend(texts.into_iter().flatten().map(Node::Text));
                if let Some(character) = &thing.character {
                    nodes.push(Node::Block(&character.on_defeat));
                    if let Some(wander) = &character.wander {
                        nodes.extend(wander.when.iter().map(Node::Expr));
                    }
                }
            }
            Body::Subject(subject) => nodes.extend(subject.note.iter().map(Node::Text)),
            Body::Nothing | Body::Board(_) => {}
        }
    }
}
