// The list of saved games, and the offer of those that the same game has left under another address.

import { find, byId } from "./dom.js";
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
    notify(`This browser has saves of this game from another address, up to turn ${games[0].turn}.`, {
      topic: "elsewhere",
      action: [inPlay ? `Go on from turn ${inPlay.turn}` : "Bring them here", accept],
      onClose: () => this.#storage.set("answered", offer),
    });
  }

  /** @param {{ name: string, save: string }} game */
  open({ name, save }) {
    try {
      this.#restore(save);
    } catch (error) {
      notify(`“${name}” was not restored: ${errorMessage(error)}. Nothing has changed.`);
    }
  }

  /** The games under other addresses of which there is no copy here, the longest first. */
  #elsewhere() {
    const here = new Set(this.#saves.all().values());
    const games = this.#storage.others().flatMap((storage) => listGames(storedSaves(storage)));
    return games.filter(({ save }) => !here.has(save)).toSorted((one, other) => other.turn - one.turn);
  }

  #showAll() {
    /** @type {(game: SavedGame, where: string) => [string, () => void]} */
    const entry = (game, where) => [`${game.name}, turn ${game.turn}${where}`, () => this.open(game)];
    const entries = [
      ...listGames(this.#saves.all()).map((game) => entry(game, "")),
      ...this.#elsewhere().map((game) => entry(game, ", from another address")),
    ];
    openMenu(entries.length > 0 ? "Saved games" : "There are no saved games", entries);
  }
}
