// Files that are dropped on the studio, or picked to be added to the project.

import { find } from "../page/dom.js";
import type { Core } from "./core.ts";
import { type Editor, isToml } from "./editor.ts";
import { notify, OUTCOME } from "./notices.ts";
import { contentsOf, isImageName, isTextName, readFile } from "./opening.ts";
import type { Projects } from "./projects.ts";
import type { Workspace } from "./workspace.ts";

interface Parts {
  workspace: Workspace;
  editor: Editor;
  core: Core;
  projects: Projects;
}

/** Declares a picture for an image at the end of the main file, and says how to use it. */
function addImage({ workspace, editor }: Parts, name: string, bytes: Uint8Array): void {
  const dot = name.lastIndexOf(".");
  const words = name
    .slice(0, dot)
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? ["image"];
  const path = workspace.freeName(`images/${words.join("_")}`, name.slice(dot).toLowerCase());
  const id = path.slice("images/".length, path.lastIndexOf(".")).replace("-", "_");
  workspace.write(path, bytes);
  const { length, lines } = editor.doc(workspace.main);
  const table = `\n[pictures.${id}]\nfile = "${path}"\nalt = "${words.join(" ")}"   # for players who cannot see it\n`;
  editor.change(workspace.main, { from: length, insert: table });
  editor.reveal(workspace.main, { line: lines, character: 0 });
  notify(OUTCOME, `The image is in the project. To show it in a room, give that room the line \`picture = "${id}"\`.`);
}

async function addFile(parts: Parts, file: File): Promise<void> {
  const { workspace, editor, core } = parts;
  const [name, bytes] = await readFile(file);
  if (isImageName(name)) return addImage(parts, name, bytes);
  if (!isTextName(name)) {
    return notify(
      OUTCOME,
      `\`${name}\` was not added. A project holds TOML, transcripts, and PNG, JPEG, GIF or WebP images.`,
    );
  }
  const contents = await contentsOf([name, bytes], core);
  const free = workspace.freeName(name.slice(0, name.lastIndexOf(".")), name.slice(name.lastIndexOf(".")));
  workspace.write(free, contents);
  editor.show(free);
}

export function setUpDropping(parts: Parts): void {
  const addAll = async (files: File[]) => {
    for (const file of files) await addFile(parts, file);
  };
  const picker = find("add-files", HTMLInputElement);
  picker.addEventListener("change", async () => {
    await addAll([...(picker.files ?? [])]);
    picker.value = "";
  });
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  const drop = (event: DragEvent) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    // CodeMirror would otherwise paste a file's bytes into the text.
    event.stopPropagation();
    const isProject = files.some(({ name }) => isToml(name) || /\.(zip|html?)$/i.test(name));
    void (isProject ? parts.projects.openFiles(files) : addAll(files));
  };
  addEventListener("drop", drop, { capture: true });
}
