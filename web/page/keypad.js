// A game of single keys: the real ones, and a pad of them on the screen.

import { button, createElement, find, openDialog } from "./dom.js";
import { isShortcut, pressesButton } from "./focus.js";
import { label } from "./labels.js";

/** For each key that has a name: its name in the browser, its name in a world, and its legend. */
const NAMED_KEYS = [
  ["ArrowUp", "up", "↑"],
  ["ArrowDown", "down", "↓"],
  ["ArrowLeft", "left", "←"],
  ["ArrowRight", "right", "→"],
  ["Home", "home", label("page_key_home")],
  ["End", "end", label("page_key_end")],
  ["PageUp", "page_up", label("page_key_page_up")],
  ["PageDown", "page_down", label("page_key_page_down")],
  ["Clear", "centre", label("page_key_centre")],
  [" ", "space", label("page_key_space")],
  ["Enter", "enter", label("page_enter")],
  ["Backspace", "backspace", label("page_key_backspace")],
  ["Escape", "escape", label("page_key_escape")],
];

const ARROWS = ["↖↑↗", "← →", "↙↓↘"];

export class Keypad {
  #pad = find("keypad", HTMLFieldSetElement);
  #press;
  /** @type {Key[]} */
  #keys = [];

  /** @param {(name: string) => void} press */
  constructor(press) {
    this.#press = press;
    document.addEventListener("keydown", (event) => this.#passOn(event));
  }

  /**
   * Lays out one button for each command, the directions as on a compass.
   * @param {Key[]} keys
   */
  draw(keys) {
    this.#keys = keys;
    const compass = createElement("div", "compass");
    const others = createElement("div", "buttons");
    const taken = new Set();
    const firstKeys = keys.filter((key) => key === keys.find((first) => first.command === key.command));
    for (const { name, command, step } of firstKeys) {
      const place = step ?? (name === "5" || name === "centre" ? [0, 0] : null);
      const isOnCompass = place && !taken.has(String(place));
      const arrow = step && isOnCompass && `${ARROWS[step[0] + 1][step[1] + 1]}\uFE0E`;
      const key = button(arrow || command, () => this.#press(name));
      const legend = NAMED_KEYS.find(([, known]) => known === name)?.[2] ?? name;
      key.append(" ", createElement("kbd", "", [legend]));
      key.ariaLabel = `${command} ${legend}`;
      if (isOnCompass) key.style.gridArea = `${place[0] + 2} / ${place[1] + 2}`;
      taken.add(String(place));
      (isOnCompass ? compass : others).append(key);
    }
    this.#pad.replaceChildren(compass, others);
  }

  /**
   * After an ending the pad stays where it is, switched off, so that nothing else comes under a busy thumb.
   * @param {Scene} scene
   */
  show({ wantsKeys, ended }) {
    this.#pad.hidden = !wantsKeys;
    this.#pad.disabled = ended !== null;
  }

  /**
   * Passes on the world's keys, and the digits, which may answer a question. The browser keeps the rest.
   * @param {KeyboardEvent} event
   */
  #passOn(event) {
    const { key } = event;
    const isForBrowser = pressesButton(event) || isShortcut(event) || (event.altKey && !event.ctrlKey);
    if (this.#pad.hidden || this.#pad.disabled || isForBrowser || openDialog()) return;
    const name = NAMED_KEYS.find(([known]) => known === key)?.[1] ?? key;
    const isTheWorlds = this.#keys.some((each) => each.name.toLowerCase() === name.toLowerCase());
    if (!isTheWorlds && !/^\d$/.test(name)) return;
    event.preventDefault();
    this.#press(name);
  }
}
