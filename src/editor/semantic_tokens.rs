//! Colours what is inside strings. The TOML around them is left to the editor.

use std::ops::Range;

use serde_json::{Value, json};

use super::Request;
use super::builtins::{self, Group};
use super::pieces::{self, Piece, Slot};
use super::positions::Position;
use super::project::Project;
use super::protocol::Reply;
use super::roles::{Choices, WordRole};
use super::source_file::SourceFile;
use crate::diagnostic::{Name, NameKind, Scope};
use crate::world::Direction;

/// The protocol's name for each [`TokenType`], in order.
pub const TYPE_NAMES: [&str; 12] = [
    "keyword",
    "operator",
    "macro",
    "function",
    "property",
    "variable",
    "parameter",
    "class",
    "type",
    "enumMember",
    "number",
    "comment",
];

#[derive(Clone, Copy)]
enum TokenType {
    Keyword,
    Operator,
    Macro,
    Function,
    Property,
    Variable,
    Parameter,
    Class,
    Type,
    EnumMember,
    Number,
    Comment,
}

pub fn full(&Request { project, file, .. }: &Request) -> Reply {
    Ok(tokens(project, file, 0..file.text.len()))
}

pub fn in_range(
    &Request {
        project,
        file,
        params,
        ..
    }: &Request,
) -> Reply {
    Ok(tokens(project, file, file.requested_range(params)?))
}

fn tokens(project: &Project, file: &SourceFile, wanted: Range<usize>) -> Value {
    let overlaps = |range: &Range<usize>| range.start < wanted.end && wanted.start < range.end;
    let strings = file
        .tree()
        .scalars
        .iter()
        .filter(|scalar| overlaps(&scalar.range));
    let pieces = strings.flat_map(|scalar| pieces::of_string(file, scalar));
    let mut data = Vec::new();
    let mut last = Position::default();
    for piece in pieces.filter(|piece| overlaps(&piece.range)) {
        let Some(token_type) = token_type(project, file, &piece) else {
            continue;
        };
        // An escaped line break can split a piece, and a token must keep to one line.
        let first_line = file.text[piece.range.clone()]
            .split('\n')
            .next()
            .unwrap_or_default();
        let start = file.position(piece.range.start);
        let end = file.position(piece.range.start + first_line.len());
        if end.line != start.line || end == start {
            continue;
        }
        let column = if start.line == last.line {
            last.character
        } else {
            0
        };
        data.extend([
            start.line - last.line,
            start.character - column,
            end.character - start.character,
            token_type as u32,
            0,
        ]);
        last = start;
    }
    json!({ "data": data })
}

fn token_type(project: &Project, file: &SourceFile, piece: &Piece) -> Option<TokenType> {
    let occurrence = project.index().of_piece(file, piece);
    if let Some(token_type) = occurrence.and_then(|occurrence| of_name(project, &occurrence.name)) {
        return Some(token_type);
    }
    Some(match piece.slot {
        Slot::Keyword => TokenType::Keyword,
        Slot::Operator => TokenType::Operator,
        Slot::Number => TokenType::Number,
        Slot::Comment => TokenType::Comment,
        Slot::Tag => TokenType::Macro,
        Slot::Binding => TokenType::Variable,
        Slot::Call => TokenType::Function,
        Slot::Property => TokenType::Property,
        Slot::Label => TokenType::EnumMember,
        Slot::Parameter | Slot::Word(WordRole::OneOf(Choices::Slots | Choices::SlotOrders)) => {
            TokenType::Parameter
        }
        Slot::Word(WordRole::OneOf(Choices::Types)) => TokenType::Type,
        Slot::Statement | Slot::TagStart | Slot::Value | Slot::AfterValue | Slot::Argument => {
            return of_builtin(piece);
        }
        Slot::Word(_) | Slot::Drawing | Slot::Quoted | Slot::Path => return None,
    })
}

fn of_name(project: &Project, name: &Name) -> Option<TokenType> {
    Some(match name.kind {
        NameKind::Id => match project.resolution.ids.get(&name.id) {
            Some(facts) if facts.variable.is_some() => TokenType::Variable,
            Some(facts) if facts.is_kind => TokenType::Type,
            _ => TokenType::Class,
        },
        NameKind::Prop => TokenType::Property,
        NameKind::Verb | NameKind::Script | NameKind::Function | NameKind::Message => {
            TokenType::Function
        }
        NameKind::Picture | NameKind::Question | NameKind::Scene | NameKind::Alignment => {
            TokenType::Class
        }
        NameKind::Local if matches!(name.scope, Scope::Callable(..)) => TokenType::Parameter,
        NameKind::Local => TokenType::Variable,
        NameKind::Builtin => return None,
    })
}

fn of_builtin(piece: &Piece) -> Option<TokenType> {
    match builtins::group_of(piece) {
        Some(Group::Keywords) => Some(TokenType::Keyword),
        Some(Group::Procedures | Group::Functions) => Some(TokenType::Function),
        Some(Group::Values) => Some(TokenType::Variable),
        Some(Group::Properties) => Some(TokenType::Property),
        None if Direction::parse(&piece.text).is_some() => Some(TokenType::EnumMember),
        None if piece.slot == Slot::Argument => None,
        None => builtins::CONSTANTS
            .contains(&&*piece.text.to_lowercase())
            .then_some(TokenType::Keyword),
    }
}
