// Puts the tables of a step of the guide into the reader's game.

interface Table {
  heading: string;
  from: number;
  to: number;
}

/** Each table runs from its heading to its last line that is not blank or a comment. */
function tablesOf(text: string): Table[] {
  const headings = [...text.matchAll(/^\[[^\n#]*\]/gm)];
  return headings.map(({ 0: heading, index: from }, number) => {
    const body = text.slice(from, headings[number + 1]?.index);
    return { heading, from, to: from + body.replace(/(\n\s*(#.*)?)+$/, "").length };
  });
}

export interface StepChange {
  from: number;
  to: number;
  insert: string;
  /** The heading of the table that is written over. */
  replaces?: string;
}

const keyOf = (line: string) => line.split("=")[0].trim();

/** The step's vars join those that the reader has declared. */
function addVars(vars: string, old: Table, game: string): StepChange[] {
  const declared = new Set(game.slice(old.from, old.to).split("\n").map(keyOf));
  const missing = vars.split("\n").filter((line) => !declared.has(keyOf(line)));
  return missing.map((line) => ({ from: old.to, to: old.to, insert: `\n${line}` }));
}

/**
 * A table takes the place of the one with its heading, or else goes at the end. One with double brackets may come
 * many times, so it is added unless the very same is there.
 */
export function changesFor(step: string, game: string): StepChange[] {
  const existing = tablesOf(game);
  return tablesOf(step).flatMap(({ heading, from, to }) => {
    const insert = step.slice(from, to);
    const old = heading.startsWith("[[") ? undefined : existing.find((table) => table.heading === heading);
    if (old && heading === "[vars]") return addVars(insert, old, game);
    if (old) return [{ from: old.from, to: old.to, insert, replaces: heading }];
    return game.includes(insert) ? [] : [{ from: game.length, to: game.length, insert: `\n${insert}\n` }];
  });
}
