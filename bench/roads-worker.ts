// This script loads one map in a process of its own, so that nothing else adds to its peak memory.
import { loadMap } from '../dist/index.js';

const peakBytes = (): number => process.resourceUsage().maxRSS * 1024;
const idleBytes = peakBytes();
const idleSeconds = process.uptime();
await loadMap(process.argv[2]);
console.log(JSON.stringify({ seconds: process.uptime() - idleSeconds, peakBytes: peakBytes() - idleBytes }));
