// Talks to the core in a worker. The worker holds only copies, so it can be ended and started again at any time.

import { base64 } from "./bytes.ts";
import { notify } from "./notices.ts";
import type { WorkerMessage } from "./worker/worker.ts";
import type { Contents, Project } from "./workspace.ts";

/** The worker's script, which the build puts here. */
declare const WORKER_SCRIPT: string;

/** The worker ended before it could answer. Whoever needed to know has been told. */
export class Interrupted extends Error {}

/** A browser may end a worker that is short of memory and tell nobody, so a silence this long counts as a crash. */
const PATIENCE_MILLISECONDS = 30_000;

const WORKER_ADDRESS = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

interface Listeners {
  /** Called after a crash, to do the lost work again. It is not called if that crashes too. */
  onRestart?(): void;
  /** A core that gives news may work for as long as it likes. */
  onNews?(news: SolverNews): void;
}

export class Core {
  /** It grows whenever the worker ends, and all that the worker was told is forgotten. */
  generation = 0;
  #module: ArrayBuffer;
  #project: Project;
  #listeners: Listeners;
  #worker: Worker | null = null;
  /** The requests that have no answer yet, oldest first. */
  #waiting: { resolve(answer: unknown): void; reject(error: Error): void }[] = [];
  #sent = new Map<string, Contents>();
  #sentMain = "";
  #watchdog: ReturnType<typeof setTimeout> | undefined;
  #lastCrash = -Infinity;

  constructor(module: ArrayBuffer, project: Project, listeners: Listeners = {}) {
    this.#module = module;
    this.#project = project;
    this.#listeners = listeners;
  }

  /** Sends whatever has changed in the project, and then the request. */
  async ask<To extends keyof StudioRequests>(to: To, fields: StudioRequests[To][0]): Promise<StudioRequests[To][1]> {
    const [, answer] = await Promise.all([this.#sendChanges(), this.#send(to, fields)]);
    return answer as StudioRequests[To][1];
  }

  stop(): void {
    this.#worker?.terminate();
    this.#worker = null;
    this.#sent.clear();
    this.#sentMain = "";
    this.generation++;
    clearTimeout(this.#watchdog);
    for (const { reject } of this.#waiting.splice(0)) reject(new Interrupted());
  }

  #sendChanges(): Promise<unknown> | null {
    const { main, files } = this.#project;
    const changes: FileChange[] = [];
    for (const name of this.#sent.keys()) if (!files.has(name)) changes.push({ name });
    for (const [name, contents] of files) {
      if (this.#sent.get(name) === contents) continue;
      changes.push(typeof contents === "string" ? { name, text: contents } : { name, base64: base64(contents) });
    }
    if (changes.length === 0 && main === this.#sentMain) return null;
    this.#sent = new Map(files);
    this.#sentMain = main;
    return this.#send("update", { main, changes });
  }

  #send(to: string, fields: unknown): Promise<unknown> {
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage({ to, fields }, []);
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      if (this.#waiting.length === 1) this.#watch();
    });
  }

  #startWorker(): Worker {
    const worker = new Worker(WORKER_ADDRESS);
    worker.addEventListener("message", ({ data }) => worker === this.#worker && this.#receive(data));
    worker.addEventListener("error", ({ message }) => worker === this.#worker && this.#crashed(message));
    worker.postMessage(this.#module, []);
    return worker;
  }

  #receive(message: WorkerMessage): void {
    if ("news" in message) return this.#listeners.onNews?.(message.news);
    if ("crash" in message) return this.#crashed(message.crash);
    const request = this.#waiting.shift();
    if ("error" in message) request?.reject(new Error(message.error));
    else request?.resolve(message.ok);
    this.#watch();
  }

  #watch(): void {
    clearTimeout(this.#watchdog);
    if (this.#waiting.length === 0 || this.#listeners.onNews) return;
    this.#watchdog = setTimeout(() => this.#crashed("it did not answer"), PATIENCE_MILLISECONDS);
  }

  #crashed(reason: string): void {
    this.stop();
    notify(
      "crash",
      `The studio’s engine stopped (${reason}). Your text is safe, and the engine starts again by itself.`,
    );
    const isRepeated = Date.now() - this.#lastCrash < 2 * PATIENCE_MILLISECONDS;
    this.#lastCrash = Date.now();
    if (!isRepeated) this.#listeners.onRestart?.();
  }
}
