// Saves and transcripts as files, in the terminal's formats.

import { find, byId, download } from "./dom.js";
import { label } from "./labels.js";
import { openMenu } from "./menu.js";
import { notify, errorMessage } from "./notice.js";

const MAX_SAVE_BYTES = 64 * 2 ** 20;

/**
 * @param {string} title The world's title, after which a save is named.
 * @param {string} mainFile The name of its file, after which a transcript must be named for `advent test` to find it.
 * @param {import("./session.js").Session} session
 */
export function setUpFiles(title, mainFile, session) {
  const picker = find("file", HTMLInputElement);
  const name = (title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["game"]).join("-").slice(0, 60);
  byId("download").addEventListener("click", () => deliver(`${name}.json`, session.save()));
  byId("download-transcript").addEventListener("click", () =>
    deliverTranscript(mainFile.replace(/\.toml$/i, ""), session.transcript),
  );
  byId("upload").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    find("options", HTMLDialogElement).close();
    try {
      if (file.size > MAX_SAVE_BYTES) throw new Error(label("page_too_large"));
      session.restore(await file.text());
    } catch (error) {
      notify(label("page_not_restored", { save: file.name, reason: errorMessage(error) }));
    }
    picker.value = "";
  });
}

/**
 * @param {string} name
 * @param {import("./transcript.js").Transcript} transcript
 */
function deliverTranscript(name, { current, earlier }) {
  const deliverCurrent = () => deliver(`${name}.play.transcript`, current);
  if (!earlier) return deliverCurrent();
  find("options", HTMLDialogElement).close();
  openMenu(label("page_download_transcript"), [
    [label("page_this_game"), deliverCurrent],
    [label("page_game_before"), () => deliver(`${name}.earlier.transcript`, earlier)],
  ]);
}

/**
 * A portal's frame may drop a download and say nothing, so a page in a frame also offers the text to copy.
 * @param {string} file
 * @param {string} text
 */
function deliver(file, text) {
  download(file, text);
  if (window === window.top) return;
  const showText = () => {
    const field = find("copy-text", HTMLTextAreaElement);
    byId("copy-title").textContent = label("page_copy_text", { file });
    field.value = text;
    find("copy", HTMLDialogElement).showModal();
    field.select();
  };
  find("options", HTMLDialogElement).close();
  notify(label("page_download_blocked"), { action: [label("page_show_text"), showText] });
}
