// What the studio has to tell the author, in a bar under the header.

import { button, byId, createElement } from "../page/dom.js";
import { type Action, withCode } from "./elements.ts";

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

export function removeNotice(topic: string): void {
  shown.get(topic)?.remove();
}
