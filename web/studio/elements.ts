// The small elements that the studio's parts share. Text only ever enters the page as a text node.

import { button, createElement } from "../page/dom.js";

export type Child = Node | string;
/** A button's label, and what it does. */
export type Action = [label: string, act: () => unknown];

export const paragraph = (...children: Child[]) => createElement("p", "", children);
export const span = (className: string, ...children: Child[]) => createElement("span", className, children);
export const buttons = (...actions: Action[]) =>
  createElement(
    "div",
    "buttons",
    actions.map(([label, act]) => button(label, act)),
  );

export function linkButton(label: string, act: () => unknown): HTMLButtonElement {
  const element = button(label, act);
  element.className = "link";
  return element;
}

export function rows(items: Child[][]): HTMLElement {
  return createElement(
    "ul",
    "rows",
    items.map((children) => createElement("li", "", children)),
  );
}

/** Words in which `backticks` mark code, as they do in the core's messages. */
export function withCode(text: string): Child[] {
  return text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 === 1 ? createElement("code", "", [part]) : part));
}

export const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const errorMessage = (error: unknown) => (error instanceof Error ? error.message || error.name : String(error));

export const asSentence = (text: string) =>
  text.replace(/^./, (first) => first.toUpperCase()).replace(/(?<![.?!])$/, ".");
