// Work that follows typing.

/**
 * Returns a function that asks for `task` to be run after a pause. Runs never overlap, and requests that come during
 * one lead to just one more.
 */
export function afterPause(milliseconds: number, task: () => Promise<unknown>): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isRunning = false;
  let isWantedAgain = false;
  const run = async () => {
    isWantedAgain = isRunning;
    if (isRunning) return;
    isRunning = true;
    try {
      await task();
    } finally {
      isRunning = false;
      if (isWantedAgain) void run();
    }
  };
  return () => {
    clearTimeout(timer);
    timer = setTimeout(run, milliseconds);
  };
}
