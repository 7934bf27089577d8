// This file counts what a pathfinder was asked, and how often it gave up.
import type { Ability } from '../../maps/types.js';
import type { AnswerCheck } from '../../problems/kind.js';
import { abilitiesAsked, type CaseRoute, startsOf } from './case-routes.js';

export class Tally {
  routes = 0;
  /** This many of the routes were not plain. Together they needed `abilities`. */
  queries = 0;
  readonly abilities = new Set<Ability>();
  gaveUp = 0;
  private hasMoved = false;

  /** "No path", or a path from a place to itself, is no sign that the pathfinder can find a way. */
  get gaveUpOnEverything(): boolean {
    return this.gaveUp > 0 && !this.hasMoved;
  }

  addRoute(route: CaseRoute): void {
    const abilities = abilitiesAsked(route);
    this.routes++;
    this.queries += Number(abilities.length > 0);
    for (const ability of abilities) this.abilities.add(ability);
  }

  addAnswer(route: CaseRoute, { status, path }: AnswerCheck): void {
    this.gaveUp += Number(status === 'gave-up');
    this.hasMoved ||= status === 'ok' && (path?.length ?? 0) > startsOf(route).length;
  }
}
