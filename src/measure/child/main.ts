// The timing process starts here. It imports as little as it can, so that it starts quickly.
import { Worker } from 'node:worker_threads';
import { EntrantError } from '../../problems/solver.js';
import type { Request } from '../messages.js';
import { HAS_PROCESS_GROUPS } from '../os-processes.js';
import { allowPretenuring } from './meters.js';
import { Server } from './server.js';

const INTERNAL_FAULT = 70;

allowPretenuring(false);

const send = (process.send as NonNullable<typeof process.send>).bind(process);
const exit = process.exit.bind(process);
// A failed send means that the run has gone, and the watchdog then ends this process.
const server = new Server((message) => send(message, () => {}));

// Foreign code can neither end the process nor use its channel. Its exits and uncaught errors become failed rows.
process.send = undefined;
process.exit = (code): never => {
  throw new EntrantError(`exited with code ${code ?? 0}`);
};
process.on('uncaughtException', (error) => server.blameStrayError(error));

// On Windows, Ctrl-C reaches every process of the console, and only the run may end this one.
if (!HAS_PROCESS_GROUPS) process.on('SIGINT', () => {});
process.on('message', (request: Request) =>
  server.serve(request).catch((error: unknown) => {
    // A fault of our own, unlike a plug-in's, must end the process.
    console.error(error);
    exit(INTERNAL_FAULT);
  }),
);
// The watchdog also keeps an idle process alive after the run has gone, until it has removed the scratch folder.
new Worker(new URL('./watchdog.js', import.meta.url), {
  workerData: Number(process.argv[2]),
  execArgv: [],
});
