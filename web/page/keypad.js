// A game of single keys: the real ones, and a pad of them on the screen.

import { button, make, part } from "./dom.js";

/** The keys that have names: the browser's, the world's, and what is printed on them. */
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
  const [compass, others] = [make("div", "compass"), make("div", "buttons")];
  const taken = new Set();
  for (const { name, command, step } of keys.filter(
    (key) => key === keys.find((first) => first.command === key.command),
  )) {
    const place = step ?? (name === "5" || name === "centre" ? [0, 0] : null);
    const isOnCompass = place && !taken.has(String(place));
    const arrow = step && isOnCompass && `${ARROWS[step[0] + 1][step[1] + 1]}\uFE0E`;
    const key = button(arrow || command, () => press(name));
    const legend = NAMED_KEYS.find(([, known]) => known === name)?.[2] ?? name;
    key.append(" ", make("kbd", "", [legend]));
    key.ariaLabel = `${command} ${legend}`;
    if (isOnCompass) key.style.gridArea = `${place[0] + 2} / ${place[1] + 2}`;
    taken.add(String(place));
    (isOnCompass ? compass : others).append(key);
  }
  part("keypad").replaceChildren(compass, others);
}

/**
 * Passes on the keys that are not the browser's own, while the keypad is shown.
 * @param {(name: string) => boolean} press Gives whether the game took the key.
 */
export function listenForKeys(press) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const clicks = target instanceof HTMLButtonElement && (key === "Enter" || key === " ");
    const isShortcut = event.ctrlKey || event.altKey || event.metaKey;
    if (part("keypad").hidden || clicks || isShortcut || document.querySelector("dialog[open]")) return;
    const name = [...key].length === 1 && key !== " " ? key : NAMED_KEYS.find(([known]) => known === key)?.[1];
    if (name && press(name)) event.preventDefault();
  });
}
