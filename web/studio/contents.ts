// What the build puts into the studio besides its code: the manual, and the bundled worlds.

import { byId } from "../page/dom.js";
import { unpack } from "../page/unpack.js";
import { fromBase64, randomId } from "./bytes.ts";
import type { Project } from "./workspace.ts";

export interface Section {
  /** What a link to it has after its `#`. */
  anchor: string;
  title: string;
  /** The project's own docs, as the build rendered them. No world's text is ever in it. */
  html: string;
}

export interface ManualPage {
  file: string;
  title: string;
  sections: Section[];
}

/** A project as JSON. `advent studio` writes one in this form too. */
export interface PackedProject {
  main: string;
  files: FileChange[];
}

export interface Contents {
  manual: ManualPage[];
  starter: PackedProject;
  worlds: (PackedProject & { title: string })[];
  recipes: (PackedProject & { title: string })[];
}

export const embedded = (id: string) => unpack(byId(id).dataset.z85 ?? "");

export function unpackProject({ main, files }: PackedProject): Project {
  return { main, files: new Map(files.map(({ name, text, base64 }) => [name, text ?? fromBase64(base64 ?? "")])) };
}

/** The starter has an id of zeros, in whose place each new game gets its own. */
export function newProject(starter: PackedProject): Project {
  const { main, files } = unpackProject(starter);
  files.set(main, String(files.get(main)).replace(/0{8}(-0+){4}/, randomId()));
  return { main, files };
}

/** A new game that has only its id, and then this text. */
export function newProjectWith(starter: PackedProject, text: string): Project {
  const { main, files } = newProject(starter);
  const id = String(files.get(main)).match(/^id = .*$/m)?.[0];
  return { main, files: new Map([[main, `[world]\n${id}\n${text}`]]) };
}
