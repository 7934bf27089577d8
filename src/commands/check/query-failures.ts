// This file shrinks the queries of a failure. The earlier routes are shrunk too, since a fault may begin in one.
import { type CaseRoute, goalsOf, withGoals } from './case-routes.js';
import type { Scope } from './grid-cases.js';
import type { Simplification } from './test-cases.js';

/** A route simplification sees one route as a list of parts, as a `Simplification` sees a whole case. */
export interface RouteSimplification {
  parts(route: CaseRoute): number;
  without(route: CaseRoute, first: number, count: number): CaseRoute | undefined;
}

function withoutKey(route: CaseRoute, key: keyof CaseRoute): CaseRoute {
  const { [key]: _dropped, ...rest } = route;
  return rest;
}

function optional(key: 'closest' | 'range' | 'distance'): RouteSimplification {
  return { parts: (route) => Number(key in route), without: (route) => withoutKey(route, key) };
}

const avoidedPlaces: RouteSimplification = {
  parts: ({ avoid = [] }) => avoid.length,
  without(route, first, count) {
    const avoid = route.avoid?.toSpliced(first, count);
    return avoid?.length ? { ...route, avoid } : withoutKey(route, 'avoid');
  },
};

const goals: RouteSimplification = {
  parts: (route) => route.goals?.length ?? 0,
  without(route, first, count) {
    const left = goalsOf(route).toSpliced(first, count);
    return left.length > 0 ? withGoals(route, left) : undefined;
  },
};

const units: RouteSimplification = {
  parts: ({ starts = [] }) => starts.length,
  without(route, first, count) {
    const starts = route.starts?.toSpliced(first, count);
    return starts?.length ? { ...route, starts } : undefined;
  },
};

/** The last share takes 1 off any whole number up to 10. */
const SMALLER_SHARES = [0, 0.5, 0.9];

/** Each part stands for one smaller value, of at least `least`. */
function smaller(key: 'range' | 'reach', least: number): RouteSimplification {
  const values = ({ [key]: value = 0 }: CaseRoute): number[] =>
    [...new Set(SMALLER_SHARES.map((share) => Math.max(least, Math.floor(share * value))))].filter(
      (other) => other < value,
    );
  return {
    parts: (route) => values(route).length,
    without: (route, first, count) => (count === 1 ? { ...route, [key]: values(route)[first] } : undefined),
  };
}

/** The parts of the case are those of its routes, one route after another. */
export function inEachRoute({ parts, without }: RouteSimplification): Simplification {
  return {
    parts: ({ routes }) => routes.reduce((sum, route) => sum + parts(route), 0),
    without({ map, routes }, first, count) {
      let seen = 0;
      const simpler = routes.map((route) => {
        const from = Math.max(0, first - seen);
        const to = Math.min(parts(route), first + count - seen);
        seen += parts(route);
        return from < to ? without(route, from, to - from) : route;
      });
      return simpler.every((route) => route !== undefined) ? { map, routes: simpler } : undefined;
    },
  };
}

/** A measure that the user gave stays for as long as the route uses it, since the default may not be the game's. */
function measure({ distance }: Scope): RouteSimplification {
  const { parts, without } = optional('distance');
  return { parts: (route) => (distance && (route.range || route.closest) ? 0 : parts(route)), without };
}

export function querySimplifications(scope: Scope): Simplification[] {
  return [
    avoidedPlaces,
    goals,
    units,
    optional('closest'),
    optional('range'),
    measure(scope),
    smaller('range', 1),
    smaller('reach', 0),
  ].map(inEachRoute);
}
