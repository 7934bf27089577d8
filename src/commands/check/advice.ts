import { Grid } from '../../maps/grid.js';
import { whyNotPlainGrid } from '../../maps/map.js';
import {
  formatMovementFlags,
  MOVEMENT_RULES,
  movementFlagsOf,
  overrideMovement,
} from '../../maps/movement-rules.js';
import type { Guarantee } from '../../maps/types.js';
import { plainProblem } from '../../problems/kinds.js';
import { Verifiers } from '../../problems/verifiers.js';
import type { Checker, Failure } from './checker.js';
import type { Scope } from './grid-cases.js';
import { type SearchSettings, search } from './search.js';

const SHORTER_BY = 5;
const FEWEST_TRIED = 60;

export function spellScope(scope: Scope): string[] {
  return [...(scope.plain ? ['--plain'] : []), ...formatMovementFlags(scope)];
}

/** The flags of a game for which the pathfinder is right, if its faults point to any. It has passed a shorter check with them. */
export async function scopeThatPasses(
  first: Failure,
  pledge: Guarantee,
  examiner: Checker,
  settings: SearchSettings,
): Promise<Scope | undefined> {
  const tried = new Set([spellScope(settings.scope).join()]);
  const count = Math.max(Math.min(settings.count, FEWEST_TRIED), Math.ceil(settings.count / SHORTER_BY));
  let { scope } = settings;
  for (let failure = first; ; ) {
    const next = scopesThatExcuse(failure, pledge, { ...settings, scope }).find(
      (candidate) => !tried.has(spellScope(candidate).join()),
    );
    if (next === undefined) return undefined;
    scope = next;
    tried.add(spellScope(scope).join());
    const { finding } = await search(examiner, { ...settings, scope, count }, () => {});
    if (finding.kind !== 'failure') return finding.kind === 'passed' ? scope : undefined;
    failure = finding;
  }
}

/** Those under which this answer would be right, or this map not be dealt. */
function scopesThatExcuse(
  { map, routes, answer }: Failure,
  pledge: Guarantee,
  settings: SearchSettings,
): Scope[] {
  if (map.type === 'graph' || answer === null) return [];
  const { level, scope } = settings;
  const { orthogonal, diagonal } = map.movement;
  // No flag gives a level diagonals, but `--corners` keeps generated maps to those that have them.
  const widest = { ...map.movement, diagonal: diagonal ?? (level ? null : orthogonal * Math.SQRT2) };
  const problem = plainProblem(routes[routes.length - 1]);
  const rules = MOVEMENT_RULES.filter((rule) => {
    const other = new Grid({ ...map.data, movement: overrideMovement(widest, movementFlagsOf(rule)) });
    return new Verifiers(other, true).accept(problem, [answer], pledge);
  });
  const isPlain = whyNotPlainGrid(map) === undefined && orthogonal === 1 && widest.diagonal === Math.SQRT2;
  return [
    ...rules.map((rule) => ({ plain: scope.plain, ...movementFlagsOf(rule) })),
    ...(level || isPlain ? [] : [{ ...scope, plain: true }]),
  ];
}
