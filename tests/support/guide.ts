// This file follows a guide of docs/guides as a reader would, block by block:
// - Each line of an `sh` block is a command. It must succeed, unless it ends in `# exits with N`.
// - A `text` block is sample output, and is skipped.
// - Any other block belongs to the file that ends the sentence before it, as in "Save this as `a.js`:".
//   A `diff` block edits that file, and the others are its whole content.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { ROOT, sandbox } from './cli.js';

const BLOCK = /(?:`(?<file>[^`\n]+)`:\n\n)?^```(?<language>\w+)\n(?<body>.*?)^```$/gms;

/** The reader has a git identity, and none of the settings that `npm run` gives to the tests. */
const READER = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(?!config_)|_prefix$/.test(name)),
  ),
  npm_config_prefer_offline: 'true',
  CLONE: ROOT,
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_AUTHOR_NAME: 't',
  GIT_AUTHOR_EMAIL: 't@t.test',
  GIT_COMMITTER_NAME: 't',
  GIT_COMMITTER_EMAIL: 't@t.test',
};

/** Runs one line of shell, and returns its stdout. */
export function runLine(line: string, cwd: string, env = {}) {
  const command = line.replaceAll('/path/to/petwars-bench', '"$CLONE"');
  const options = { cwd, encoding: 'utf8', env: { ...READER, ...env } } as const;
  const { status, stdout, stderr } = spawnSync('sh', ['-c', command], options);
  expect(status, `${line}\n${stdout}${stderr}`).toBe(Number(/# exits with (\d+)$/.exec(line)?.[1] ?? 0));
  return stdout;
}

/** Follows the guide in an empty folder. `outputsOf` gives the stdout of each command that contains the text. */
export function followGuide(name: string) {
  const box = sandbox();
  const commands = [];
  for (const { groups } of readFileSync(join(ROOT, 'docs/guides', name), 'utf8').matchAll(BLOCK)) {
    const { file, language, body } = groups;
    const lines = body.trimEnd().split('\n');
    if (language === 'sh') {
      for (const line of lines) commands.push({ line, stdout: runLine(line, box.folder) });
    } else if (language === 'diff') {
      const [before, after] = ['-', '+'].map((sign) =>
        lines
          .filter((line) => line.startsWith(sign))
          .map((line) => line.slice(1))
          .join('\n'),
      );
      expect(box.read(file)).toContain(before);
      box.write(
        file,
        box.read(file).replace(before, () => after),
      );
    } else if (language !== 'text') box.write(file, body);
  }
  const outputsOf = (text: string) =>
    commands.filter(({ line }) => line.includes(text)).map(({ stdout }) => stdout);
  return { ...box, outputsOf };
}
