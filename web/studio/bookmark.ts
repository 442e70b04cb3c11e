// Where the author was in the text and in the game, kept for this tab so that a reload does not lose the place.

import type { Position } from "vscode-languageserver-types";
import type { Editor } from "./editor.ts";
import type { Keeper } from "./keeper.ts";
import type { Play } from "./play.ts";
import { recall, remember } from "./preferences.ts";
import type { Workspace } from "./workspace.ts";

interface Bookmark {
  project: string;
  file: string;
  cursor: Position;
  game: Recording;
}

/** Goes back to this tab's bookmark if it is in the project that is open, and leaves another when the page closes. */
export function setUpBookmark(workspace: Workspace, keeper: Keeper, editor: Editor, play: Play): void {
  const last: Bookmark | null = JSON.parse(recall("bookmark", "sessionStorage") ?? "null");
  if (last?.project === keeper.id) {
    if (workspace.files.has(last.file)) editor.reveal(last.file, last.cursor);
    play.follow(last.game);
  }
  addEventListener("pagehide", () => {
    const bookmark: Bookmark = { project: keeper.id, file: editor.file, cursor: editor.cursor, game: play.game };
    remember("bookmark", JSON.stringify(bookmark), "sessionStorage");
  });
}
