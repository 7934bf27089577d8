import { execFileSync } from 'node:child_process';

const SETTINGS = ['user.name=t', 'user.email=t@t.test', 'commit.gpgsign=false', 'protocol.file.allow=always'];

/** Runs git in that folder. */
export const gitIn =
  (cwd: string) =>
  (...words: string[]) =>
    execFileSync('git', [...SETTINGS.flatMap((setting) => ['-c', setting]), ...words], {
      cwd,
      encoding: 'utf8',
      stdio: 'pipe',
    });
