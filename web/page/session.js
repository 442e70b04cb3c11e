// The game in play: sends input to the engine, shows each turn, and keeps the autosave.

import { keepFocus } from "./focus.js";
import { StoryHistory } from "./history.js";
import { label } from "./labels.js";
import { notify, errorMessage, removeNotice } from "./notice.js";
import { SavedGames } from "./saved-games.js";
import { AUTOSAVE, Saves } from "./saves.js";
import { Screen } from "./screen.js";
import { Stopwatch } from "./stopwatch.js";
import { Transcript } from "./transcript.js";

/** For how many turns the notice about a game that was set aside stays in view. */
const NOTICE_TURNS = 5;

export class Session {
  #engine;
  #saves;
  #savedGames;
  #history;
  #screen = new Screen(this);
  #stopwatch = new Stopwatch();
  /** The turn at which the notice about a game that was set aside is removed. */
  #noticeEnds = 0;

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {import("./storage.js").GameStorage} storage
   * @param {Cover} cover
   */
  constructor(engine, storage, cover) {
    this.#engine = engine;
    this.#saves = new Saves(engine, storage);
    this.#savedGames = new SavedGames(storage, this.#saves, (save) => this.restore(save));
    this.#history = new StoryHistory(storage);
    this.transcript = new Transcript(storage);
    this.#screen.showCover(cover);
  }

  /** Goes on from the autosave, or else starts. */
  open() {
    const save = this.#saves.all().get(AUTOSAVE);
    if (save === undefined) this.start();
    else this.#resume(save);
    this.#savedGames.offerSavesFromOtherPaths();
    keepFocus();
  }

  /** @param {string} save */
  #resume(save) {
    this.#history.load();
    try {
      const restored = this.#ask("restore", { save });
      this.#store(restored);
      const imported = this.#history.importOldKnowledge(this.#engine);
      if (imported) this.#store(imported);
      const turn = { ...restored, scene: (imported ?? restored).scene };
      this.#screen.show(turn, this.#history.endsWith(turn.pieces) ? null : { echo: null, pieces: turn.pieces });
    } catch (error) {
      this.start();
      notify(label("page_not_resumed", { reason: errorMessage(error) }));
    }
  }

  /** Starts afresh. `?seed=N` in the page's address sets the random seed. */
  start() {
    const given = new URLSearchParams(location.search).get("seed")?.match(/^\d{1,19}$/)?.[0];
    const seed = given ?? String(crypto.getRandomValues(new BigUint64Array(1))[0]);
    this.#resetStory();
    this.#advance(this.#ask("start", { seed }), null);
  }

  /**
   * @param {string} input
   * @param {string | null} echo
   */
  play(input, echo) {
    this.#advanceByMove(this.#ask("play", { input, wait: this.#stopwatch.lap() }), echo);
  }

  /** @param {string} input */
  press(input) {
    const turn = this.#ask("press", { input, wait: this.#stopwatch.lap() });
    if (turn) this.#advanceByMove(turn, null);
  }

  undo() {
    const turn = this.#ask("undo", {});
    if (turn) this.#advance(turn, null);
  }

  /** @param {ListOffers} about */
  offers(about) {
    return this.#engine.ask("offer", about);
  }

  /** @param {string} line */
  complete(line) {
    return this.#engine.ask("complete", { line });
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

  /** Clears the story and stops the clock, for a game that does not follow from the last turn. */
  #resetStory() {
    this.#history.clear();
    this.#stopwatch.stop();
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
   * The clock starts with the first move that takes a turn, and waits again after a typed `restart`.
   * @param {Turn} turn
   * @param {string | null} echo
   */
  #advanceByMove(turn, echo) {
    if (turn.scene.status?.turns) this.#stopwatch.start();
    else this.#stopwatch.stop();
    this.#advance(turn, echo);
  }

  /**
   * @param {Turn} played
   * @param {string | null} echo
   */
  #advance(played, echo) {
    removeNotice("error");
    this.#store(played);
    const turn = { ...played, pieces: this.#saves.corrected(played) };
    if (turn.hasAutosave) this.#history.record(turn, echo);
    this.#screen.show(turn, { echo, pieces: turn.pieces });
    keepFocus();
  }

  /**
   * Stores what a turn has saved and said, and tells of any game that it has set aside.
   * @param {Turn} turn
   */
  #store(turn) {
    const { saved, notices, scene } = turn;
    this.#saves.write(saved);
    this.transcript.record(turn);
    if (notices.length === 0 && (scene.status?.turns ?? 0) >= this.#noticeEnds) removeNotice("kept");
    const offered = notices[0]?.offered;
    if (!offered) return;
    const goThere = () => this.#savedGames.open({ name: offered, save: this.#saves.all().get(offered) ?? "" });
    notify(notices.map(({ text }) => text).join(" "), { topic: "kept", action: [label("page_restore_it"), goThere] });
    this.#noticeEnds = (scene.status?.turns ?? 0) + NOTICE_TURNS;
  }
}
