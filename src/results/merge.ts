import { isDeepStrictEqual } from 'node:util';
import { getOrCreate, groupBy } from '../util/collections.js';
import { InputError, type Warn } from '../util/errors.js';
import { checkShardsWithoutPlan } from './format-1.js';
import type { Run, StoredRun } from './run.js';
import { CODE_INPUT, machinesOf, type Row, type RunHeader, type Shard } from './schema.js';
import { commandsIn } from './stored-commands.js';
import { routeKey } from './stored-queries.js';

type ShardRun = StoredRun & { readonly shard: Shard };

/** Joins all the shards of one run, with its routes back in their order. */
export async function mergeShards(runs: readonly StoredRun[], warn: Warn, label?: string): Promise<Run> {
  const shards = checkShards(runs);
  const counts: number[] = [];
  const groups = new Map<string, Set<string | null>>();
  for (const shard of shards) counts.push(await countWholeRoutes(shard, groups));
  const [split] = [...groups].filter(([, own]) => own.size > 1 && own.has(null));
  if (split)
    warn(
      `only some rows of the map ${split[0]} have a group, so the summary shows them apart; start every shard from the same folder`,
    );
  const routeCount = counts.reduce((sum, count) => sum + count, 0);
  // Routes go to the shards in rotation, so no shard has two fewer than another, or fewer than a later one.
  const short = counts.findIndex((count, index) => count < Math.ceil((routeCount - index) / shards.length));
  if (short >= 0)
    throw new InputError(`${shards[short].source}: this shard lacks some of its routes; run it again`);

  const merged = {
    header: mergeHeaders(
      shards.map(({ header }) => header),
      routeCount,
      label,
    ),
    routes: () => interleaveRoutes(shards),
  };
  await checkShardsWithoutPlan(merged, shards[0].shard.suiteHash, warn);
  return merged;
}

function mergeHeaders(headers: readonly RunHeader[], routeCount: number, label?: string): RunHeader {
  const firstOfEach = <Item>(items: Item[], keyOf: (item: Item) => string): Item[] =>
    [...groupBy(items, keyOf).values()].map(([first]) => first);
  const [machine, ...otherMachines] = firstOfEach(headers.flatMap(machinesOf), ({ id }) => id);
  const [{ options, plan }] = headers;
  const queries = firstOfEach(
    headers.flatMap((header) => header.queries ?? []),
    routeKey,
  );
  return {
    ...headers[0],
    label: label ?? [...new Set(headers.map((header) => header.label))].join('+'),
    options: options && Object.fromEntries(Object.entries(options).filter(([key]) => key !== 'shard')),
    plan: plan && { ...plan, routeCount },
    shard: null,
    machine,
    otherMachines,
    maps: firstOfEach(
      headers.flatMap(({ maps }) => maps),
      ({ hash, name }) => hash + name,
    ),
    paths: headers.flatMap(({ paths }) => paths),
    ...(queries.length > 0 && { queries }),
  };
}

async function* interleaveRoutes(shards: readonly Run[]): AsyncGenerator<Row[]> {
  const readers = shards.map((shard) => shard.routes()[Symbol.asyncIterator]());
  for (let ended = 0; ended < readers.length; ) {
    ended = 0;
    for (const reader of readers) {
      const route = await reader.next();
      if (route.done) ended++;
      else yield route.value;
    }
  }
}

/** Counts a shard's routes, and throws if a route or a row is missing. It also adds each map's groups to `groups`. */
async function countWholeRoutes(
  { source, shard, header, routes }: ShardRun,
  groups: Map<string, Set<string | null>>,
): Promise<number> {
  let count = 0;
  for await (const rows of routes()) {
    const absent = shard.algorithms.find((id) => !rows.some(({ algorithm }) => algorithm === id));
    if (absent !== undefined)
      throw new InputError(
        `${source}: this shard lacks the row of ${absent} on ${rows[0].route}; run it again`,
      );
    getOrCreate(groups, rows[0].map, () => new Set<string | null>()).add(rows[0].group);
    count++;
  }
  const planned = header.plan?.routeCount ?? count;
  if (count === planned) return count;
  throw new InputError(
    `${source}: this shard has rows for ${count} routes, but should have ${planned}; run it again`,
  );
}

function checkShards(runs: readonly StoredRun[]): ShardRun[] {
  const shards = runs.map((run): ShardRun => {
    const { source, header } = run;
    if (header.shard === null)
      throw new InputError(`${source}: not a shard; shards are made with run --shard I/N`);
    if (header.partial)
      throw new InputError(
        `${source}: this shard was interrupted, so it lacks rows; finish it with run --resume, or run it again`,
      );
    return { ...run, shard: header.shard };
  });
  const [first] = shards;
  const byIndex = new Map<number, ShardRun>();
  for (const run of shards) {
    const difference = Object.entries(sharedSettings(run)).find(
      ([setting, value]) => !isDeepStrictEqual(value, sharedSettings(first)[setting]),
    );
    if (difference) {
      const [setting, value] = difference;
      throw new InputError(
        `${run.source}: does not match ${first.source}: ${setting} ${value}, against ${sharedSettings(first)[setting]}; run it again as that one was`,
      );
    }
    const duplicate = byIndex.get(run.shard.index);
    if (duplicate)
      throw new InputError(
        `${run.source}: shard ${run.shard.index}/${run.shard.count} is repeated; ${duplicate.source} is the same one`,
      );
    byIndex.set(run.shard.index, run);
  }
  const indices = Array.from({ length: first.shard.count }, (_, index) => index + 1);
  const missing = indices.filter((index) => !byIndex.has(index)).map((index) => `${index}/${indices.length}`);
  if (missing.length > 0) {
    throw new InputError(
      `shards are missing: ${missing.slice(0, 20).join(', ')}${missing.length > 20 ? ' and more' : ''}`,
    );
  }
  return indices.map((index) => byIndex.get(index) as ShardRun);
}

/** All the shards of one run must agree on these settings. */
function sharedSettings({
  shard,
  header: { protocol, machine, plan, options },
}: ShardRun): Record<string, unknown> {
  const code = plan?.inputs.filter(({ name }) => name.startsWith(CODE_INPUT)) ?? [];
  return {
    'shard count': shard.count,
    'maps and routes': shard.suiteHash,
    algorithms: shard.algorithms.join(','),
    ...Object.fromEntries(Object.entries(protocol).map(([key, value]) => [`protocol ${key}`, value])),
    'tool version': machine.toolVersion,
    ...Object.fromEntries(code.map(({ name, hash }) => [`${name} has the hash`, hash])),
    'the commands of --program have the hashes': commandsIn(options)
      .map(({ hash }) => hash)
      .join(','),
  };
}
