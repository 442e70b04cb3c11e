// What the page itself has to tell the player, apart from the story.

import { button, part } from "./dom.js";

/** @param {string} message */
export function notify(message) {
  const notice = part("notice");
  const dismiss = () => {
    notice.replaceChildren();
    part("story").focus();
  };
  notice.replaceChildren(message, button("Dismiss", dismiss));
}

/** @param {unknown} error */
export const reasonFor = (error) => (error instanceof Error ? error.message : String(error));
