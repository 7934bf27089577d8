// This worker runs a compiled map module, and posts the map that the module exports.
import { parentPort, workerData } from 'node:worker_threads';

const module = await import(`data:text/javascript;base64,${Buffer.from(workerData).toString('base64')}`);
// A compiled CommonJS module keeps its default export one level down.
const exported = module.default?.default ?? module.default;
parentPort?.postMessage({ value: await (typeof exported === 'function' ? exported() : exported) });
process.exit();
