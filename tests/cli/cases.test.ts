import { execSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sandbox } from '../support/cli.js';
import { hasCases, publicFile } from '../support/public-files.js';

const casesIn = (kind: string) =>
  readdirSync(publicFile(kind))
    .filter((name) => existsSync(publicFile(kind, name, 'case.json')))
    .map((name) => [kind, name]);
const cases = hasCases ? [...casesIn('cases'), ...casesIn('faults')] : [['no', 'none']];

test.skipIf(!hasCases).for(cases)('%s/%s gives its answer', async ([kind, name], { skip }) => {
  const { folder, path, json, cliWith } = sandbox();
  cpSync(publicFile(kind, name), folder, { recursive: true });
  const { setup, cwd = '.', env = {}, args, expect: wanted } = json('case.json');
  skip(setup !== undefined && process.platform === 'win32');
  if (setup) execSync(`chmod -R u+w . && ${setup}`, { cwd: folder, stdio: 'pipe' });
  const variables = Object.entries(env).map(([key, value]) => [key, value.replace('$PWD', folder)]);
  const { code, stdout, stderr } = await cliWith(
    { cwd: path(cwd), env: Object.fromEntries(variables) },
    ...args,
    ...(args[0] === 'run' ? ['--out', 'saved'] : []),
  );
  if ('orRefuses' in wanted && code === 2) return expect(stderr).toMatch(new RegExp(wanted.orRefuses));
  if ('exit' in wanted) expect(code, stdout + stderr).toBe(wanted.exit);
  if ('says' in wanted) expect(stdout + stderr).toMatch(new RegExp(wanted.says));
  if (!['cost', 'status', 'rows'].some((key) => key in wanted)) return;
  const { rows } = json('saved/results.json');
  expect(rows).toHaveLength(wanted.rows ?? Math.max(1, rows.length));
  for (const { status, cost } of rows) {
    expect(status).toBe(wanted.status ?? 'ok');
    if ('cost' in wanted) expect(Math.abs(cost - wanted.cost)).toBeLessThanOrEqual(0.02);
  }
});
