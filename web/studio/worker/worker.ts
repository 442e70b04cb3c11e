// Runs the core in a worker. The first message is the module, and each later one is a request.

import { Engine } from "../../page/engine.js";

export interface WorkerRequest {
  to: string;
  fields: unknown;
}

/** `error` is the core's own refusal. After a `crash` its memory cannot be trusted. */
export type WorkerMessage = { ok: unknown } | { error: string } | { crash: string } | { news: SolverNews };

const send = (message: WorkerMessage) => postMessage(message);

async function start(module: ArrayBuffer): Promise<Engine> {
  const tell = (address: number, length: number) => {
    const { buffer } = instance.exports.memory as WebAssembly.Memory;
    send({ news: JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, address >>> 0, length))) });
  };
  const { instance } = await WebAssembly.instantiate(module, { studio: { tell } });
  return new Engine(instance);
}

let engine: Promise<Engine> | undefined;

addEventListener("message", async ({ data }: MessageEvent<ArrayBuffer | WorkerRequest>) => {
  if (!("to" in data)) {
    engine = start(data);
    return;
  }
  try {
    const answer = (await engine)?.exchange({ [data.to]: data.fields });
    send(answer as WorkerMessage);
  } catch (error) {
    send({ crash: String(error) });
  }
});
