// Loads one map, in a process of its own so that its peak memory is its own.
import { loadMap } from '../dist/index.js';

const peakBytes = (): number => process.resourceUsage().maxRSS * 1024;
const idleBytes = peakBytes();
const idleSeconds = process.uptime();
await loadMap(process.argv[2]);
console.log(JSON.stringify({ seconds: process.uptime() - idleSeconds, peakBytes: peakBytes() - idleBytes }));
