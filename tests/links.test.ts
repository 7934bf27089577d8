import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'glob';
import { expect, test } from 'vitest';
import { ROOT } from './support/cli.js';

const filesOf = (...patterns: string[]) => globSync(patterns, { cwd: ROOT, posix: true, nodir: true });
const read = (file: string) => readFileSync(join(ROOT, file), 'utf8');
const proseOf = (page: string) => read(page).replace(/^```.*?^```$/gms, '');

const PAGES = filesOf('*.md', 'docs/**/*.md', 'src/**/*.md');

/** GitHub makes a heading's anchor in this way. */
const anchorsOf = (page: string) =>
  [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

function linksOf(page: string) {
  const targets = [...proseOf(page).matchAll(/\]\(([^)\s]+)\)/g)].map(([, target]) => target);
  return targets
    .filter((target) => !/^https?:/.test(target))
    .map((target) => {
      const [path, anchor] = target.split('#');
      return { target, anchor, file: path === '' ? page : join(dirname(page), path) };
    });
}

test.each(PAGES)('every relative link and anchor in %s resolves', (page) => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) => !existsSync(join(ROOT, file)) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(broken.map(({ target }) => target)).toEqual([]);
});

test('the README links to every page of the manual', () => {
  const linked = linksOf('README.md').map(({ target }) => target);
  expect(linked).toEqual(expect.arrayContaining(filesOf('docs/**/*.md')));
});

test('every page that the code or a workflow names exists', () => {
  const named = filesOf('{src,bench}/**/*.ts', '{.ci,.github,docs/examples}/**', 'package.json').flatMap(
    (file) => read(file).match(/docs\/[\w/-]+\.(md|yml)/g) ?? [],
  );
  expect(named).not.toEqual([]);
  expect(named.filter((page) => !existsSync(join(ROOT, page)))).toEqual([]);
});
