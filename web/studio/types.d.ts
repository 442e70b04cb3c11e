// What a page and its engine say to each other.
// Do not edit: `ADVENT_BLESS=1 cargo test --lib typescript` makes this file from the Rust types.

/** Each request, with its fields and its answer. */
interface StudioRequests {
  update: [Update, null];
  lsp: [Lsp, LspMessages];
  replay: [Replay, Replayed | null];
  move: [Move, Latest | null];
  offer: [ListOffers, Array<Offer>];
  complete: [Complete, Completion];
  transcript: [Recording, string];
  test: [RunTests, Array<TestResult>];
  solve: [Solve, Solved];
  export: [Export, string];
  library: [ReadLibrary, string];
  decode: [Decode, string];
  findMain: [FindMain, string];
  include: [Include, string];
}

/**
 * Some words of a reply.
 */
type Change = { text: string, isChanged: boolean, };

type ChangedReply = { line: number,
/**
 * The opening has none.
 */
input: string | null, expected: Array<Change>, actual: Array<Change>, };

/**
 * A file's bytes as text, with plain line ends.
 */
type Decode = { base64: string, };

/**
 * A win, an ending, a soft-lock or a fault.
 */
type Discovery = { title: string, reason: string | null,
/**
 * A play that gets there.
 */
game: Recording | null,
/**
 * The rule that is to blame.
 */
place: Place | null, };

/**
 * The reply to one move, or the opening.
 */
type Exchange = { pieces: Array<Piece>,
/**
 * For each piece, where its words are written.
 */
origins: Array<Place | null>,
/**
 * Whether the move was carried out.
 */
worked: boolean, };

/**
 * The answer is the page that `advent export` would write.
 */
type Export = Record<symbol, never>;

/**
 * A file's text, or the bytes of an image. A file with neither has been removed.
 */
type FileChange = { name: string, text?: string, base64?: string, };

/**
 * Which of some files, each a name and a text, is a world's main file.
 */
type FindMain = { files: Array<[string, string]>, };

/**
 * The text of the main file, with this name in its `include` list.
 */
type Include = { name: string, };

/**
 * The last exchange, and all that the studio shows around it.
 */
type Latest = { exchange: Exchange, turn: Turn, trace: Array<Tried>, state: string,
/**
 * The index of the player's room on the map.
 */
room: number | null, };

/**
 * A message for the language server.
 */
type Lsp = { message: object, };

type LspMessages = object[];

type Move = { kind: MoveKind, input: string,
/**
 * The milliseconds that passed before it.
 */
wait: number, };

type MoveKind = "line" | "key" | "undo";

/**
 * Its line and its character within the line are counted from 1.
 */
type Place = { file: string, line: number, column: number, };

/**
 * The text of one of the library's files.
 */
type ReadLibrary = { file: string, };

/**
 * A game as the moves that were made in it.
 */
type Recording = {
/**
 * In decimal, because JavaScript would round it as a number.
 */
seed: string, moves: Array<Move>, };

/**
 * Plays a game from its start. While the project has errors, it plays in the last world that had none.
 */
type Replay = { game: Recording,
/**
 * Whether the last world was another project's.
 */
isNewProject: boolean,
/**
 * The script and the styles of the player's frame.
 */
script: string, styles: string, };

type Replayed = { hasErrors: boolean, world: WorldView,
/**
 * The page for the player's frame, unless it is the same as the last.
 */
page: string | null,
/**
 * The opening and each reply, but for the last of them.
 */
earlier: Array<Exchange>, latest: Latest, };

type RunTests = Record<symbol, never>;

type Solve = Record<symbol, never>;

type Solved = { verdict: "sound" | "flawed" | "undecided", answer: string, discoveries: Array<Discovery>, notes: Array<string>, };

/**
 * What the solver says while it is still at work.
 */
type SolverNews = { "stage": string } | { "found": Discovery };

/**
 * A test has passed if it has no error and no differences.
 */
type TestResult = { file: string,
/**
 * What is wrong with the transcript, or the fault of the world's that it met.
 */
error: string | null,
/**
 * Where that fault is.
 */
place: Place | null, differences: Array<ChangedReply>,
/**
 * Whether the transcript wins the game, and the same commands now do not.
 */
noLongerWins: boolean,
/**
 * The transcript with the game's replies in place of those that differ.
 */
accepted: string | null, };

/**
 * A rule or an event that a move tried.
 */
type Tried = { place: Place, what: string, result: string, };

/**
 * Brings the worker's copy of the project up to date.
 */
type Update = { main: string, changes: Array<FileChange>, };

type WorldView = { cover: Cover,
/**
 * The text files that it is made of.
 */
files: Array<string>,
/**
 * Its rooms and boards in the order of their ids, and then its alignments.
 */
map: RoomMap,
/**
 * Where each room of the map is declared.
 */
places: Array<Place | null>, };
