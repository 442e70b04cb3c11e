// Finds the programs that the tests need, and runs them so that none outlives the tests.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

// The shell starts the program, and kills its whole process group when standard input closes. That also happens when
// Node.js crashes or is killed. The first signal lets an X server remove its lock file.
const WATCHDOG = `"$@" & trap '' TERM; read -r line; kill -TERM 0; sleep 0.2; kill -KILL 0`;

/**
 * The program that an environment variable names, or else the first of `names` that is on the path.
 * @param {string} variable
 * @param {string[]} names
 */
export function findProgram(variable, ...names) {
  const chosen = process.env[variable];
  const wanted = chosen ? [chosen] : names;
  const folders = (process.env.PATH ?? "").split(delimiter);
  const files = wanted.flatMap((name) => (name.includes("/") ? [name] : folders.map((folder) => join(folder, name))));
  const found = files.find((file) => existsSync(file));
  if (found) return found;
  throw new Error(`Cannot find ${wanted.join(" or ")}. Install it, name it in $${variable}, or narrow $ENGINES.`);
}

/**
 * Starts a program, and keeps what it and its children print.
 * @param {string[]} command
 * @param {NodeJS.ProcessEnv} env
 */
export function startProgram(command, env) {
  const child = spawn("sh", ["-c", WATCHDOG, "sh", ...command], { env, detached: true });
  const exited = once(child, "exit");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", (text) => (output += text));
  return {
    output: () => output,
    async stop() {
      child.stdin.end();
      await exited;
      child.stdout.destroy();
      child.stderr.destroy();
    },
  };
}
