// The frame that holds the player. It is loaded afresh only when the page around the game changes.

import { find } from "../page/dom.js";
import type { Host, StudioScreen } from "./player/bridge.ts";

export class PlayerFrame {
  screen: StudioScreen | null = null;
  #frame = find("player", HTMLIFrameElement);
  #host: Host;

  constructor(host: Host) {
    this.#host = host;
    new MutationObserver(() => this.#followTheme()).observe(document.documentElement, { attributes: true });
  }

  async load(page: string): Promise<void> {
    this.screen = null;
    const ready = new Promise<Event>((resolve) => this.#frame.addEventListener("player", resolve, { once: true }));
    this.#frame.srcdoc = page;
    const { detail: makeScreen } = (await ready) as CustomEvent<(host: Host) => StudioScreen>;
    this.screen = makeScreen(this.#host);
    this.#followTheme();
    // A file that is dropped on the frame would otherwise take its place.
    for (const name of ["dragover", "drop"]) {
      this.#frame.contentWindow?.addEventListener(name, (event) => event.preventDefault());
    }
  }

  /** Shows nothing, for a project that has never been free of errors. */
  clear(): void {
    this.#frame.style.visibility = "hidden";
  }

  reveal(): void {
    this.#frame.style.visibility = "";
  }

  #followTheme(): void {
    this.#frame.contentDocument?.documentElement.setAttribute(
      "data-theme",
      document.documentElement.dataset.theme ?? "",
    );
  }
}
