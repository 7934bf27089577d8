import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { EXAMPLE_GAME, ROOT, sandbox } from '../support/cli.js';
import { followGuide, runLine } from '../support/guide.js';

const textOf = (name: string) => readFileSync(join(ROOT, 'docs/guides', name), 'utf8');

/** Each guide has a check of the answer that its reader ends up with. */
const ANSWERS = {
  'compare-machines.md': ({ outputsOf, read }, text) => {
    const [own, published] = outputsOf('bench compare ');
    // Both runs are made on this machine, whose speed may drift between them.
    expect(own).toMatch(
      /^(By the clock, )?(laptop|desktop) (is [\d.]+× as fast as|and \w+ tie).*^The ranking holds.*^Passed/ms,
    );
    expect(published).toMatch(/^ryzen-9-5900x is 3\.21× as fast/);
    expect(text).toContain(published.split('\n').slice(0, 5).join('\n'));
    for (const file of ['comparison.csv', 'comparison.html']) expect(read(file)).toMatch(/laptop.*desktop/s);
  },

  'choose-a-pathfinder.md': ({ outputsOf, read }, text) => {
    const [inspection] = outputsOf('inspect');
    expect(inspection).toMatch(/^Blocked/m);
    expect(text).toContain(inspection.split('\n').slice(0, 5).join('\n'));
    const [race] = outputsOf(' run ');
    expect(race.match(/^ \S+ +300\/300 +83\.17 /gm)).toHaveLength(5);
    expect(race).toMatch(/^Fastest: .*^Preparation: .*^All costs agree: 1,500 answers/ms);
    expect(read('report.html')).toContain('subgoal-ch');
    const [path] = outputsOf('node find.mjs');
    expect(path).toMatch(/^\d+ cells, cost [\d.]+\n$/);
    expect(text).toContain(`\n${path}`);
  },

  'measure-a-navmesh.md': ({ outputsOf, read }, text) => {
    const [inspection] = outputsOf('inspect');
    expect(inspection).toMatch(/^level \(mesh/);
    expect(text).toContain(inspection.split('\n').slice(0, 4).join('\n'));
    const [race] = outputsOf(' run ');
    // The times differ from run to run, but the costs and the excess do not.
    const lengthsIn = (table) =>
      [...table.matchAll(/^ (\w+) +300\/300 +(\S+).* (\S+%) +(\S+%) /gm)].map((row) => row.slice(1));
    expect(lengthsIn(race)).toHaveLength(3);
    expect(lengthsIn(race)).toEqual(lengthsIn(text));
    expect(read('report.html')).toContain('recast');
    const [paths] = outputsOf('node find.mjs');
    expect(paths).toMatch(/^polyanya: .*\nfunnel: /);
    expect(text).toContain(`\n${paths}`);
  },

  'gate-in-ci.md': ({ outputsOf, folder, read }, text) => {
    expect(text).toContain(readFileSync(join(EXAMPLE_GAME, 'src/nav/bench.ts'), 'utf8'));
    expect(outputsOf(' check ')).toEqual([expect.stringContaining('passed 3,600 routes')]);
    expect(outputsOf('bench gate ')).toEqual(
      [/^Passed/m, /^Slower/m, /^Wrong/m].map((verdict) => expect.stringMatching(verdict)),
    );

    // The workflow's steps get only what was committed, as they would on a runner.
    const runner = sandbox();
    runLine('git clone "$FROM" checkout', runner.folder, { FROM: folder });
    for (const { run } of parse(read('.github/workflows/gate.yml')).jobs.gate.steps)
      if (run) runLine(run, runner.path('checkout'), { GITHUB_STEP_SUMMARY: runner.path('summary.md') });
    expect(runner.read('summary.md')).toContain('Passed');
  },
};

test.each(readdirSync(join(ROOT, 'docs/guides')))(
  '%s leads from an empty folder to its answer',
  { timeout: 600_000 },
  (name) => ANSWERS[name](followGuide(name), textOf(name)),
);
