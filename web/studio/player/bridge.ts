// The script of the frame in which a game is played. It is the exported page's own screen, without the engine.

import { byId } from "../../page/dom.js";
import { keepFocus, restFocus } from "../../page/focus.js";
import { type Playable, Screen } from "../../page/screen.js";
import { addEntry, clearStory, type Entry } from "../../page/story.js";
import { isPickingWords } from "../../page/word-picker.js";

export interface Host extends Playable {
  goToSource(place: Place): void;
  goToEditor(): void;
}

export interface StudioEntry extends Entry {
  /** For each piece, where in the world it came from. */
  origins: (Place | null)[];
  hasStoppedWorking: boolean;
}

const origins = new WeakMap<Element, Place>();

export class StudioScreen {
  #screen: Screen;

  constructor(host: Host) {
    this.#screen = new Screen(host);
    byId("open-options").hidden = true;
    byId("entries").addEventListener("click", ({ target }) => {
      const piece = target instanceof Element && target.closest(".has-origin");
      const place = piece && origins.get(piece);
      if (place && !isPickingWords() && getSelection()?.isCollapsed) host.goToSource(place);
    });
    const leave = (event: KeyboardEvent) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      host.goToEditor();
    };
    addEventListener("keydown", leave, { capture: true });
  }

  focus(): void {
    window.focus();
    restFocus();
  }

  /** Shows a whole game in place of the last. */
  showAll(cover: Cover, entries: StudioEntry[], turn: Turn): void {
    this.#screen.showCover(cover);
    clearStory();
    for (const entry of turn.scene.wantsKeys ? [] : entries.slice(0, -1)) {
      addEntry(entry);
      markLastEntry(entry);
    }
    this.show(entries[entries.length - 1], turn);
  }

  show(entry: StudioEntry, turn: Turn): void {
    this.#screen.show(turn, entry);
    markLastEntry(entry, turn.scene.wantsKeys);
    // A replay must not take the focus from the editor.
    if (document.hasFocus()) keepFocus();
  }
}

function markLastEntry({ pieces, origins: places, hasStoppedWorking }: StudioEntry, lacksBoards = false): void {
  const entry = byId("entries").lastElementChild;
  entry?.classList.toggle("has-stopped-working", hasStoppedWorking);
  const drawn = places.filter((_, index) => !lacksBoards || pieces[index].kind !== "board");
  for (const [index, element] of [...(entry?.querySelectorAll(":scope > :not(.echo)") ?? [])].entries()) {
    const place = drawn[index];
    if (!place) continue;
    origins.set(element, place);
    element.classList.add("has-origin");
    element.setAttribute("title", `Go to ${place.file}, line ${place.line}`);
  }
}

frameElement?.dispatchEvent(new CustomEvent("player", { detail: (host: Host) => new StudioScreen(host) }));
