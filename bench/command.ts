import { spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const BIN = fileURLToPath(new URL('../bin/petwars-bench.js', import.meta.url));

export interface CommandResult {
  readonly code: number | null;
  readonly stdout: string;
  readonly seconds: number;
  /** The peak resident memory is summed over the process and its children. Only Linux reports it. */
  readonly peakBytes: number;
}

export async function inScratchFolder(work: (folder: string) => Promise<void>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'petwars-'));
  await work(folder).finally(() => rmSync(folder, { recursive: true }));
}

export async function besideBusyLoops<Result>(count: number, work: () => Promise<Result>): Promise<Result> {
  const loops = Array.from({ length: count }, () =>
    spawn(process.execPath, ['-e', 'for (;;);'], { stdio: 'ignore' }),
  );
  return work().finally(() => {
    for (const loop of loops) loop.kill();
  });
}

/** Runs the real binary. */
export function petwars(folder: string, ...args: string[]): Promise<CommandResult> {
  return node(folder, BIN, ...args);
}

export function node(folder: string, ...args: string[]): Promise<CommandResult> {
  const begun = performance.now();
  const child = spawn(process.execPath, args, { cwd: folder, stdio: ['ignore', 'pipe', 'pipe'] });
  let stdout = '';
  let stderr = '';
  let peakBytes = 0;
  child.stdout.setEncoding('utf8').on('data', (text: string) => {
    stdout += text;
  });
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    stderr += text;
  });
  const sampler = setInterval(() => {
    peakBytes = Math.max(peakBytes, peakOfProcessTree(String(child.pid)));
  }, 100);
  return new Promise((resolve, reject) => {
    child.on('close', (code) => {
      clearInterval(sampler);
      if (![0, 1, 3].includes(code as number)) reject(new Error(stderr));
      resolve({ code, stdout, seconds: (performance.now() - begun) / 1000, peakBytes });
    });
  });
}

function peakOfProcessTree(pid: string): number {
  try {
    const own = 1024 * Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0);
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
    return children.reduce((sum: number, child: string) => sum + peakOfProcessTree(child), own);
  } catch {
    return 0;
  }
}
