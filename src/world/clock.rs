//! The story's clock, and its scenes. A *moment* is a count of minutes from the midnight before the game's start.

use super::{AlarmId, Block, Expr, Reaction};
use crate::diagnostic::Span;

/// The minutes in a day.
pub const DAY: i64 = 24 * 60;

#[derive(Debug)]
pub struct Clock {
    /// The minute of the day at which the game starts.
    pub start: i64,
    /// The minutes that a turn takes, unless its verb has its own.
    pub minutes: i64,
}

/// A time of day that an event or a scene waits for.
#[derive(Debug)]
pub struct Alarm {
    pub minute: i64,
}

/// The first moment from `earliest` on that is at `minute` of its day.
pub fn next_moment(minute: i64, earliest: i64) -> i64 {
    earliest + (minute - earliest).rem_euclid(DAY)
}

/// A moment's time of day as an author writes it, such as `21:05`.
pub fn written_time(moment: i64) -> String {
    format!("{}:{:02}", moment % DAY / 60, moment % 60)
}

/// The minutes that `21:05` stands for. The latest time is `24:00`.
pub fn parse_time(text: &str) -> Option<i64> {
    let (hours, minutes) = text.split_once(':')?;
    if minutes.len() != 2 {
        return None;
    }
    let (hours, minutes): (u8, u8) = (hours.parse().ok()?, minutes.parse().ok()?);
    let time = i64::from(hours) * 60 + i64::from(minutes);
    (minutes < 60 && time <= DAY).then_some(time)
}

/// What begins or ends a scene.
#[derive(Debug)]
pub enum Cue {
    At(AlarmId),
    When(Expr),
}

#[derive(Debug)]
pub struct Scene {
    pub id: String,
    pub span: Span,
    pub begins: Option<Cue>,
    pub ends: Option<Cue>,
    /// In turns.
    pub lasts: Option<i64>,
    pub repeats: bool,
    pub on_begin: Block,
    pub beats: Vec<Reaction>,
    pub on_end: Block,
}

impl Scene {
    /// The turns after which it ends, if it counts them: its `lasts`, or with no `ends` one for each beat.
    pub fn length(&self) -> Option<i64> {
        let ends_with_beats = self.ends.is_none() && !self.beats.is_empty();
        self.lasts
            .or(ends_with_beats.then_some(self.beats.len() as i64))
    }
}

/// How far a scene has come. Its slot holds one of these as a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScenePhase {
    Waiting,
    Ended,
    Playing,
    /// It is playing, and has begun earlier in this same turn, so it has no beat yet.
    JustBegun,
}

/// What a script can read of a scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SceneFact {
    Playing,
    Ended,
    Turns,
}

impl SceneFact {
    pub const NAMED: [(&str, SceneFact); 3] = [
        ("playing", SceneFact::Playing),
        ("ended", SceneFact::Ended),
        ("turns", SceneFact::Turns),
    ];
}
