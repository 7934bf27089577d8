// Prints the milliseconds that an algorithm takes to prepare in a fresh process, where nothing is compiled yet.
import { createPathfinder, loadMap } from '../dist/index.js';

const [id, file] = process.argv.slice(2);
const map = await loadMap(file);
const begun = performance.now();
createPathfinder(id, map);
console.log(performance.now() - begun);
