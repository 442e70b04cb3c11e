// Functions that the driver runs inside the page. Each is sent as text, so it can use nothing else from this file.

/**
 * Scrolls to the first visible match, and gives it unless something covers it or it is disabled.
 * @param {string} selector
 * @param {string | null} text The text or `aria-label` that the match must have, if any.
 */
export function findClickable(selector, text) {
  const scope = document.querySelector("dialog:modal");
  for (const element of document.querySelectorAll(selector)) {
    if (scope && !scope.contains(element)) continue;
    const names = [element.textContent?.replace(/\s+/g, " ").trim(), element.getAttribute("aria-label")];
    if (text !== null && !names.includes(text)) continue;
    if (element.getClientRects().length === 0 || element.matches(":disabled")) continue;
    element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    const { x, y, width, height } = element.getClientRects()[0];
    if (element.contains(document.elementFromPoint(x + width / 2, y + height / 2))) return element;
  }
  return null;
}

/** Gives the uncaught errors and rejections since the last call in this document. The first call starts listening. */
export function drainErrors() {
  /** @type {string[] | undefined} */
  const known = Reflect.get(window, "uncaughtErrors");
  if (known) return known.splice(0);
  /** @type {string[]} */
  const errors = [];
  Reflect.set(window, "uncaughtErrors", errors);
  addEventListener("error", ({ message }) => errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
  return [];
}

/** Cancels the next download of a blob by a link's `click()`, and leaves its name and bytes in `caughtDownload`. */
export function catchDownload() {
  const { createObjectURL } = URL;
  const { click } = HTMLAnchorElement.prototype;
  const blobs = new Map();
  Reflect.deleteProperty(window, "caughtDownload");
  URL.createObjectURL = (blob) => {
    const address = createObjectURL(blob);
    blobs.set(address, blob);
    return address;
  };
  HTMLAnchorElement.prototype.click = async function () {
    if (!this.hasAttribute("download") || !blobs.has(this.href)) return click.call(this);
    URL.createObjectURL = createObjectURL;
    HTMLAnchorElement.prototype.click = click;
    const bytes = Array.from(new Uint8Array(await blobs.get(this.href).arrayBuffer()));
    Reflect.set(window, "caughtDownload", { name: this.download, bytes });
  };
}
