// All that the player sees and touches. It draws turns, and passes input to a game without knowing where that runs.

import { Controls } from "./controls.js";
import { byId, find, openDialog } from "./dom.js";
import { ignoreDoubleTaps } from "./double-tap.js";
import { EndingButton } from "./ending.js";
import { pressesButton, setUpFocus } from "./focus.js";
import { Keypad } from "./keypad.js";
import { label } from "./labels.js";
import { openMenu, setUpDialogs } from "./menu.js";
import { markOverflow, watchOverflow } from "./overflow.js";
import { Prompt } from "./prompt.js";
import { showStatus } from "./status.js";
import { addEntry, announce, clearStory, revealLastEntry, showBoard, showTitlePage } from "./story.js";

/**
 * @typedef {object} Playable
 * @property {(input: string, echo: string | null) => void} play
 * @property {(key: string) => void} press
 * @property {() => void} undo
 * @property {() => void} start
 * @property {(about: ListOffers) => Offer[] | Promise<Offer[]>} offers
 * @property {(line: string) => Requests["complete"][1] | Promise<Requests["complete"][1]>} complete
 */

export class Screen {
  #game;
  #prompt;
  #controls;
  #keypad;
  #ending;
  /** @type {Turn | null} */
  #turn = null;

  /** @param {Playable} game */
  constructor(game) {
    this.#game = game;
    this.#prompt = new Prompt((line) => game.complete(line));
    this.#controls = new Controls({
      offers: (about) => game.offers(about),
      play: (command, words) => this.#play(command, words),
      draft: (text) => this.#prompt.draft(text),
    });
    this.#keypad = new Keypad((key) => game.press(key));
    this.#ending = new EndingButton(() => game.start());
    ignoreDoubleTaps();
    setUpFocus();
    setUpDialogs();
    watchOverflow();
    new ResizeObserver(revealLastEntry).observe(byId("story"));
    byId("undo").addEventListener("click", () => game.undo());
    byId("restart").addEventListener("click", () => this.#restart());
    byId("enter").addEventListener("click", () => this.#enter());
    document.addEventListener("keydown", (event) => this.#listenForEnter(event));
  }

  /** @param {Cover} cover */
  showCover(cover) {
    showTitlePage(cover);
    this.#keypad.draw(cover.keys);
    byId("undo").hidden = !cover.hasUndo;
    find("restart", HTMLButtonElement).disabled = false;
  }

  /**
   * @param {Turn} turn
   * @param {import("./story.js").Entry | null} entry What to add to the story, unless it ends so already.
   */
  show(turn, entry) {
    const { scene, pieces } = turn;
    this.#turn = turn;
    if (scene.wantsKeys) clearStory();
    if (entry) addEntry({ ...entry, pieces: pieces.filter(({ kind }) => !scene.wantsKeys || kind !== "board") });
    document.body.classList.toggle("keys", scene.wantsKeys);
    document.body.classList.toggle("has-board", scene.board !== null);
    document.body.classList.toggle("ended", scene.ended !== null);
    showBoard(scene.board);
    showStatus(scene);
    this.#prompt.show(turn);
    this.#controls.show(scene);
    this.#keypad.show(scene);
    this.#ending.show(scene);
    find("undo", HTMLButtonElement).disabled = !scene.canUndo;
    revealLastEntry();
    markOverflow();
    announce(pieces, turn.prompt);
  }

  /**
   * @param {string} input
   * @param {string} words What the story shows for it.
   */
  #play(input, words) {
    const isEchoed = this.#turn && !this.#turn.scene.wantsKeys;
    this.#game.play(input, isEchoed ? `${this.#turn?.prompt.trimEnd()} ${words}` : null);
  }

  /** Plays the line. After an ending, an empty one plays again. */
  #enter() {
    const line = this.#prompt.take();
    if (this.#ending.isShown && !line.trim()) this.#ending.press();
    else if (!byId("prompt").hidden) this.#play(line, line);
  }

  /**
   * The prompt is no form, because a portal's frame may forbid those.
   * @param {KeyboardEvent} event
   */
  #listenForEnter(event) {
    // Safari ends the composing of a word before it reports the Enter that did so, and gives that key the code 229.
    const isComposing = event.isComposing || event.keyCode === 229;
    if (event.key !== "Enter" || event.repeat || event.defaultPrevented || isComposing) return;
    if (pressesButton(event) || openDialog()) return;
    event.preventDefault();
    this.#enter();
  }

  /** Asks first, if there is a game to lose. */
  #restart() {
    const scene = this.#turn?.scene;
    const start = () => this.#game.start();
    if (scene?.ended || !scene?.status?.turns) start();
    else openMenu(label("page_confirm_restart"), [[label("page_start_again"), start]]);
  }
}
