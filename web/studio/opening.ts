// Reads projects from what a person has: plain files, a zip, an exported page, or a link.

import { unzipSync } from "fflate";
import { unpack } from "../page/unpack.js";
import { base64, fromBase64 } from "./bytes.ts";
import type { Core } from "./core.ts";
import type { Contents, Project } from "./workspace.ts";

export type RawFile = [name: string, bytes: Uint8Array];

/** A small archive can unpack to more than the memory holds. */
const MOST_UNPACKED_BYTES = 100 * 2 ** 20;

export const isImageName = (name: string) => /\.(png|jpe?g|gif|webp)$/i.test(name);
export const isTextName = (name: string) => /\.(toml|transcript)$/i.test(name);

/** Whether a path stays inside the project's folder, and is a name that any system can give a file. */
export const isSafePath = (name: string) =>
  name.split("/").every((part) => /^[^.\p{Cc}\\:*?"<>|][^\p{Cc}\\:*?"<>|]*$/u.test(part));

export async function readFile(file: File): Promise<RawFile> {
  return [file.webkitRelativePath || file.name, new Uint8Array(await file.arrayBuffer())];
}

/** The core decodes text, so that a file means the same here as on the command line. */
export async function contentsOf([name, bytes]: RawFile, core: Core): Promise<Contents> {
  return isImageName(name) ? bytes : core.ask("decode", { base64: base64(bytes) });
}

export function unzip(archive: Uint8Array): RawFile[] {
  let total = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
    total += originalSize;
    if (total > MOST_UNPACKED_BYTES) throw new Error("it is too large");
    return !name.endsWith("/");
  };
  return Object.entries(unzipSync(archive, { filter }));
}

const gunzip = (text: string) =>
  new Response(new Blob([fromBase64(text)]).stream().pipeThrough(new DecompressionStream("gzip")));

/** A parsed document runs no script and loads nothing. Pages of version 0.1.0 hold their world in base64. */
async function filesOfPage(bytes: Uint8Array): Promise<RawFile[]> {
  const page = new DOMParser().parseFromString(new TextDecoder().decode(bytes), "text/html");
  const { z85, base64: older } = page.getElementById("world")?.dataset ?? {};
  if (!z85 && !older) throw new Error("it is not a page that advent exported");
  const texts: [string, string][] = await (z85 ? unpack(z85) : gunzip(older ?? "")).json();
  const files = texts.map(([name, text]): RawFile => [name, new TextEncoder().encode(text)]);
  for (const image of page.querySelector("template")?.content.querySelectorAll("img") ?? []) {
    files.push([image.dataset.file ?? "", fromBase64(image.getAttribute("src")?.split(",")[1] ?? "")]);
  }
  return files;
}

async function unpacked([name, bytes]: RawFile): Promise<RawFile[]> {
  if (/\.zip$/i.test(name)) return unzip(bytes);
  return /\.html?$/i.test(name) ? filesOfPage(bytes) : [[name, bytes]];
}

export interface Opened {
  project: Project;
  /** The files that were left out, because they can be no part of it. */
  skipped: string[];
}

/** The project is the folder of its main file, with all that is under it. */
export async function projectOf(given: RawFile[], core: Core): Promise<Opened> {
  const all = given.length === 1 ? await unpacked(given[0]) : given;
  const visible = all.filter(([name]) => !/(^|\/)(\.[^./]|__MACOSX|advent\.schema\.json)/.test(name));
  const usable = visible.filter(([name]) => isSafePath(name) && (isTextName(name) || isImageName(name)));
  const read = new Map(await Promise.all(usable.map(async (file) => [file[0], await contentsOf(file, core)] as const)));
  const texts = [...read].filter((entry): entry is [string, string] => typeof entry[1] === "string");
  const main = await core.ask("findMain", { files: texts });
  const folder = main.slice(0, main.lastIndexOf("/") + 1);
  const files = new Map(
    [...read]
      .filter(([name]) => name.startsWith(folder))
      .map(([name, contents]) => [name.slice(folder.length), contents]),
  );
  const skipped = visible.map(([name]) => name).filter((name) => !read.has(name) || !name.startsWith(folder));
  return { project: { main: main.slice(folder.length), files }, skipped };
}
