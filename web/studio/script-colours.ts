// Colours the scripts and tags inside strings, by the language server's semantic tokens for the lines in sight.

import { type Extension, RangeSetBuilder, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Editor } from "./editor.ts";
import type { Language } from "./language.ts";
import { offsetOf, positionOf } from "./positions.ts";
import { afterPause } from "./schedule.ts";

const setColours = StateEffect.define<DecorationSet>();

/** Until the server has answered, the colours move along with the text. */
const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { changes, effects }) => effects.find((effect) => effect.is(setColours))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** Each token is five numbers: its line and its start, both counted from the last token's, its length and its type. */
function decorations(doc: Text, data: number[], types: string[]): DecorationSet {
  const builder = new RangeSetBuilder<Decoration>();
  const position = { line: 0, character: 0 };
  for (let index = 0; index < data.length; index += 5) {
    const [lines, characters, length, type] = data.slice(index, index + 4);
    position.line += lines;
    position.character = lines === 0 ? position.character + characters : characters;
    const from = offsetOf(doc, position);
    builder.add(from, from + length, Decoration.mark({ class: `in-string-${types[type]}` }));
  }
  return builder.finish();
}

export function scriptColours(editor: Editor, language: Language): Extension {
  const { view } = editor;
  const refresh = afterPause(20, async () => {
    if (!editor.isInWorld) return;
    const { doc } = view.state;
    const range = { start: positionOf(doc, view.viewport.from), end: positionOf(doc, view.viewport.to) };
    const tokens = await language.ask("semanticTokens/range", editor.file, { range });
    if (!tokens || doc !== view.state.doc) return;
    view.dispatch({ effects: setColours.of(decorations(doc, tokens.data, language.tokenTypes)) });
  });
  language.onChecked(refresh);
  editor.onShow(refresh);
  return [colours, EditorView.updateListener.of((update) => update.viewportMoved && !update.docChanged && refresh())];
}
