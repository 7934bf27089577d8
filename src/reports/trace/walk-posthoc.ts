import { COLOURS } from '../scenes/marks.js';
import { FILLS, PosthocEvents, posthocFile } from './posthoc.js';
import type { Stage } from './stages.js';
import { placesOfTargets, type WalkTrace } from './walk.js';

const { source, destination, generating, expanding, solution, gaveUp } = FILLS;
const WALK_FILLS = {
  ...{ source, destination, generating, expanding, solution, gaveUp },
  earlier: COLOURS.earlier,
  walked: COLOURS.walked,
  closed: COLOURS.closed,
  opened: COLOURS.opened,
  pickup: COLOURS.goal,
  delivery: COLOURS.delivery,
};

/** Posthoc keeps what each event has drawn, so a stage first paints the nodes of the stage before it as `earlier`. */
export function walkPosthoc({ map }: WalkTrace, stages: readonly Stage[]): Generator<string> {
  const write = new PosthocEvents<keyof typeof WALK_FILLS>(map);
  function* events(): Generator<string> {
    let earlier = new Set<number>();
    for (const { search, view } of stages) {
      const [before, after] = [view(false), view(true)];
      for (const node of earlier) yield write.one('earlier', node);
      yield* write.along('walked', before.walked);
      yield* write.at('source', [before.walked.at(-1) ?? before.start]);
      yield* write.at('destination', before.goal === null ? [] : [before.goal]);
      yield* write.at('closed', placesOfTargets(before.justClosed));
      yield* write.at('opened', placesOfTargets(before.justOpened));
      yield* write.at('pickup', before.waitingPickups);
      yield* write.at('delivery', [...before.dueDeliveries, ...before.waitingDeliveries]);
      yield* write.of(search);
      yield* write.along('solution', after.planned);
      yield* write.at('gaveUp', after.hasGivenUp ? after.planned.slice(-1) : []);
      earlier = new Set([
        ...search.nodes,
        ...after.planned.map((place) => map.find(place)).filter((node) => node >= 0),
      ]);
    }
  }
  return posthocFile(WALK_FILLS, events());
}
