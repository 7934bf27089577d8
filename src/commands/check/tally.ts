// This file counts what an entrant was asked, and how often it gave up.
import type { Ability } from '../../maps/types.js';
import type { AnswerCheck } from '../../problems/kind.js';
import { abilitiesAsked, type CaseRoute } from './case-routes.js';

export class Tally {
  routes = 0;
  /** This many of the routes were not plain. Together they needed `abilities`. */
  queries = 0;
  readonly abilities = new Set<Ability>();
  gaveUp = 0;
  /** Some right answer has shown that the entrant can find a way, which "no path" does not. */
  hasMoved = false;
  /** The map has been updated this many times. */
  updates = 0;

  /** No more routes are asked once the entrant has spent this long on updates. */
  constructor(private updateMsLeft = Infinity) {}

  get isOutOfTime(): boolean {
    return this.updateMsLeft < 0;
  }

  get gaveUpOnEverything(): boolean {
    return this.gaveUp > 0 && !this.hasMoved;
  }

  addRoute(route: CaseRoute): void {
    const abilities = abilitiesAsked(route);
    this.routes++;
    this.queries += Number(abilities.length > 0);
    for (const ability of abilities) this.abilities.add(ability);
  }

  addUpdate(updateMs: number | undefined): void {
    this.updates += Number(updateMs !== undefined);
    this.updateMsLeft -= updateMs ?? 0;
  }

  addAnswer(status: AnswerCheck['status'], isTelling: boolean): void {
    this.gaveUp += Number(status === 'gave-up');
    this.hasMoved ||= status === 'ok' && isTelling;
  }
}
