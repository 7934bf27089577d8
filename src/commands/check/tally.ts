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

  get gaveUpOnEverything(): boolean {
    return this.gaveUp > 0 && !this.hasMoved;
  }

  addRoute(route: CaseRoute): void {
    const abilities = abilitiesAsked(route);
    this.routes++;
    this.queries += Number(abilities.length > 0);
    for (const ability of abilities) this.abilities.add(ability);
  }

  addAnswer(status: AnswerCheck['status'], isTelling: boolean): void {
    this.gaveUp += Number(status === 'gave-up');
    this.hasMoved ||= status === 'ok' && isTelling;
  }
}
