// A client of the language server in the core, which is the one that `advent lsp` runs.

import type * as Lsp from "vscode-languageserver-types";
import { Core } from "./core.ts";
import { notify, OUTCOME } from "./notices.ts";
import { afterPause } from "./schedule.ts";
import type { Workspace } from "./workspace.ts";

const ROOT = "file:///project/";

export const uriOf = (name: string) => ROOT + name.split("/").map(encodeURIComponent).join("/");
export const nameOf = (uri: string) => decodeURIComponent(uri.slice(ROOT.length));

/** The results of the requests that the studio makes. */
interface Results {
  completion: Lsp.CompletionItem[] | Lsp.CompletionList;
  hover: Lsp.Hover;
  definition: Lsp.Location | Lsp.Location[];
  references: Lsp.Location[];
  prepareRename: Lsp.Range | { range: Lsp.Range };
  rename: Lsp.WorkspaceEdit;
  codeAction: Lsp.CodeAction[];
  documentSymbol: Lsp.DocumentSymbol[];
  "semanticTokens/range": Lsp.SemanticTokens;
}

interface Message {
  id?: number;
  method?: string;
  params?: Partial<{ message: string; uri: string; diagnostics: Lsp.Diagnostic[] }>;
  result?: unknown;
  error?: { message: string };
}

const CAPABILITIES = {
  textDocument: {
    hover: { contentFormat: ["plaintext"] },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
  },
};

export class Language {
  /** By the name of their file. */
  diagnostics = new Map<string, Lsp.Diagnostic[]>();
  tokenTypes: string[] = [];
  #workspace: Workspace;
  #core: Core;
  /** What the server was last told. */
  #told = { generation: -1, main: "", version: -1 };
  #lastTelling: Promise<unknown> = Promise.resolve();
  #listeners: (() => void)[] = [];
  #checkSoon = afterPause(90, () => this.#check());

  constructor(module: ArrayBuffer, workspace: Workspace) {
    this.#workspace = workspace;
    this.#core = new Core(module, workspace, { onRestart: this.#checkSoon });
    workspace.onChange(this.#checkSoon);
    workspace.onOpen(() => {
      this.diagnostics.clear();
      this.#checkSoon();
    });
  }

  /** The listener is called whenever the diagnostics have caught up with the text. */
  onChecked(listener: () => void): void {
    this.#listeners.push(listener);
  }

  /** Asks about a file. There is no answer if the text has changed meanwhile, for its positions would be wrong. */
  async ask<Method extends keyof Results>(method: Method, file: string, fields = {}): Promise<Results[Method] | null> {
    const { version } = this.#workspace;
    const params = { textDocument: { uri: uriOf(file) }, ...fields };
    const [, result] = await Promise.all([
      this.#tell(),
      this.#send({ id: 1, method: `textDocument/${method}`, params }),
    ]);
    return version === this.#workspace.version ? (result as Results[Method] | null) : null;
  }

  async #check(): Promise<void> {
    const { version } = this.#workspace;
    await this.#tell();
    if (version !== this.#workspace.version) return;
    for (const listener of this.#listeners) listener();
  }

  /** Only the main file is opened. The server reads the others from the project whenever it hears of a change. */
  #tell(): Promise<unknown> {
    const { main, version } = this.#workspace;
    const told = this.#told;
    this.#told = { generation: this.#core.generation, main, version };
    const isRunning = told.generation === this.#core.generation;
    const textDocument = { uri: uriOf(main), languageId: "advent", version, text: this.#workspace.text(main) };
    const notifyServer = (method: string, params: object) => this.#send({ method: `textDocument/${method}`, params });
    const sent: Promise<unknown>[] = [this.#lastTelling.catch(() => {})];
    if (!isRunning) sent.push(this.#initialize());
    if (isRunning && told.main !== main)
      sent.push(notifyServer("didClose", { textDocument: { uri: uriOf(told.main) } }));
    if (!isRunning || told.main !== main) {
      sent.push(notifyServer("didOpen", { textDocument }));
    } else if (told.version !== version) {
      const { uri, text } = textDocument;
      sent.push(notifyServer("didChange", { textDocument: { uri, version }, contentChanges: [{ text }] }));
    }
    this.#lastTelling = Promise.all(sent).then(() => {});
    return this.#lastTelling;
  }

  async #initialize(): Promise<void> {
    this.diagnostics.clear();
    const params = { processId: null, rootUri: ROOT, capabilities: CAPABILITIES };
    const result = await this.#send({ id: 0, method: "initialize", params });
    const { capabilities } = result as {
      capabilities: { semanticTokensProvider: { legend: Lsp.SemanticTokensLegend } };
    };
    this.tokenTypes = capabilities.semanticTokensProvider.legend.tokenTypes;
  }

  /** The server answers each message at once, with its result and any notifications. */
  async #send(message: { id?: number; method: string; params: object }): Promise<unknown> {
    const replies = (await this.#core.ask("lsp", { message: { jsonrpc: "2.0", ...message } })) as Message[];
    for (const { method, params } of replies) {
      if (method === "window/showMessage") notify(OUTCOME, params?.message ?? "");
      if (method === "textDocument/publishDiagnostics") {
        this.diagnostics.set(nameOf(params?.uri ?? ""), params?.diagnostics ?? []);
      }
    }
    const response = replies.find(({ id, method }) => id !== undefined && method === undefined);
    if (response?.error) throw new Error(response.error.message);
    return response?.result;
  }
}
