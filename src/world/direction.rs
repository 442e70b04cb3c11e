//! The twelve ways out of a room.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    North,
    Northeast,
    East,
    Southeast,
    South,
    Southwest,
    West,
    Northwest,
    Up,
    Down,
    Inside,
    Outside,
}

use Direction::*;

impl Direction {
    pub const ALL: [Direction; 12] = [
        North, Northeast, East, Southeast, South, Southwest, West, Northwest, Up, Down, Inside,
        Outside,
    ];

    const NAMES: [(&str, &str); 12] = [
        ("north", "n"),
        ("northeast", "ne"),
        ("east", "e"),
        ("southeast", "se"),
        ("south", "s"),
        ("southwest", "sw"),
        ("west", "w"),
        ("northwest", "nw"),
        ("up", "u"),
        ("down", "d"),
        ("inside", "in"),
        ("outside", "out"),
    ];

    /// The name in scripts and exit tables. What players type comes from the world's `[words]`.
    pub fn id(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// Reads an id or its short form, in any case, with or without `-` or `_` inside.
    pub fn parse(word: &str) -> Option<Direction> {
        let spells = |name: &str| {
            word.bytes()
                .filter(|b| !b"-_ ".contains(b))
                .map(|b| b.to_ascii_lowercase())
                .eq(name.bytes())
        };
        let found = Self::NAMES
            .iter()
            .position(|(long, short)| spells(long) || spells(short))?;
        Some(Self::ALL[found])
    }

    /// The direction as a script value, in which 0 is none.
    pub fn number(self) -> i64 {
        self as i64 + 1
    }

    pub fn from_number(number: i64) -> Option<Direction> {
        Self::ALL.get(usize::try_from(number - 1).ok()?).copied()
    }

    pub fn opposite(self) -> Direction {
        match self {
            North => South,
            Northeast => Southwest,
            East => West,
            Southeast => Northwest,
            South => North,
            Southwest => Northeast,
            West => East,
            Northwest => Southeast,
            Up => Down,
            Down => Up,
            Inside => Outside,
            Outside => Inside,
        }
    }

    /// The change of row and column on a board or map, for the compass points.
    pub fn offset(self) -> Option<(i64, i64)> {
        match self {
            North => Some((-1, 0)),
            Northeast => Some((-1, 1)),
            East => Some((0, 1)),
            Southeast => Some((1, 1)),
            South => Some((1, 0)),
            Southwest => Some((1, -1)),
            West => Some((0, -1)),
            Northwest => Some((-1, -1)),
            Up | Down | Inside | Outside => None,
        }
    }
}
