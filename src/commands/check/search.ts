import type { AnyMap } from '../../maps/map.js';
import { withMovement } from '../../maps/movement-rules.js';
import { definitionUnlessLarge } from '../../results/stored-map.js';
import { CaseGenerator } from './case-generator.js';
import type { Checker, Finding } from './checker.js';
import { graphCases } from './graph-cases.js';
import { gridCases, type Scope } from './grid-cases.js';
import { levelQueries, QUERIES_PER_CASE, type TestCaseFamily } from './test-cases.js';

/** The user's own map, in place of generated ones. */
export interface CheckedLevel {
  readonly map: AnyMap;
  /** The nodes that its routes keep to, if not all. */
  readonly region: Int32Array | undefined;
}

export interface SearchSettings {
  readonly level: CheckedLevel | undefined;
  readonly scope: Scope;
  /** Maps, or on a level routes. */
  readonly count: number;
  readonly seed: number;
}

export interface Search {
  readonly finding: Finding;
  /** Maps that it took, and routes that it was asked, up to its first failure. */
  readonly maps: number;
  readonly routes: number;
  readonly type: AnyMap['type'];
}

/** Looks for a first failure. Graphs are tried only if the pathfinder takes no grid, and no flag speaks of one. */
export async function search(
  examiner: Checker,
  settings: SearchSettings,
  onProgress: (done: number) => void,
): Promise<Search> {
  const { level, scope } = settings;
  if (level) return searchLevel(examiner, level, settings, onProgress);
  const onGrids = await searchFamily(examiner, gridCases(scope), settings, onProgress);
  if (onGrids.maps > 0 || scope.plain || scope.corners || !scope.diagonal) return onGrids;
  const onGraphs = await searchFamily(examiner, graphCases, settings, onProgress);
  return onGraphs.maps > 0 ? onGraphs : onGrids;
}

async function searchFamily<Rules, Size>(
  examiner: Checker,
  family: TestCaseFamily<Rules, Size>,
  { count, seed }: SearchSettings,
  onProgress: (done: number) => void,
): Promise<Search> {
  const { type } = family;
  const dealer = new CaseGenerator(family, examiner, count, seed);
  let maps = 0;
  for (; maps < count; onProgress(++maps)) {
    const finding = await dealer.deal(maps);
    if (finding.kind === 'failure')
      return { finding, maps: maps + 1, routes: maps * QUERIES_PER_CASE + finding.routes.length, type };
    if (finding.kind === 'passed') continue;
    if (maps === 0) return { finding, maps, routes: 0, type };
    break;
  }
  return { finding: { kind: 'passed' }, maps, routes: maps * QUERIES_PER_CASE, type };
}

async function searchLevel(
  examiner: Checker,
  level: CheckedLevel,
  { scope, count, seed }: SearchSettings,
  onProgress: (done: number) => void,
): Promise<Search> {
  const map = withMovement(level.map, scope);
  const queries = levelQueries(map, count, seed, level.region);
  const finding = await examiner.examine(map, definitionUnlessLarge(map), queries, onProgress);
  if (finding.kind === 'unsupported') return { finding, maps: 0, routes: 0, type: map.type };
  return {
    finding,
    maps: 1,
    routes: finding.kind === 'failure' ? finding.routes.length : count,
    type: map.type,
  };
}
