// Colours and indents TOML itself as it is typed. What is inside its strings is coloured by the core.

import { StreamLanguage, type StringStream } from "@codemirror/language";

interface State {
  /** The quotes that will end the string that is open. */
  quotes: string;
  /** How many lists are open. Inside one, a line that starts with a bracket is no heading. */
  lists: number;
}

function readString(stream: StringStream, state: State): string {
  while (!stream.eol() && state.quotes) {
    if (stream.match(state.quotes)) {
      // Up to two more quotes belong to a string of several lines.
      if (state.quotes.length === 3) stream.eatWhile(state.quotes[0]);
      state.quotes = "";
    } else if (stream.next() === "\\" && state.quotes[0] === '"') {
      stream.next();
    }
  }
  if (state.quotes.length === 1) state.quotes = "";
  return "string";
}

function readToken(stream: StringStream, state: State): string | null {
  if (state.quotes) return readString(stream, state);
  if (stream.sol() && state.lists === 0 && stream.match(/^\s*\[[^#]*\]/)) return "heading";
  if (stream.eatSpace()) return null;
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(/^("""|'''|"|')/)) {
    state.quotes = stream.current();
    return readString(stream, state);
  }
  if (stream.match(/^[\p{L}\p{N}_-]+/u)) {
    if (stream.match(/^\s*[=.]/, false)) return "propertyName";
    return /^(true|false)$/.test(stream.current()) ? "bool" : "number";
  }
  const mark = stream.next();
  if (mark === "[") state.lists++;
  if (mark === "]") state.lists = Math.max(0, state.lists - 1);
  return null;
}

/** The items of a list are indented, and nothing else is. In a string, a new line starts where the last one did. */
function indent({ quotes, lists }: State, line: string): number | null {
  if (quotes) return null;
  return 2 * Math.max(0, line.startsWith("]") ? lists - 1 : lists);
}

export const toml = StreamLanguage.define<State>({
  startState: () => ({ quotes: "", lists: 0 }),
  token: readToken,
  indent,
  languageData: { commentTokens: { line: "#" }, indentOnInput: /^\s*\]$/ },
});
