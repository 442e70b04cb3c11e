// What a page and its engine say to each other.
// Do not edit: `ADVENT_BLESS=1 cargo test --lib typescript` makes this file from the Rust types.

/** Each request, with its fields and its answer. */
interface Requests {
  load: [Load, Cover];
  shelve: [Shelve, null];
  start: [Start, Turn];
  play: [Play, Turn];
  press: [Press, Turn | null];
  undo: [Undo, Turn | null];
  save: [Save, string];
  restore: [Restore, Turn];
  remind: [Remembered, Turn];
  offer: [ListOffers, Array<Offer>];
  complete: [Complete, Completion];
}

type Board = {
/**
 * Each square's glyph and colour.
 */
rows: Array<Array<[string, Colour | null]>>, grid: boolean, player: [number, number] | null, caption: string, };

/**
 * A colour on a board.
 */
type Colour = "red" | "green" | "yellow" | "blue" | "magenta" | "cyan" | "white" | "grey";

/**
 * What the last word of a half-typed line could become.
 */
type Complete = { line: string, };

/**
 * What the last word of a line could become, from [`View::complete`](super::View::complete).
 */
type Completion = {
/**
 * The line without the half-typed word. Any of `words` can follow it as it stands.
 */
before: string,
/**
 * The words as the game spells them, in order.
 */
words: Array<string>, };

/**
 * What stays the same all through the game.
 */
type Cover = { id: string, title: string, author: string | null, blurb: string | null, picture: Piece | null, hasUndo: boolean, keys: Array<Key>, };

/**
 * How a game has ended.
 */
type Ending = "win" | "lose" | "quit";

/**
 * One of a world's single keys.
 */
type Key = {
/**
 * A character, or a name such as `page_up`.
 */
name: string,
/**
 * The command that it stands for.
 */
command: string,
/**
 * If that is a compass point, its step down and across.
 */
step: [number, number] | null,
/**
 * Whether that is `quit`.
 */
quits: boolean, };

/**
 * What can be done with a thing of the scene, or with none. With a `pattern`, how that offer can be finished.
 */
type ListOffers = { thing?: number, pattern?: number, };

/**
 * Compiles a world.
 */
type Load = {
/**
 * The name and text of each file, the main one first.
 */
files: Array<[string, string]>, };

/**
 * An exit from one room of a [`Map`] to another.
 */
type MapLink = {
/**
 * The index of the room that it leaves.
 */
from: number,
/**
 * The index of the room that it leads to.
 */
to: number,
/**
 * Whether it is a compass point, and not up, down, in or out.
 */
isLevel: boolean, };

/**
 * One room of a [`Map`].
 */
type MapRoom = {
/**
 * Its name, or a word for darkness if the player has never seen it.
 */
name: string,
/**
 * How many levels it is above the player's.
 */
level: number,
/**
 * Its row, which grows southwards.
 */
row: number,
/**
 * Its column, which grows eastwards.
 */
column: number, };

/**
 * Something that the player could pick in place of typing.
 */
type Offer = {
/**
 * What to call it.
 */
label: string,
/**
 * What to show as the player's line, in the game's own spelling. It is empty unless the offer plays a command.
 */
echo: string,
/**
 * Whether it suits the thing by the thing's own qualities. The others belong in a longer menu.
 */
isLikely: boolean, } & ({ "command": string } | { "draft": string } | { "continue": {
/**
 * What to give that method.
 */
pattern: number,
/**
 * How the command reads so far, as in "put cup on …".
 */
title: string, } });

/**
 * An [`Event`] that shows.
 */
type Piece = { "kind": "text", text: string, runs?: Array<StyledText>, } | { "kind": "heading", text: string, } | { "kind": "picture", text: string, } | { "kind": "image", id: string, alt: string, } | { "kind": "board" } & Board | { "kind": "gap" };

/**
 * A line, after `wait` milliseconds.
 */
type Play = { input: string, wait: number, };

/**
 * A key's name, after `wait` milliseconds. A key that stands for nothing has no turn, though its wait passes.
 */
type Press = { input: string, wait: number, };

/**
 * The ids of what the player knows of, as pages of version 0.1.0 stored them.
 */
type Remembered = { things: Array<string>, verbs: Array<string>, speakers: Array<string>, };

type Restore = { save: string, };

/**
 * Visited rooms, laid out on a grid for each level.
 */
type RoomMap = {
/**
 * The rooms, the player's first.
 */
rooms: Array<MapRoom>,
/**
 * The exits that join them.
 */
links: Array<MapLink>, };

type Save = Record<symbol, never>;

/**
 * What the player must be told of their saves.
 */
type SaveNotice = { text: string,
/**
 * The name of the save that it offers.
 */
offered: string | null, };

/**
 * What the page keeps in view between turns.
 */
type Scene = { wantsKeys: boolean, ended: Ending | null, canUndo: boolean,
/**
 * There is none during the opening questions.
 */
status: Status | null, choices: Array<Offer>, exits: Array<Offer>, things: Array<ThingInView>, chart: RoomMap | null, board: Board | null, };

/**
 * Tells what the browser's storage has under a save's name.
 */
type Shelve = { name: string, save: string | null, };

type Start = {
/**
 * In decimal, because JavaScript would round it as a number.
 */
seed: string, };

type Status = { place: string,
/**
 * The world's own status line.
 */
own: string | null,
/**
 * What it is, and the most that it can be.
 */
health: [number, number] | null,
/**
 * What it is, and the best.
 */
score: [number, number] | null, turns: number,
/**
 * The time in the story, if it has a clock.
 */
time: string | null, };

/**
 * A [`Run`]. Text that is all plain has none.
 */
type StyledText = { text: string, bold: boolean, italic: boolean, fixed: boolean, };

/**
 * A thing or a person at hand.
 */
type ThingInView = {
/**
 * Its name, with the number if it is a pile of several.
 */
name: string,
/**
 * Whether the player has it, at any depth.
 */
isCarried: boolean,
/**
 * Whether the player wears it.
 */
isWorn: boolean,
/**
 * Whether [`View::offers`](super::View::offers) has anything for it.
 */
hasOffers: boolean, };

/**
 * What a turn adds to the file that `advent test` replays.
 */
type TranscriptPart = {
/**
 * Whether it must begin a new file. The text of a restore may either begin one or be added to the last.
 */
isNew: boolean, text: string, };

/**
 * A reply, and all that the page shows around it.
 */
type Turn = { text: string, pieces: Array<Piece>, prompt: string, scene: Scene,
/**
 * The saves to write, in order: each a name and a text. One with no text is to be removed.
 */
saved: Array<[string, string | null]>,
/**
 * The saves that the player has just made: each a name, and the piece of text that confirms it.
 */
confirmations: Array<[string, string]>, notices: Array<SaveNotice>,
/**
 * Whether a reload would bring back this game, and not another tab's.
 */
hasAutosave: boolean, transcript: TranscriptPart, };

/**
 * It has no turn during the opening questions.
 */
type Undo = Record<symbol, never>;
