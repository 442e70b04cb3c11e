// What the engine answers. `src/web/` writes these shapes.

interface Board {
  kind: "board";
  /** Each square's glyph and colour. */
  rows: [string, string | null][][];
  grid: boolean;
  player: [number, number] | null;
  caption: string;
}

type Piece = { kind: "text" | "heading" | "picture"; text: string } | { kind: "gap" } | Board;

/** Something to click. It has a whole command, the start of one, or a pattern that takes a second click. */
interface Offer {
  label: string;
  isLikely: boolean;
  command?: string;
  draft?: string;
  pattern?: [index: number, title: string];
}

interface Chart {
  /** The player's room is first. */
  rooms: { name: string; level: number; row: number; column: number }[];
  links: { from: number; to: number; isLevel: boolean }[];
}

interface Status {
  place: string;
  /** The world's own status line. */
  own: string | null;
  health: [number, number] | null;
  score: [number, number] | null;
  turns: number;
}

interface Scene {
  wantsKeys: boolean;
  ended: "win" | "lose" | "quit" | null;
  /** There is none during the opening questions. */
  status: Status | null;
  choices: Offer[];
  exits: Offer[];
  things: { name: string; isCarried: boolean; isWorn: boolean }[];
  verbs: string[];
  nouns: string[];
  chart: Chart | null;
  board: Board | null;
}

/** The ids of the scenery and verbs that the story has spoken of, and of the NPCs who have listed their topics. */
interface Noticed {
  things: string[];
  verbs: string[];
  speakers: string[];
}

interface Turn {
  text: string;
  pieces: Piece[];
  prompt: string;
  scene: Scene;
  noticed: Noticed;
  /** The saves to write, in order. One with no text is to be removed. */
  saved: [name: string, save: string | null][];
  /** The saves that the player has just made, each with the piece of text that confirms it. */
  confirmations: [name: string, text: string][];
  /** What the player must be told of their saves, each with the name of any save that it offers. */
  notices: { text: string; offered: string | null }[];
  /** Whether a reload would bring back this game, and not another tab's. */
  hasAutosave: boolean;
}

interface Key {
  name: string;
  command: string;
  step: [number, number] | null;
}

interface Cover {
  id: string;
  title: string;
  author: string | null;
  hasUndo: boolean;
  keys: Key[];
}

/** Each request, with its fields and its answer. */
interface Requests {
  load: [{ files: [string, string][] }, Cover];
  shelve: [{ name: string; save: string | null }, null];
  start: [{ seed: string }, Turn];
  play: [{ input: string; wait: number }, Turn];
  press: [{ input: string; wait: number }, Turn | null];
  remind: [Noticed, null];
  undo: [object, Turn | null];
  save: [object, string];
  restore: [{ save: string }, Turn];
  offer: [{ thing?: number; pattern?: number }, Offer[]];
}

/** One exchange of the story. */
interface Entry {
  echo: string | null;
  pieces: Piece[];
}
