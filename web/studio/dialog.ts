// The studio's one dialog.

import { button, byId, createElement, find } from "../page/dom.js";
import { type Action, asSentence, type Child, errorMessage, paragraph, withCode } from "./elements.ts";

const dialog = find("dialog", HTMLDialogElement);

export const closeDialog = () => dialog.close();

/** `act`, once the dialog has closed. So it may open another. */
export const closing = (act: () => unknown) => () => {
  closeDialog();
  return act();
};

export function showDialog(title: string, body: Child[], ...actions: Action[]): void {
  const last: Action = [actions.length > 0 ? "Cancel" : "Close", closeDialog];
  byId("dialog-title").textContent = title;
  byId("dialog-body").replaceChildren(...body);
  byId("dialog-actions").replaceChildren(...[...actions, last].map(([label, act]) => button(label, act)));
  dialog.showModal();
}

interface Question {
  title: string;
  label: string;
  suggestion: string;
  /** The label of the button that goes ahead. */
  verb: string;
  /** If this throws, the dialog stays open and shows why. */
  accept(answer: string): unknown;
}

export function askForText({ title, label, suggestion, verb, accept }: Question): void {
  const field = Object.assign(createElement("input"), { value: suggestion, spellcheck: false });
  const objection = Object.assign(paragraph(), { className: "error", role: "alert" });
  const submit = async () => {
    try {
      await accept(field.value.trim());
      closeDialog();
    } catch (error) {
      objection.replaceChildren(...withCode(asSentence(errorMessage(error))));
    }
  };
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    void submit();
  });
  showDialog(title, [createElement("label", "", [label, field]), objection], [verb, submit]);
  field.focus();
  field.select();
}
