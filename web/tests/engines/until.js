// Waits for a condition, however slow the machine is.

import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 30_000;

/**
 * Calls `attempt` until it gives a truthy value, and gives that value. An attempt that throws is also tried again.
 * @template T
 * @param {string} what What is awaited, for the error when it never comes.
 * @param {() => T | Promise<T>} attempt
 * @returns {Promise<NonNullable<T>>}
 */
export async function until(what, attempt) {
  const deadline = performance.now() + PATIENCE_MS;
  let outcome = "";
  while (performance.now() < deadline) {
    try {
      const value = await attempt();
      if (value) return value;
      outcome = "";
    } catch (error) {
      outcome = `\nThe last attempt gave: ${error instanceof Error ? error.message : error}`;
    }
    await sleep(50);
  }
  throw new Error(`Waited ${PATIENCE_MS / 1000} s for ${what}.${outcome}`);
}
