// Turns keys into WebDriver's actions.

/**
 * WebDriver stands for each key without a character by a private code point.
 * @type {Record<string, string>}
 */
const NAMED_KEYS = {
  Backspace: "\uE003",
  Tab: "\uE004",
  Enter: "\uE006",
  Shift: "\uE008",
  Control: "\uE009",
  Alt: "\uE00A",
  Escape: "\uE00C",
  Space: " ",
  PageUp: "\uE00E",
  PageDown: "\uE00F",
  End: "\uE010",
  Home: "\uE011",
  ArrowLeft: "\uE012",
  ArrowUp: "\uE013",
  ArrowRight: "\uE014",
  ArrowDown: "\uE015",
  Delete: "\uE017",
  Meta: "\uE03D",
};

/** @param {string} key */
function codeOf(key) {
  if (key === "\n") return NAMED_KEYS.Enter;
  if (Array.from(key).length === 1) return key;
  if (key in NAMED_KEYS) return NAMED_KEYS[key];
  throw new Error(`No key is named "${key}".`);
}

/**
 * Holds keys down in order, and lets them go in reverse.
 * @param {string} chord A character, a key's name, or several of them such as "Control+Shift+z".
 */
export function keyActions(chord) {
  const codes = chord.split(/\+(?=.)/).map(codeOf);
  return [
    ...codes.map((value) => ({ type: "keyDown", value })),
    ...codes.toReversed().map((value) => ({ type: "keyUp", value })),
  ];
}
