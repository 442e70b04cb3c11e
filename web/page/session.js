// The game in play: sends input to the engine, shows each turn, and keeps the autosave.

import { Controls } from "./controls.js";
import { find, hasKeyboard, byId } from "./dom.js";
import { StoryHistory } from "./history.js";
import { notify, errorMessage, removeNotice } from "./notice.js";
import { Prompt } from "./prompt.js";
import { SavedGames } from "./saved-games.js";
import { AUTOSAVE, Saves } from "./saves.js";
import { showStatus } from "./status.js";
import { addEntry, announce, clearStory, revealLastEntry, showBoard } from "./story.js";

/** For how many turns the notice about a game that was set aside stays in view. */
const NOTICE_TURNS = 5;

export class Session {
  #engine;
  #saves;
  #savedGames;
  #history;
  #prompt = new Prompt((line) => this.play(line));
  #controls = new Controls({
    offers: (about) => this.#engine.ask("offer", about),
    play: (command) => this.play(command),
    draft: (text) => this.#prompt.draft(text),
    restart: () => this.start(),
  });
  /** @type {Turn | null} */
  #lastTurn = null;
  /** When the clock was last read. The wall clock runs on while a device sleeps. */
  #clock = Date.now();
  /** The turn at which the notice about a game that was set aside is removed. */
  #noticeEnds = 0;

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {import("./storage.js").GameStorage} storage
   */
  constructor(engine, storage) {
    this.#engine = engine;
    this.#saves = new Saves(engine, storage);
    this.#savedGames = new SavedGames(storage, this.#saves, (save) => this.restore(save));
    this.#history = new StoryHistory(storage);
  }

  /** Goes on from the autosave, or else starts. */
  open() {
    const save = this.#saves.all().get(AUTOSAVE);
    if (save === undefined) this.start();
    else this.#resume(save);
    this.#savedGames.offerSavesFromOtherPaths();
  }

  /** @param {string} save */
  #resume(save) {
    this.#history.load();
    try {
      const restored = this.#ask("restore", { save });
      this.#storeSaves(restored);
      const imported = this.#history.importOldKnowledge(this.#engine);
      if (imported) this.#saves.write(imported.saved);
      const turn = { ...restored, scene: (imported ?? restored).scene };
      this.#show(turn, this.#history.endsWith(turn.pieces) ? null : { echo: null, pieces: turn.pieces });
    } catch (error) {
      this.start();
      notify(`Your last game could not be resumed: ${errorMessage(error)}.`);
    }
  }

  /** Starts afresh. `?seed=N` in the page's address sets the random seed. */
  start() {
    const given = new URLSearchParams(location.search).get("seed")?.match(/^\d{1,19}$/)?.[0];
    const seed = given ?? String(crypto.getRandomValues(new BigUint64Array(1))[0]);
    this.#resetStory();
    this.#advance(this.#ask("start", { seed }), null);
  }

  /** @param {string} input */
  play(input) {
    const echo = this.#lastTurn?.scene.wantsKeys ? null : `${this.#lastTurn?.prompt.trimEnd()} ${input}`;
    this.#advance(this.#ask("play", { input, wait: this.#readClock() }), echo);
  }

  /**
   * Returns whether the game took the key.
   * @param {string} input
   */
  press(input) {
    const turn = this.#ask("press", { input, wait: this.#readClock() });
    if (turn) this.#advance(turn, null);
    return turn !== null;
  }

  undo() {
    const turn = this.#ask("undo", {});
    if (turn) this.#advance(turn, null);
  }

  save() {
    return this.#engine.ask("save", {});
  }

  /** @param {string} save */
  restore(save) {
    const turn = this.#ask("restore", { save });
    this.#resetStory();
    this.#advance(turn, null);
  }

  /** Whether a restart would lose anything. */
  get isUnderWay() {
    return !this.#lastTurn?.scene.ended && (this.#lastTurn?.scene.status?.turns ?? 0) > 0;
  }

  /** Clears the story and sets the clock going, for a game that does not follow from the last turn. */
  #resetStory() {
    this.#history.clear();
    this.#clock = Date.now();
  }

  /** The milliseconds since the clock was last read. */
  #readClock() {
    const previous = this.#clock;
    this.#clock = Date.now();
    return Math.max(0, this.#clock - previous);
  }

  /**
   * Makes a request that may save, once the engine knows what other tabs have saved.
   * @template {keyof Requests} To
   * @param {To} to
   * @param {Requests[To][0]} fields
   */
  #ask(to, fields) {
    this.#saves.read();
    return this.#engine.ask(to, fields);
  }

  /**
   * @param {Turn} played
   * @param {string | null} echo
   */
  #advance(played, echo) {
    this.#storeSaves(played);
    const turn = { ...played, pieces: this.#saves.corrected(played) };
    if (turn.hasAutosave) this.#history.record(turn, echo);
    this.#show(turn, { echo, pieces: turn.pieces });
  }

  /**
   * Stores what a turn has saved, and tells of any game that it has set aside.
   * @param {Turn} turn
   */
  #storeSaves({ saved, notices, scene }) {
    this.#saves.write(saved);
    if (notices.length === 0 && (scene.status?.turns ?? 0) >= this.#noticeEnds) removeNotice("kept");
    const offered = notices[0]?.offered;
    if (!offered) return;
    const goThere = () => this.#savedGames.open({ name: offered, save: this.#saves.all().get(offered) ?? "" });
    notify(notices.map(({ text }) => text).join(" "), { topic: "kept", action: ["Restore it", goThere] });
    this.#noticeEnds = (scene.status?.turns ?? 0) + NOTICE_TURNS;
  }

  /**
   * @param {Turn} turn
   * @param {import("./story.js").Entry | null} entry What to add to the story, unless it ends so already.
   */
  #show(turn, entry) {
    const { scene, pieces } = turn;
    const hadFocus = document.activeElement !== document.body;
    this.#lastTurn = turn;
    if (scene.wantsKeys) clearStory();
    if (entry) addEntry({ ...entry, pieces: pieces.filter(({ kind }) => !scene.wantsKeys || kind !== "board") });
    document.body.classList.toggle("keys", scene.wantsKeys);
    showBoard(scene.board);
    showStatus(scene);
    this.#prompt.show(turn);
    this.#controls.show(scene);
    byId("keypad").hidden = !scene.wantsKeys || scene.ended !== null;
    find("undo", HTMLButtonElement).disabled = !scene.status;
    if (!scene.wantsKeys) revealLastEntry();
    announce(pieces, turn.prompt);
    keepFocus(hadFocus, scene);
  }
}

/**
 * Gives the focus to the prompt or the story when its element has gone, and to the prompt when nothing had it.
 * @param {boolean} hadFocus
 * @param {Scene} scene
 */
function keepFocus(hadFocus, { wantsKeys }) {
  if (document.activeElement !== document.body && document.activeElement?.checkVisibility()) return;
  if (hasKeyboard() && !wantsKeys) byId("line").focus();
  else if (hadFocus) byId("story").focus({ preventScroll: true });
}
