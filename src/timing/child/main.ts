// The timing process. It imports as little as it can, and is idle whenever the run is verifying.

import { Worker } from 'node:worker_threads';
import type { Request } from '../messages.js';
import { HAS_PROCESS_GROUPS } from '../process-group.js';
import { containForeignCode } from './failures.js';
import { Server } from './server.js';

const INTERNAL_FAULT = 70;

// Taken before foreign code loses its access to them.
const send = (process.send as NonNullable<typeof process.send>).bind(process);
const exit = process.exit.bind(process);
const server = new Server((message) => new Promise((resolve) => send(message, resolve)));

containForeignCode((error) => server.blameStrayError(error));
// On Windows, Ctrl-C reaches every process of the console. It is for the run to end this one.
if (!HAS_PROCESS_GROUPS) process.on('SIGINT', () => {});
process.on('message', (request: Request) =>
  server.serve(request).catch((error: unknown) => {
    // A fault of our own, unlike a plug-in's, must end the process.
    console.error(error);
    exit(INTERNAL_FAULT);
  }),
);
// It also keeps an idle process alive once the run has gone, until it has cleared up.
new Worker(new URL('./lifeline.js', import.meta.url), {
  workerData: Number(process.argv[2]),
  execArgv: [],
});
