// This file reads the two files that PetWars' own benchmark.py writes: benchmark_results.csv, and benchmark_runs.csv with every
// call.

import { readMap } from '../formats/registry.js';
import { mapHash } from '../maps/hash.js';
import { type AnyMap, discrete } from '../maps/map.js';
import { type Cell, costsAgree } from '../maps/types.js';
import { plainProblem } from '../problems/kinds.js';
import { PathVerifier } from '../problems/verify/path.js';
import { groupBy, toArray } from '../util/collections.js';
import { type CsvLine, CsvTable, columnKey } from '../util/csv.js';
import { InputError, quote, suggest } from '../util/errors.js';
import { builtInFile } from '../util/paths.js';
import type { Source } from '../util/source.js';
import { summarise } from '../util/statistics.js';
import { LINE_BREAK } from '../util/text.js';
import { routeHash, rowsByRoute } from './routes.js';
import { EMPTY_ROW, FORMAT_VERSION, type Machine, type Results, type Row } from './schema.js';
import { setSpeedups } from './speedups.js';
import { storeMap } from './stored-map.js';

const ALGORITHMS: Record<string, string> = {
  Dijkstra: 'dijkstra',
  'A*': 'astar',
  'Bellman-Ford': 'bellman-ford',
};
const COMMON_COLUMNS = ['scenario', 'start_goal', 'algorithm', 'visited', 'path_steps', 'path_cost'];
const SUMMARY_COLUMNS = ['mean_ms', 'std_ms', 'median_ms', 'min_ms'];

const MACHINE: Machine = {
  id: 'unknown',
  cpuModel: null,
  cores: null,
  physicalCores: null,
  clockMhz: null,
  cacheBytes: { l1d: null, l1i: null, l2: null, l3: null },
  memoryBytes: null,
  os: null,
  architecture: null,
  runtime: 'Python',
  nodeVersion: null,
  v8Version: null,
  governor: null,
  loadAverage: null,
  timerOverheadNs: null,
  timerResolutionNs: null,
  toolVersion: null,
  gitCommit: null,
};

export function looksLikeGameCsv(head: string): boolean {
  return head.split(LINE_BREAK).some((line) => isHeader(line.split(/[,;\t|]/).map(columnKey)));
}

function isHeader(keys: readonly string[]): boolean {
  return COMMON_COLUMNS.filter((column) => keys.includes(columnKey(column))).length >= 3;
}

export async function readGameCsv(source: Source): Promise<Results> {
  const table = await CsvTable.read(source, isHeader, "the columns of PetWars' benchmark");
  const hasCalls = table.has('time_ms') || table.has('run');
  const timeColumns = hasCalls ? ['run', 'time_ms'] : SUMMARY_COLUMNS;
  const absent = [...COMMON_COLUMNS, ...timeColumns].find((column) => !table.has(column));
  if (absent) throw table.fault(table.header, absent, 'this column is missing');
  const lines = await toArray(table.lines());
  if (lines.length === 0) throw source.fault('holds no rows');

  const map = await readMap(builtInFile('maps', 'petwars') as string);
  const reader = new GameCsvReader(table, lines, map);
  const rows = hasCalls ? reader.rowsOfCalls() : reader.rowsOfSummaries();
  for (const route of rowsByRoute(rows)) setSpeedups(route);
  return {
    formatVersion: FORMAT_VERSION,
    label: source.stem,
    createdAt: null,
    measuredBy: "the PetWars game's own benchmark, in Python",
    credit: null,
    partial: false,
    protocol: {
      name: 'paper',
      warmup: 1,
      runs: rows[0].runs,
      primed: false,
      verify: null,
      timeoutSeconds: null,
      baseline: 'dijkstra',
      inTurns: false,
    },
    options: null,
    plan: null,
    shard: null,
    machine: MACHINE,
    otherMachines: [],
    maps: [storeMap(map)],
    rows,
    paths: [],
  };
}

class GameCsvReader {
  private readonly verifier: PathVerifier;

  constructor(
    private readonly table: CsvTable,
    private readonly lines: readonly CsvLine[],
    private readonly map: AnyMap,
  ) {
    this.verifier = new PathVerifier(discrete(map));
  }

