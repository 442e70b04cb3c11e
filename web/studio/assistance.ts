// Completion and hovers in the editor, from the language server.

import {
  autocompletion,
  closeCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { type EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import type { CompletionItem, Hover } from "vscode-languageserver-types";
import { createElement } from "../page/dom.js";
import type { Editor } from "./editor.ts";
import { withCode } from "./elements.ts";
import type { Language } from "./language.ts";
import { offsetOf, positionOf } from "./positions.ts";

const WORD = /[\p{L}\p{N}_]*$/u;
const WHOLE_WORD = /^[\p{L}\p{N}_]*$/u;

function explanation(contents: Hover["contents"]): HTMLElement {
  const text = [contents].flat().map((part) => (typeof part === "string" ? part : part.value));
  return createElement("div", "explanation", withCode(text.join("\n")));
}

function option({ label, detail, documentation, textEdit, insertText }: CompletionItem): Completion {
  const info = documentation ? () => explanation(documentation) : undefined;
  return { label, detail, info, apply: textEdit?.newText ?? insertText };
}

/** After a word that is already whole, such as `true`, Enter starts a new line. So this never uses the key up. */
function closeIfWhole(view: EditorView): false {
  const { state } = view;
  const marked = selectedCompletion(state);
  const { head } = state.selection.main;
  const typed = state.sliceDoc(state.doc.lineAt(head).from, head).match(WORD)?.[0];
  if (marked && (marked.apply ?? marked.label) === typed) closeCompletion(view);
  return false;
}

export function assistance(editor: Editor, language: Language): Extension {
  async function complete(context: CompletionContext): Promise<CompletionResult | null> {
    const { state, pos, explicit } = context;
    if (!explicit && !context.matchBefore(/[\p{L}\p{N}_.@{["']$/u)) return null;
    const answer = await language.ask("completion", editor.file, { position: positionOf(state.doc, pos) });
    const items = Array.isArray(answer) ? answer : (answer?.items ?? []);
    if (items.length === 0) return null;
    const edit = items[0].textEdit;
    const from = edit && "range" in edit ? offsetOf(state.doc, edit.range.start) : context.matchBefore(WORD)?.from;
    return { from: from ?? pos, options: items.map(option), validFor: WHOLE_WORD };
  }

  async function hover(view: EditorView, pos: number): Promise<Tooltip | null> {
    const answer = await language.ask("hover", editor.file, { position: positionOf(view.state.doc, pos) });
    return answer && { pos, above: true, create: () => ({ dom: explanation(answer.contents) }) };
  }

  return [
    Prec.highest(keymap.of([{ key: "Enter", run: closeIfWhole }])),
    autocompletion({ override: [complete], icons: false }),
    hoverTooltip(hover),
  ];
}
