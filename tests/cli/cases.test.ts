import { execSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sandbox } from '../support/cli.js';
import { hasCases, publicFile } from '../support/public-files.js';

const names = hasCases
  ? readdirSync(publicFile('cases')).filter((name) => existsSync(publicFile('cases', name, 'case.json')))
  : ['none'];

test.skipIf(!hasCases).each(names)('the case %s gives its answer', async (name) => {
  const { folder, cli, json } = sandbox();
  cpSync(publicFile('cases', name), folder, { recursive: true });
  const { args, expect: wanted } = json('case.json');
  const { code, stdout, stderr } = await cli(...args, '--out', 'saved');
  if ('exit' in wanted) expect(code, stderr).toBe(wanted.exit);
  if ('says' in wanted) expect(stdout + stderr).toMatch(new RegExp(wanted.says));
  if (!['cost', 'status', 'rows'].some((key) => key in wanted)) return;
  const { rows } = json('saved/results.json');
  expect(rows).toHaveLength(wanted.rows ?? Math.max(1, rows.length));
  for (const { status, cost } of rows) {
    expect(status).toBe(wanted.status ?? 'ok');
    if ('cost' in wanted) expect(Math.abs(cost - wanted.cost)).toBeLessThanOrEqual(0.02);
  }
});

const gateCases = hasCases
  ? readdirSync(publicFile('faults')).filter((name) => name.startsWith('gate-'))
  : ['none'];

test.skipIf(!hasCases || process.platform === 'win32').each(gateCases)(
  'the case %s gives its answer',
  async (name) => {
    const { folder, path, json, cliWith } = sandbox();
    cpSync(publicFile('faults', name), folder, { recursive: true });
    execSync('chmod -R u+w .', { cwd: folder });
    const { setup, cwd = '.', env = {}, args, expect: wanted } = json('case.json');
    if (setup) execSync(setup, { cwd: folder, stdio: 'pipe' });
    const variables = Object.entries(env).map(([key, value]) => [key, value.replace('$PWD', folder)]);
    const { code, stdout, stderr } = await cliWith(
      { cwd: path(cwd), env: Object.fromEntries(variables) },
      ...args,
    );
    if ('exit' in wanted) expect(code, stdout + stderr).toBe(wanted.exit);
    expect(stdout + stderr).toMatch(new RegExp(wanted.says));
  },
);
