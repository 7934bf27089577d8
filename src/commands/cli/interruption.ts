/** With the exit code that a shell gives for each. On Windows, SIGHUP is the console closing, and SIGBREAK is Ctrl-Break. */
const INTERRUPTIONS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143, SIGBREAK: 149 };

/** Aborts with that code as its reason. Under npm, one Ctrl-C arrives twice, so the handlers stay to the end. */
export function interruptionSignal(): AbortSignal {
  const interruption = new AbortController();
  for (const [signal, code] of Object.entries(INTERRUPTIONS))
    process.on(signal, () => interruption.abort(code));
  return interruption.signal;
}
