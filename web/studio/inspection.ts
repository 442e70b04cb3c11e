// The state of the game, and what its last command tried.

import { byId, createElement } from "../page/dom.js";
import { linkButton, paragraph, rows, span, withCode } from "./elements.ts";
import { describePlace } from "./positions.ts";

const COMMANDS = "In the game, `/show ID` tells more about one thing, and `/help` lists ways to change the state.";

export function showState(state: string): void {
  byId("state").replaceChildren(createElement("pre", "", [state]), paragraph(span("faint", ...withCode(COMMANDS))));
}

/** The texts are listed too, so that the keyboard can reach their sources as a click on the story does. */
export function showTrace({ trace, exchange }: Latest, goToSource: (place: Place) => void): void {
  const link = (place: Place) => linkButton(describePlace(place), () => goToSource(place));
  const tried = trace.map(({ place, what, result }) => [link(place), span("", `${what}: ${result}`)]);
  const said = exchange.pieces.flatMap((piece, index) => {
    const place = exchange.origins[index];
    return place && "text" in piece ? [[link(place), span("faint", `“${piece.text.slice(0, 80)}”`)]] : [];
  });
  const heading = tried.length > 0 ? "The last command tried these, in order:" : "The last command tried no rule.";
  byId("trace").replaceChildren(paragraph(heading), rows(tried), paragraph("Its reply came from:"), rows(said));
}
