import type { Command } from 'commander';
import { EXPORTERS } from '../reports/run-formats.js';
import { claimFolder, publish } from '../results/folder.js';
import { mergeShards } from '../results/merge.js';
import { readRun } from '../results/read.js';
import type { StoredRun } from '../results/run.js';
import { expandGlobs } from '../util/globs.js';
import { examples, formatOption, tell, warn } from './cli/output.js';
import { printRun } from './cli/print-run.js';

interface Flags {
  out: string;
  format: string;
  label?: string;
  force?: boolean;
}

export function addMerge(program: Command): void {
  program
    .command('merge')
    .summary('join the shards of one run')
    .description('Join the result folders that run --shard wrote into one whole run.')
    .argument('<runs...>', 'the result folders of all the shards')
    .requiredOption('--out <dir>', 'the folder for the whole run')
    .option('--label <name>', "names the run (default: the shards' label)")
    .option('--force', 'replace a run that is in --out')
    .addOption(formatOption(Object.keys(EXPORTERS)))
    .addHelpText('after', examples('merge shards/* --out results/whole'))
    .action(async (sources: string[], { out, format, label, force = false }: Flags): Promise<void> => {
      const runs: StoredRun[] = [];
      for (const source of await expandGlobs(sources)) runs.push(await readRun(source, warn));
      const merged = await mergeShards(runs, warn, label);
      const release = await claimFolder(out, force);
      await publish(out, merged).finally(release);
      // The run is read again, since the merged files may have replaced one of the shards.
      process.exitCode = await printRun(await readRun(out), format);
      tell(`Every row and sample is in ${out}`);
    });
}
