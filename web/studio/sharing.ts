// Takes a project out of the browser: as plain files, as a page to play, or in a link.

import { zipSync } from "fflate";
import { createElement, download } from "../page/dom.js";
import { base64, fromBase64 } from "./bytes.ts";
import type { Core } from "./core.ts";
import { closing, showDialog } from "./dialog.ts";
import { buttons, errorMessage, paragraph } from "./elements.ts";
import { confirmThat, notify, OUTCOME } from "./notices.ts";
import { type RawFile, unzip } from "./opening.ts";
import type { Project } from "./workspace.ts";

const LINK_MARK = "#project=";
/** Browsers take far longer addresses, but mail and chat programs do not. */
const LONGEST_LINK = 32_000;

function zipped({ files }: Project): Uint8Array<ArrayBuffer> {
  const encoder = new TextEncoder();
  const entries = [...files].map(([name, contents]) => [
    name,
    typeof contents === "string" ? encoder.encode(contents) : contents,
  ]);
  return new Uint8Array(zipSync(Object.fromEntries(entries), { level: 9 }));
}

/** Every new game's file is `game.toml`, so such a game is known by its title. */
function downloadName({ main }: Project, title: string, ending: string): string {
  const words = main === "game.toml" ? title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) : null;
  return (words?.slice(0, 8).join("-") ?? main.replace(/\.toml$/i, "")) + ending;
}

/** A project of one file is that file, and any other is a zip. */
export function downloadProject(project: Project, title: string): void {
  const { main, files } = project;
  if (files.size === 1) download(main, String(files.get(main)));
  else download(downloadName(project, title, ".zip"), zipped(project));
}

async function exportGame(name: string, core: Core): Promise<void> {
  try {
    download(name, await core.ask("export", {}));
    confirmThat(`\`${name}\` is among your downloads. Anyone can open it in a browser and play.`);
  } catch (error) {
    notify(OUTCOME, `The game was not exported: ${errorMessage(error)}.`);
  }
}

/** The fragment of an address never leaves the browser, so no server sees the project. */
function linkTo(project: Project): string {
  const code = base64(zipped(project)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return location.href.split("#")[0] + LINK_MARK + code;
}

export const isProjectLink = (address: string) => address.includes(LINK_MARK);

export function filesOfLink(address: string): RawFile[] {
  try {
    return unzip(fromBase64(address.split(LINK_MARK)[1].replaceAll("-", "+").replaceAll("_", "/")));
  } catch {
    throw new Error("the link is damaged, or was cut short on its way");
  }
}

function linkPart({ main, files }: Project): Node[] {
  const whole = linkTo({ main, files });
  const withoutTests = new Map([...files].filter(([name]) => !name.endsWith(".transcript")));
  const link = whole.length <= LONGEST_LINK ? whole : linkTo({ main, files: withoutTests });
  if (link.length > LONGEST_LINK)
    return [paragraph("This project is too large for a link. Download it, and send the file.")];
  const field = Object.assign(createElement("input"), { id: "link", value: link, readOnly: true, ariaLabel: "Link" });
  const copied = Object.assign(paragraph(), { role: "status" });
  const copy = async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(link);
      copied.textContent = "Copied.";
    } catch {
      copied.textContent = "The link is selected. Press Ctrl+C to copy it.";
    }
  };
  const sentences = ["The link holds a copy of the project, which the reader can change without touching yours."];
  if (link !== whole) sentences.push("The tests are left out, to keep it short.");
  if (location.protocol === "file:") {
    sentences.push(
      "This studio is a file on your computer, so others must paste the link into theirs, under Projects.",
    );
  }
  return [paragraph(sentences.join(" ")), field, paragraph(buttons(["Copy the link", copy])), copied];
}

export function showSharing(project: Project, title: string, core: Core): void {
  const pageName = downloadName(project, title, ".html");
  showDialog("Share", [
    createElement("h3", "", ["With players"]),
    paragraph("The game becomes one web page, to mail or to upload. That page also opens here again as a project."),
    buttons(["Export the game", closing(() => exportGame(pageName, core))]),
    createElement("h3", "", ["With another author"]),
    ...linkPart(project),
  ]);
}
