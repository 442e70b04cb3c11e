// Unpacks the studio's core and contents, joins its parts, and opens the first project.

import { keymap } from "@codemirror/view";
import { byId } from "../page/dom.js";
import { assistance } from "./assistance.ts";
import { setUpBookmark } from "./bookmark.ts";
import { type Contents, embedded, newProject, unpackProject } from "./contents.ts";
import { Core, Interrupted } from "./core.ts";
import { setUpDropping } from "./dropping.ts";
import { Editor } from "./editor.ts";
import { errorMessage } from "./elements.ts";
import { Finding } from "./finding.ts";
import { showState, showTrace } from "./inspection.ts";
import { Keeper } from "./keeper.ts";
import { Language } from "./language.ts";
import { Learn } from "./learn.ts";
import { LiveMap } from "./live-map.ts";
import { Navigation } from "./navigation.ts";
import { notify, OUTCOME, removeNotice } from "./notices.ts";
import { Play } from "./play.ts";
import { positionOfPlace } from "./positions.ts";
import { setUpTheme } from "./preferences.ts";
import { Problems } from "./problems.ts";
import { ProjectFiles } from "./project-files.ts";
import { Projects } from "./projects.ts";
import { Prove } from "./prove.ts";
import { scriptColours } from "./script-colours.ts";
import { downloadProject, showSharing } from "./sharing.ts";
import { Tests } from "./tests.ts";
import { setUpToolTabs } from "./tool-tabs.ts";
import { Workspace } from "./workspace.ts";

/** This tab's own project comes first, then the one that `advent studio` put inside, and then the last one changed. */
async function openFirstProject(keeper: Keeper, contents: Contents): Promise<void> {
  const stored = await keeper.all();
  const own = stored.find(({ id }) => id === history.state?.project);
  if (own) return keeper.open(own);
  if (byId("project").dataset.z85) {
    const { key, ...project } = await embedded("project").json();
    const edited = stored.find(({ embeddedKey }) => embeddedKey === key);
    return edited ? keeper.open(edited) : keeper.openNew(unpackProject(project), key);
  }
  if (stored.length > 0) keeper.open(stored[0]);
  else keeper.openNew(newProject(contents.starter));
}

function setUpWriting(module: ArrayBuffer, workspace: Workspace, editor: Editor, keeper: Keeper): void {
  const language = new Language(module, workspace);
  editor.worldExtensions.push(assistance(editor, language), scriptColours(editor, language));
  void new Problems(workspace, editor, language);
  void new Navigation(editor, language, keeper);
  void new Finding(workspace, editor);
}

async function main(): Promise<void> {
  setUpTheme();
  setUpToolTabs();
  const module = await embedded("module").arrayBuffer();
  const contents: Contents = await embedded("contents").json();
  const workspace = new Workspace();
  /** For the work that a button asks for. Checking, playing and solving each have a core of their own. */
  const core = new Core(module, workspace);
  const download = () => {
    downloadProject(workspace, keeper.title);
    keeper.noteDownload();
  };
  const keeper = new Keeper(workspace, download);
  const editor = new Editor(workspace);
  setUpWriting(module, workspace, editor, keeper);

  const goToSource = async (place: Place) => {
    const { file } = place;
    if (!workspace.files.has(file)) editor.addReadOnly(file, await core.ask("library", { file }));
    editor.reveal(file, positionOfPlace(editor.doc(file), place));
  };
  const files = new ProjectFiles(workspace, editor, keeper, core);
  const map = new LiveMap(goToSource);
  const play = new Play(module, workspace, {
    goToSource,
    goToEditor: () => editor.view.focus(),
    onCompiled(world) {
      document.title = `${world.cover.title} – advent studio`;
      keeper.setTitle(world.cover.title);
      files.setIncluded(world.files);
      map.draw(world);
    },
    onTurn(latest) {
      map.showPlayer(latest.room);
      showState(latest.state);
      showTrace(latest, goToSource);
    },
  });
  const goToGame = () => {
    play.focus();
    return true;
  };
  editor.worldExtensions.push(keymap.of([{ key: "Mod-Enter", run: goToGame }]));
  void new Tests({ workspace, core, editor, keeper, play, goToSource });
  void new Prove(module, workspace, play, goToSource);
  void new Learn(contents, workspace, editor, keeper);

  const projects = new Projects(keeper, core, contents);
  setUpDropping({ workspace, editor, core, projects });
  byId("download").addEventListener("click", download);
  byId("share").addEventListener("click", () => showSharing(workspace, keeper.title, core));
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    download();
  });
  if (!(await projects.openLinkInAddress())) await openFirstProject(keeper, contents);
  setUpBookmark(workspace, keeper, editor, play);
  workspace.onOpen(() => removeNotice(OUTCOME));
}

addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Interrupted) event.preventDefault();
  else notify("fault", `That did not work: ${errorMessage(event.reason)}.`);
});
main().catch((error) => notify("fault", `This browser cannot start the studio: ${errorMessage(error)}.`));
