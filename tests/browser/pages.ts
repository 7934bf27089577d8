// Makes reports with the real binary, and opens them in Chromium.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { BIN, FORMAT_1 } from '../support/cli.js';

const onPath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, 'chromium'))
  .find(existsSync);
const executablePath = process.env.CHROMIUM ?? onPath;
if (!executablePath) throw new Error('These tests need chromium on PATH, or its path in CHROMIUM.');
export const browser = await chromium.launch({ executablePath });
const folder = mkdtempSync(join(tmpdir(), 'petwars-'));
afterAll(async () => {
  await browser.close();
  rmSync(folder, { recursive: true, force: true });
});

export const WIDE = { viewport: { width: 1280, height: 720 } };
export const NARROW = { viewport: { width: 390, height: 720 } };

/** Opens a page, and fails the test if it logs an error or asks for anything but itself. */
export async function open(file, options = {}) {
  const page = await browser.newPage(options);
  const [url, complaints] = [pathToFileURL(file).href, []];
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('request', (request) => request.url() !== url && complaints.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(complaints).toEqual([]);
  });
  await page.goto(url);
  return page;
}

const RUNS = {
  trips: '--map rooms --random-routes 12 --algorithms dijkstra,astar,astar-fast,jps,best-first,jps-plus',
  tours: '--routes petwars-quests',
  agents: '--routes petwars-agents',
};
const STORED = { study: [FORMAT_1], machines: [FORMAT_1, 'ryzen-5-3400g', 'ryzen-9-5900x'] };

const cli = (...args) => execFileSync(process.execPath, [BIN, ...args], { cwd: folder, stdio: 'pipe' });

/** Each report is made once for a file of tests. Five samples set a row's mean apart from its median. */
export function openReport(name, options = WIDE) {
  const file = join(folder, `${name}.html`);
  if (!existsSync(file)) {
    if (name in RUNS) cli('run', ...RUNS[name].split(' '), '--no-prime', '--runs', '5', '--out', name);
    cli('report', ...(STORED[name] ?? [name]), '--out', file);
  }
  return open(file, options);
}

export const resultsOf = (name) => JSON.parse(readFileSync(join(folder, name, 'results.json'), 'utf8'));

export const press = (scope, name) => scope.getByRole('button', { name, exact: true }).press('Enter');

/** Returns the rows of a section's table, each with its cells under their headings. */
export function tableIn(page, section) {
  return page
    .locator(`${section} table`)
    .first()
    .evaluate((table) => {
      const [head, ...rows] = [...table.rows].map((row) => [...row.cells].map((cell) => cell.textContent));
      return rows.map((cells) => Object.fromEntries(cells.map((cell, column) => [head[column], cell])));
    });
}

/** Reads a figure as a table writes it. A time is in milliseconds. */
export function numberIn(cell) {
  const [digits, unit] = cell.replace(/[,~*]/g, '').split(' ');
  return Number.parseFloat(digits) * ({ ns: 1e-6, µs: 1e-3, s: 1e3 }[unit] ?? 1);
}
