// What the page itself has to tell the player, apart from the story.

import { button, createElement, byId } from "./dom.js";
import { restFocus } from "./focus.js";
import { label } from "./labels.js";

/**
 * @typedef {object} NoticeOptions
 * @property {string} [topic] A notice takes the place of the last on the same topic. One with no topic is an
 *   error, and goes at the next turn.
 * @property {[string, () => void]} [action] A button besides "Dismiss".
 * @property {() => void} [onClose] Called when either button is pressed.
 */

/** @type {Map<string, HTMLElement>} */
const shownNotices = new Map();

/**
 * @param {string} message
 * @param {NoticeOptions} options
 */
export function notify(message, { topic = "error", action, onClose } = {}) {
  const close = () => {
    removeNotice(topic);
    onClose?.();
    restFocus();
  };
  const notice = createElement("div", "", [message]);
  if (action) {
    const [words, act] = action;
    notice.append(
      button(words, () => {
        close();
        act();
      }),
    );
  }
  notice.append(button(label("page_dismiss"), close));
  removeNotice(topic);
  shownNotices.set(topic, notice);
  byId("notice").append(notice);
}

/** @param {string} topic */
export function removeNotice(topic) {
  shownNotices.get(topic)?.remove();
}

/** @param {unknown} error */
export const errorMessage = (error) => (error instanceof Error ? error.message : String(error));
