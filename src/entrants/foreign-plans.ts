// What foreign code returns for many agents may be anything at all.
import { formatPlace } from '../model/contracts.js';
import { quote } from '../model/errors.js';
import type { AnyMap } from '../model/map.js';
import { readPath } from './foreign-paths.js';
import { type CrowdAnswer, type Failed, failed, isFailed } from './solver.js';

export function readPlan(answer: unknown, map: AnyMap): CrowdAnswer | Failed {
  const wrong = (note: string): Failed => failed('wrong', note);
  if (answer instanceof Promise) return wrong('solve returned a promise; it must be synchronous');
  const isBare = answer === null || typeof answer !== 'object' || Array.isArray(answer);
  const given = isBare ? { paths: answer } : (answer as Record<string, unknown>);
  const expanded = Number.isFinite(given.expanded) ? (given.expanded as number) : null;
  if (given.paths === null) return { status: 'gave-up', paths: null, expanded };
  if (!Array.isArray(given.paths))
    return wrong(`solve returned ${quote(answer)}, not a path for each agent, { paths, expanded } or null`);

  const paths: number[][] = [];
  for (const [index, path] of given.paths.entries()) {
    const agent = `agent ${index + 1}`;
    if (!Array.isArray(path))
      return wrong(`${agent} has ${quote(path)}, not a path; to give up, return null alone`);
    const read = readPath(path, map);
    if (isFailed(read)) return wrong(`${agent}: ${read.note}`);
    const places = read.path ?? [];
    const nodes = places.map((place) => map.find(place));
    const time = nodes.indexOf(-1);
    if (time >= 0)
      return wrong(`${agent} is at ${formatPlace(places[time])} at time ${time}, which is not on the map`);
    paths.push(nodes);
  }
  return { status: 'ok', paths, expanded };
}
