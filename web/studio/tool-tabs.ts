// The tabs of the tools under the editor.

import { byId } from "../page/dom.js";

const tabs = [...byId("tool-tabs").querySelectorAll("button")];

export function showTool(id: string): void {
  for (const tab of tabs) {
    const panel = tab.getAttribute("aria-controls") ?? "";
    tab.ariaSelected = String(panel === id);
    tab.tabIndex = panel === id ? 0 : -1;
    byId(panel).hidden = panel !== id;
  }
}

export function setUpToolTabs(): void {
  for (const [index, tab] of tabs.entries()) {
    tab.addEventListener("click", () => showTool(tab.getAttribute("aria-controls") ?? ""));
    tab.addEventListener("keydown", ({ key }) => {
      if (key !== "ArrowLeft" && key !== "ArrowRight") return;
      const next = tabs.at((index + (key === "ArrowLeft" ? -1 : 1)) % tabs.length);
      next?.focus();
      next?.click();
    });
  }
  const enlarge = byId("enlarge");
  enlarge.addEventListener("click", () => (enlarge.ariaPressed = String(enlarge.ariaPressed !== "true")));
  showTool("problems");
}
