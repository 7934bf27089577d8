// Makes small runs by hand, for tables of the code that decides.
import { runOf } from '../../src/results/run.js';
import { EMPTY_ROW } from '../../src/results/schema.js';
import { setSpeedups } from '../../src/results/speedups.js';
import { Summary } from '../../src/results/summary.js';
import { RowTable } from '../../src/results/table.js';
import { FORMAT_1 } from './cli.js';
import { readResults } from './stored.js';

const { rows: _, ...STORED } = await readResults(FORMAT_1);

/** A number is an answer in that many ms, a text is a status, and an object has a row's fields, with `ms` for its times. */
function fieldsOf(cell) {
  if (typeof cell === 'string') return { status: cell, note: `it is ${cell}` };
  const { ms = 1, ...fields } = typeof cell === 'number' ? { ms: cell } : cell;
  return { status: 'ok', cost: 10, expanded: 100, runs: 1, meanMs: ms, medianMs: ms, ...fields };
}

/** Each algorithm has a cell for each route, or `null` for no row. The first algorithm is the baseline. */
export function routesOf(cells, shared = {}) {
  const ids = Object.keys(cells);
  const count = Math.max(0, ...ids.map((id) => cells[id].length));
  return Array.from({ length: count }, (_, route) => {
    const rows = ids
      .filter((id) => cells[id][route] != null)
      .map((algorithm) => ({
        ...EMPTY_ROW,
        ...{
          map: 'm',
          mapHash: 'm',
          route: `r${route}`,
          routeHash: `r${route}`,
          start: [0, 0],
          goal: [1, 1],
        },
        ...{ algorithm, baseline: ids[0], guarantee: 'optimal', machineId: 'one', optimalCost: 10 },
        ...(Array.isArray(shared) ? shared[route] : shared),
        ...fieldsOf(cells[algorithm][route]),
      }));
    const kind = rows.some(({ agents }) => agents)
      ? 'agents'
      : rows.some(({ quests }) => quests)
        ? 'tour'
        : rows.some(({ units }) => units)
          ? 'field'
          : rows.some(({ reach }) => reach)
            ? 'reach'
            : 'trip';
    for (const row of rows) row.kind = kind;
    setSpeedups(rows, true);
    return rows;
  }).filter((rows) => rows.length > 0);
}

/** This cell has a sample from each of several processes, which the reference search took `referenceMs` in. */
export function processes(samplesMs, referenceMs = 1) {
  return {
    ms: samplesMs.toSorted((a, b) => a - b)[samplesMs.length >> 1],
    runs: samplesMs.length,
    samplesMs,
    referenceMs: samplesMs.map(() => referenceMs),
    relativeTimes: samplesMs.map((ms) => ms / referenceMs),
  };
}

export function mapOf(name, preparations = {}) {
  return {
    ...STORED.maps[0],
    name,
    hash: name,
    preparations: Object.entries(preparations).map(([algorithm, own]) => ({
      ...{ algorithm, prepareMs: 1, memoryBytes: null, firstCallMs: null, firstCallBytes: null },
      ...(typeof own === 'number' ? { prepareMs: own } : own),
    })),
  };
}

function headerOf({ protocol, foreign, ...fields }) {
  return {
    ...STORED,
    maps: [mapOf('m')],
    paths: [],
    machine: { ...STORED.machine, id: 'one' },
    protocol: { ...STORED.protocol, ...protocol },
    plan: foreign ? { foreign } : null,
    ...fields,
  };
}

export function tableOf(cells, shared = {}) {
  const table = new RowTable(true);
  for (const rows of routesOf(cells, shared)) table.addRoute(rows);
  return table;
}

export function summarised(cells, { shared, ...header } = {}) {
  const summary = new Summary(headerOf(header));
  for (const rows of routesOf(cells, shared)) summary.addRoute(rows);
  return summary;
}

export function madeRun(cells, { shared, ...header } = {}) {
  return { source: 'made up', ...runOf({ ...headerOf(header), rows: routesOf(cells, shared).flat() }) };
}

export function comparedRun(cells, { shared, ...fields } = {}) {
  const header = headerOf(fields);
  return {
    source: 'run',
    mayBeRounded: false,
    machines: [header.machine],
    ...header,
    rows: tableOf(cells, shared),
  };
}
