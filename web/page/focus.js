// Sends what is typed to the prompt, wherever the focus is. A button has the focus only if the keyboard gave it that.

import { byId, hasKeyboard, openDialog } from "./dom.js";

/** Puts the focus where keys belong between turns. On a touch screen that is not the prompt, whose keyboard would open. */
export function restFocus() {
  const wantsPrompt = hasKeyboard() && !byId("prompt").hidden;
  byId("story").classList.toggle("is-resting", !wantsPrompt);
  byId(wantsPrompt ? "line" : "story").focus({ preventScroll: true });
}

/** Rests the focus if nothing has it, or if its element has gone. */
export function keepFocus() {
  const focused = document.activeElement;
  const isLost = focused === document.body || !focused?.checkVisibility() || focused.matches(":disabled");
  if (isLost) restFocus();
}

/**
 * Whether a key presses the button that has the focus.
 * @param {KeyboardEvent} event
 */
export function pressesButton({ key, target }) {
  return target instanceof HTMLButtonElement && (key === "Enter" || key === " ");
}

/**
 * Whether a key is one of the browser's own. AltGr, which types letters, arrives as Ctrl and Alt together.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  return event.metaKey || (event.ctrlKey && !event.altKey);
}

/** @param {KeyboardEvent} event */
function isTyping(event) {
  const { key } = event;
  if (isShortcut(event)) return key === "v";
  if (key === " ") return !pressesButton(event) && !openDialog();
  return [...key].length === 1 || ["Backspace", "Dead", "Process"].includes(key);
}

/** @param {KeyboardEvent} event */
function sendToPrompt(event) {
  const takesKeys = event.target instanceof Element && event.target.matches("#line, select, textarea");
  if (takesKeys || byId("prompt").hidden || !isTyping(event)) return;
  openDialog()?.close();
  // The browser gives the character to the element that has the focus once this event is over.
  byId("line").focus();
}

/** @param {MouseEvent} event */
function takeFocusFromButtons({ detail }) {
  const isFromPointer = detail > 0;
  const focused = document.activeElement;
  if (isFromPointer && !openDialog() && (focused === document.body || focused instanceof HTMLButtonElement))
    restFocus();
}

export function setUpFocus() {
  byId("story").addEventListener("blur", () => byId("story").classList.toggle("is-resting", !document.hasFocus()));
  document.addEventListener("keydown", sendToPrompt);
  document.addEventListener("mousedown", (event) => {
    if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
  });
  // Once before a button acts, so that a dialog has the right place to give the focus back to, and once after.
  document.addEventListener("click", takeFocusFromButtons, { capture: true });
  document.addEventListener("click", takeFocusFromButtons);
}