  rowsOfSummaries(): Row[] {
    return this.linesByRoute()
      .flat()
      .map((line) => {
        const [meanMs, stddevMs, medianMs, minMs] = SUMMARY_COLUMNS.map((column) =>
          this.amount(line, column),
        );
        return { ...this.untimedRow(line), minMs, meanMs, stddevMs, medianMs };
      });
  }

  rowsOfCalls(): Row[] {
    return this.linesByRoute()
      .flatMap((lines) => [...groupBy(lines, (line) => this.algorithm(line)).values()])
      .map((calls) => {
        calls.sort((a, b) => this.amount(a, 'run') - this.amount(b, 'run'));
        const samplesMs = calls.map((line) => this.amount(line, 'time_ms'));
        return { ...this.untimedRow(calls[0]), runs: calls.length, ...summarise(samplesMs), samplesMs };
      });
  }

  /** A spreadsheet may have sorted the lines. */
  private linesByRoute(): CsvLine[][] {
    const routeOf = (line: CsvLine): string =>
      `${this.text(line, 'scenario')} ${this.text(line, 'start_goal')}`;
    return [...groupBy(this.lines, routeOf).values()];
  }

  /** The file holds no paths, so the verifier can only compare the cost with the optimum. */
  private untimedRow(line: CsvLine): Row {
    const { map } = this;
    const algorithm = this.algorithm(line);
    const route = plainProblem(this.ends(line));
    const cells = this.amount(line, 'path_steps');
    const cost = cells === 0 ? Infinity : this.amount(line, 'path_cost');
    const optimum = this.verifier.optimum(route);
    const isRight = costsAgree(cost, optimum);
    const describe = (value: number): string => (value < Infinity ? `a cost of ${value}` : 'no path');
    return {
      ...EMPTY_ROW,
      kind: route.kind,
      map: map.name,
      mapHash: mapHash(map),
      route: this.text(line, 'scenario'),
      routeHash: routeHash(route),
      start: route.start,
      goal: route.goal,
      algorithm,
      guarantee: 'optimal',
      baseline: 'dijkstra',
      machineId: MACHINE.id,
      status: !isRight ? 'wrong' : cells === 0 ? 'no-path' : 'ok',
      note: isRight ? null : `it gives ${describe(cost)}, but the verifier finds ${describe(optimum)}`,
      cost: cells === 0 ? null : cost,
      optimalCost: optimum < Infinity ? optimum : null,
      // The game counts a path's cells, not its moves.
      steps: cells === 0 ? null : cells - 1,
      // For Bellman-Ford the game reports every walkable cell, which is not a count of expanded nodes.
      expanded: algorithm === 'bellman-ford' ? null : this.amount(line, 'visited'),
    };
  }

  private algorithm(line: CsvLine): string {
    const name = this.text(line, 'algorithm');
    const known = Object.keys(ALGORITHMS);
    const match = known.find((candidate) => candidate.toLowerCase() === name.toLowerCase());
    if (match !== undefined) return ALGORITHMS[match];
    throw this.table.fault(line, 'algorithm', `found ${quote(name)}; ${suggest(name, known)}`);
  }

  private ends(line: CsvLine): { start: Cell; goal: Cell } {
    const text = this.text(line, 'start_goal');
    const numbers = /^\((\d+),(\d+)\)->\((\d+),(\d+)\)$/.exec(text.replace(/\s/g, ''))?.slice(1).map(Number);
    if (numbers === undefined)
      throw this.table.fault(line, 'start_goal', `expected (x, y)->(x, y), found ${quote(text)}`);
    const start: Cell = [numbers[0], numbers[1]];
    const goal: Cell = [numbers[2], numbers[3]];
    try {
      this.map.nodeAt(start, 'start');
      this.map.nodeAt(goal, 'goal');
    } catch (error) {
      throw error instanceof InputError ? this.table.fault(line, 'start_goal', error.message) : error;
    }
    return { start, goal };
  }

  private text(line: CsvLine, column: string): string {
    const text = this.table.text(line, column);
    if (text === null) throw this.table.fault(line, column, 'is empty');
    return text;
  }

  private amount(line: CsvLine, column: string): number {
    const value = this.table.number(line, column, true);
    if (value !== null && value >= 0) return value;
    throw this.table.fault(line, column, value === null ? 'is empty' : `must be at least 0, found ${value}`);
  }
}
