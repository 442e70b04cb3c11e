// One session of W3C WebDriver (https://www.w3.org/TR/webdriver2/), with its own server, browser and profile.

import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freePort } from "./loopback.js";
import { startProgram } from "./programs.js";
import { until } from "./until.js";

/** @typedef {Awaited<ReturnType<typeof startSession>>} Session */

const TIMEOUT_MS = 90_000;

/**
 * Sends a command: a POST if it has a body, and otherwise a GET.
 * @param {string} address
 * @param {object} [body]
 * @returns {Promise<any>}
 */
async function request(address, body) {
  const post = body
    ? { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) }
    : {};
  const response = await fetch(address, { ...post, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch((error) => {
    throw new Error(`No answer from ${address}: ${error.message}`, { cause: error });
  });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

/**
 * An environment in which a browser keeps its files in `home`, and starts no desktop services.
 * @param {string} home
 */
function environmentIn(home) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(XDG_|WAYLAND_)|_proxy$/i.test(name));
  return {
    ...Object.fromEntries(inherited),
    HOME: home,
    TMPDIR: home,
    DBUS_SESSION_BUS_ADDRESS: "disabled:",
    NO_AT_BRIDGE: "1",
  };
}

/** @param {import("./engines.js").Engine} engine */
export async function startSession(engine) {
  const port = await freePort();
  const command = engine.command(port);
  const home = mkdtempSync(join(tmpdir(), "advent-"));
  const downloads = join(home, "downloads");
  mkdirSync(downloads);
  const program = startProgram(command, environmentIn(home));
  const server = `http://127.0.0.1:${port}`;

  async function stop() {
    await program.stop();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }

  try {
    const capabilities = { alwaysMatch: engine.capabilities(downloads) };
    await until("the WebDriver server", () => request(`${server}/status`));
    const { sessionId } = await request(`${server}/session`, { capabilities });
    /** @type {(path: string, body?: object) => Promise<any>} */
    const send = (path, body) => request(`${server}/session/${sessionId}/${path}`, body);
    return { send, downloads, output: program.output, stop };
  } catch (error) {
    await stop();
    throw new Error(`Cannot start ${engine.name}. ${error}\n${program.output()}`, { cause: error });
  }
}
