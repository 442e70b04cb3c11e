// Places in a file, as CodeMirror, the language server and the core each give them.

import type { Text } from "@codemirror/state";
import type { Position, Range } from "vscode-languageserver-types";

export function offsetOf(doc: Text, { line, character }: Position): number {
  if (line >= doc.lines) return doc.length;
  const { from, to } = doc.line(line + 1);
  return Math.min(from + character, to);
}

export const spanOf = (doc: Text, { start, end }: Range) => ({ from: offsetOf(doc, start), to: offsetOf(doc, end) });

export function positionOf(doc: Text, offset: number): Position {
  const { number, from } = doc.lineAt(offset);
  return { line: number - 1, character: offset - from };
}

/** The core counts from 1, and in whole characters where the others count in UTF-16. */
export function positionOfPlace(doc: Text, { line, column }: Place): Position {
  const { text } = doc.line(Math.min(line, doc.lines));
  return { line: line - 1, character: [...text].slice(0, column - 1).join("").length };
}

export const describePlace = ({ file, line }: Place) => `${file}, line ${line}`;
