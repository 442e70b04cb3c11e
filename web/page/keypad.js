// A game of single keys: the real ones, and a pad of them on the screen.

import { button, createElement, byId } from "./dom.js";

/** For each key that has a name: its name in the browser, its name in a world, and its label. */
const NAMED_KEYS = [
  ["ArrowUp", "up", "↑"],
  ["ArrowDown", "down", "↓"],
  ["ArrowLeft", "left", "←"],
  ["ArrowRight", "right", "→"],
  ["Home", "home", "Home"],
  ["End", "end", "End"],
  ["PageUp", "page_up", "PgUp"],
  ["PageDown", "page_down", "PgDn"],
  ["Clear", "centre", "Centre"],
  [" ", "space", "Space"],
  ["Enter", "enter", "Enter"],
  ["Backspace", "backspace", "Backspace"],
  ["Escape", "escape", "Esc"],
];

const ARROWS = ["↖↑↗", "← →", "↙↓↘"];

/**
 * Lays out one button for each command, the directions as on a compass.
 * @param {Key[]} keys
 * @param {(name: string) => void} press
 */
export function drawKeypad(keys, press) {
  const compass = createElement("div", "compass");
  const others = createElement("div", "buttons");
  const taken = new Set();
  const firstKeys = keys.filter((key) => key === keys.find((first) => first.command === key.command));
  for (const { name, command, step } of firstKeys) {
    const place = step ?? (name === "5" || name === "centre" ? [0, 0] : null);
    const isOnCompass = place && !taken.has(String(place));
    const arrow = step && isOnCompass && `${ARROWS[step[0] + 1][step[1] + 1]}\uFE0E`;
    const key = button(arrow || command, () => press(name));
    const legend = NAMED_KEYS.find(([, known]) => known === name)?.[2] ?? name;
    key.append(" ", createElement("kbd", "", [legend]));
    key.ariaLabel = `${command} ${legend}`;
    if (isOnCompass) key.style.gridArea = `${place[0] + 2} / ${place[1] + 2}`;
    taken.add(String(place));
    (isOnCompass ? compass : others).append(key);
  }
  byId("keypad").replaceChildren(compass, others);
}

/**
 * Passes on the keys that are not the browser's own, while the keypad is shown.
 * @param {(name: string) => boolean} press Returns whether the game took the key.
 */
export function listenForKeys(press) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const clicksButton = target instanceof HTMLButtonElement && (key === "Enter" || key === " ");
    const isShortcut = event.ctrlKey || event.altKey || event.metaKey;
    if (byId("keypad").hidden || clicksButton || isShortcut || document.querySelector("dialog[open]")) return;
    const name = [...key].length === 1 && key !== " " ? key : NAMED_KEYS.find(([known]) => known === key)?.[1];
    if (name && press(name)) event.preventDefault();
  });
}
