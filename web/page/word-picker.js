// Writing with no keyboard: a password is tapped word by word in the story, and a number on a row of digits.

import { byId, setButtons } from "./dom.js";
import { restFocus } from "./focus.js";

export const isPickingWords = () => !byId("picking").hidden;

/** @param {boolean} isShown */
export function showWordPicker(isShown) {
  byId("picking").hidden = !isShown;
}

/**
 * The word under a point of the window. Safari has only the older of the two ways to find it.
 * @param {MouseEvent} event
 */
function wordAt({ clientX, clientY }) {
  const caret = document.caretPositionFromPoint?.(clientX, clientY);
  const range = caret ? null : document.caretRangeFromPoint(clientX, clientY);
  const node = caret?.offsetNode ?? range?.startContainer;
  const offset = caret?.offset ?? range?.startOffset ?? 0;
  if (!(node instanceof Text)) return undefined;
  const words = new Intl.Segmenter(undefined, { granularity: "word" }).segment(node.data);
  return [words.containing(offset), words.containing(offset - 1)].find((found) => found?.isWordLike)?.segment;
}

/** @param {(change: (line: string) => string) => void} edit */
export function setUpWordPicker(edit) {
  byId("story").addEventListener("click", (event) => {
    const word = isPickingWords() ? wordAt(event) : undefined;
    if (word) edit((line) => `${line.trimEnd()} ${word.toLowerCase()} `.trimStart());
  });
  setButtons(
    byId("digits"),
    [..."1234567890"].map((digit) => [digit, () => edit((line) => line + digit)]),
  );
  byId("delete-word").addEventListener("click", () => edit((line) => line.replace(/\S*\s*$/, "")));
  byId("cancel-picking").addEventListener("click", () => {
    edit(() => "");
    showWordPicker(false);
    restFocus();
  });
}
