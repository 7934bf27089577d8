import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { median } from 'simple-statistics';
import type { GateResult } from '../dist/commands/gate/verdict.js';
import { percent } from '../dist/reports/units.js';
import { besideBusyLoops, inScratchFolder, petwars } from './command.js';
import { PUBLIC_DATA, printTable } from './harness.js';

const EXAMPLES = fileURLToPath(new URL('../docs/examples', import.meta.url));

/** Each of the manual's two plug-ins runs on a map that it supports. */
const SETTINGS = [
  { title: "The study's", plugin: 'my-dijkstra.js', flags: [] },
  {
    title: '`tuxemon-town`, 200 routes',
    plugin: 'game/src/nav/bench.ts',
    flags: ['--map', join(PUBLIC_DATA, 'tiled/tuxemon-town.tmx'), '--random-routes', '200'],
  },
];

/** Each change runs this code after a search. Both versions read the clock alike, so that only this code differs. */
const CHANGES = {
  Unchanged: '',
  '5% more work': 'for (const until = ended + 0.05 * (ended - begun); performance.now() < until; );',
  'Every tenth search twice': 'if (++calls % 10 === 0) finder.find(start, goal);',
};

type Change = keyof typeof CHANGES;

function version(plugin: string, change: Change): string {
  return `import original from './${plugin}';
export default { ...original, prepare(map) {
  const finder = original.prepare(map);
  let calls = 0;
  return { ...finder, find(start, goal) {
    const begun = performance.now();
    const answer = finder.find(start, goal);
    const ended = performance.now();
    ${CHANGES[change]}
    return answer;
  } };
} };`;
}

async function runGates(folder: string, counts: Record<Change, number>): Promise<string[][]> {
  const rows: string[][] = [];
  for (const { title, plugin, flags } of SETTINGS) {
    for (const [change, count] of Object.entries(counts) as [Change, number][]) {
      // The files are TypeScript, so that each version is a bundle of its own, as it is when it comes from git.
      writeFileSync(join(folder, 'old.ts'), version(plugin, 'Unchanged'));
      writeFileSync(join(folder, 'new.ts'), version(plugin, change));
      const results: (GateResult & { seconds: number })[] = [];
      while (results.length < count) {
        const { stdout, seconds } = await petwars(
          folder,
          'gate',
          '--plugin',
          'new.ts',
          '--base',
          'old.ts',
          '--format',
          'json',
          ...flags,
        );
        results.push({ ...JSON.parse(stdout), seconds });
      }
      const tally = (wanted: string): string =>
        String(results.filter(({ verdict }) => verdict === wanted).length);
      rows.push([
        title,
        change,
        ...['passed', 'slower', 'undecided'].map(tally),
        percent(median(results.map((result) => result.change ?? Number.NaN))),
        `${median(results.map(({ seconds }) => seconds)).toFixed(1)} s`,
      ]);
    }
  }
  return rows;
}

export function gate(): Promise<void> {
  return inScratchFolder(async (folder) => {
    cpSync(EXAMPLES, folder, { recursive: true });
    const head = ['Map', 'Change', 'Passed', 'Slower', 'Undecided', 'Median change', 'Median time'];
    printTable(
      'gate',
      head,
      await runGates(folder, { Unchanged: 50, '5% more work': 20, 'Every tenth search twice': 20 }),
    );
    const fewer = { Unchanged: 5, '5% more work': 5, 'Every tenth search twice': 5 };
    printTable('gate beside a busy loop', head, await besideBusyLoops(1, () => runGates(folder, fewer)));
  });
}
