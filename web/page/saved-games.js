// The list of saved games, and the offer of those that the same game has left under another address.

import { find, byId } from "./dom.js";
import { label } from "./labels.js";
import { openMenu } from "./menu.js";
import { notify, errorMessage } from "./notice.js";
import { AUTOSAVE, storedSaves } from "./saves.js";

/** @typedef {{ name: string, save: string, turn: number, hasEnded: boolean }} SavedGame */

/**
 * The saves that can be read, the longest game first. An autosave counts only if there is a game to go on with.
 * @param {Map<string, string>} saves
 * @returns {SavedGame[]}
 */
function listGames(saves) {
  const games = [...saves].flatMap(([name, save]) => {
    try {
      const { game, turns, ending } = JSON.parse(save);
      return game === undefined ? [] : [{ name, save, turn: Number(turns ?? 0), hasEnded: Boolean(ending) }];
    } catch {
      return [];
    }
  });
  const worthListing = games.filter(({ name, turn, hasEnded }) => name !== AUTOSAVE || (turn > 0 && !hasEnded));
  return worthListing.toSorted((one, other) => other.turn - one.turn);
}

export class SavedGames {
  #storage;
  #saves;
  #restore;

  /**
   * @param {import("./storage.js").GameStorage} storage
   * @param {import("./saves.js").Saves} saves
   * @param {(save: string) => void} restore
   */
  constructor(storage, saves, restore) {
    this.#storage = storage;
    this.#saves = saves;
    this.#restore = restore;
    byId("saved-games").addEventListener("click", () => {
      find("options", HTMLDialogElement).close();
      this.#showAll();
    });
  }

  /** Offers the saves under other addresses, unless they add nothing or the player has answered that offer. */
  offerSavesFromOtherPaths() {
    const ownTurn = listGames(this.#saves.all()).find(({ name }) => name === AUTOSAVE)?.turn ?? 0;
    const games = this.#elsewhere().filter(({ name, turn }) => name !== AUTOSAVE || turn > ownTurn);
    const offer = JSON.stringify(games.map(({ name, turn }) => [name, turn]));
    if (games.length === 0 || this.#storage.get("answered") === offer) return;
    const inPlay = games.find(({ name }) => name === AUTOSAVE);
    const accept = () => {
      for (const { name, save } of games) if (name !== AUTOSAVE) this.#saves.add(name, save);
      if (inPlay) this.open(inPlay);
      else this.#showAll();
    };
    notify(label("page_saves_elsewhere", { number: games[0].turn }), {
      topic: "elsewhere",
      action: [inPlay ? label("page_go_on_from", { number: inPlay.turn }) : label("page_bring_saves"), accept],
      onClose: () => this.#storage.set("answered", offer),
    });
  }

  /** @param {{ name: string, save: string }} game */
  open({ name, save }) {
    try {
      this.#restore(save);
    } catch (error) {
      notify(label("page_not_restored", { save: name, reason: errorMessage(error) }));
    }
  }

  /** The games under other addresses of which there is no copy here, the longest first. */
  #elsewhere() {
    const here = new Set(this.#saves.all().values());
    const games = this.#storage.others().flatMap((storage) => listGames(storedSaves(storage)));
    return games.filter(({ save }) => !here.has(save)).toSorted((one, other) => other.turn - one.turn);
  }

  #showAll() {
    /** @type {(game: SavedGame, message: string) => [string, () => void]} */
    const entry = (game, message) => [label(message, { save: game.name, number: game.turn }), () => this.open(game)];
    const entries = [
      ...listGames(this.#saves.all()).map((game) => entry(game, "page_saved_game")),
      ...this.#elsewhere().map((game) => entry(game, "page_saved_elsewhere")),
    ];
    openMenu(label(entries.length > 0 ? "page_saved_games" : "page_no_saved_games"), entries);
  }
}
