// What the studio has to tell the author, in a bar under the header.

import { button, byId, createElement } from "../page/dom.js";
import { type Action, withCode } from "./elements.ts";

/** The topic of what the last thing that the author did has led to. */
export const OUTCOME = "outcome";
const SECONDS_OF_GOOD_NEWS = 20;

const shown = new Map<string, HTMLElement>();

/** A notice takes the place of the last on the same topic. Each of its buttons also removes it. */
export function notify(topic: string, message: string, ...actions: Action[]): void {
  const notice = createElement("div", "", [createElement("span", "", withCode(message))]);
  for (const [label, act] of [...actions, ["Dismiss", () => {}] satisfies Action]) {
    notice.append(
      button(label, () => {
        removeNotice(topic);
        act();
      }),
    );
  }
  removeNotice(topic);
  shown.set(topic, notice);
  byId("notices").append(notice);
}

/** Says that something has gone well. That needs no answer, so it goes away by itself. */
export function confirmThat(message: string): void {
  notify(OUTCOME, message);
  const notice = shown.get(OUTCOME);
  setTimeout(() => notice?.remove(), SECONDS_OF_GOOD_NEWS * 1000);
}

export function removeNotice(topic: string): void {
  shown.get(topic)?.remove();
}
