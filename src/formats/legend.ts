import { ALL_MOVES } from '../maps/directions.js';
import { WALL } from '../maps/grid.js';
import type { Terrain } from '../maps/grid-data.js';
import { MAX_COST, MAX_TERRAINS, MIN_COST } from '../maps/limits.js';
import { InputError, quote } from '../util/errors.js';
import { asNumber } from '../util/values.js';

/** This symbol stands for every symbol that no other entry names. */
const REST = 'rest';
/** This meaning makes the number in a cell its cost. */
const OWN = 'own';

type Meaning = number | 'wall' | typeof OWN;

/** `1.0` and `1` are one symbol, as are `true` and `1`. */
export function symbolOf(cell: unknown): string {
  if (typeof cell === 'string' && cell.length === 1) return cell;
  if (/^(true|false)$/i.test(String(cell))) return /^t/i.test(String(cell)) ? '1' : '0';
  const number = asNumber(typeof cell === 'string' ? cell.replace(',', '.') : cell);
  return typeof number === 'number' ? String(number) : typeof cell === 'string' ? cell : quote(cell);
}

const isCost = (value: unknown): value is number =>
  typeof value === 'number' && value >= MIN_COST && value <= MAX_COST;

/** Parses `SYMBOL=COST` or `SYMBOL=wall`, and returns `undefined` for other text. The symbol may itself be `=`. */
export function parseLegendEntry(entry: string): [symbol: string, meaning: Meaning] | undefined {
  const [, symbol, given] = /^(.+)=([^=]+)$/s.exec(entry) ?? [];
  const meaning = asNumber(given?.trim().toLowerCase());
  const isValid = isCost(meaning) || meaning === 'wall' || (meaning === OWN && symbol === REST);
  return isValid ? [symbolOf(symbol), meaning as Meaning] : undefined;
}

/** A legend maps the symbols of a text, a matrix or an IntGrid layer to terrains, numbered in order of first use. */
export class Legend {
  readonly terrains: Terrain[] = [WALL];
  /** These meanings come from `--legend`, without the format's defaults. */
  readonly given: ReadonlyMap<string, Meaning>;
  private readonly meanings: ReadonlyMap<string, Meaning>;
  private readonly terrainOfCost = new Map<number, number>();

  /** `defaults` apply where no entry overrides them. With `areNumbersWalls`, a number with no meaning is a wall. */
  constructor(
    entries: string | readonly string[] = [],
    defaults: readonly string[] = [],
    private readonly areNumbersWalls = false,
  ) {
    const read = (texts: readonly string[]): [string, Meaning][] =>
      texts.map((text) => parseLegendEntry(text) as [string, Meaning]);
    this.given = new Map(read([entries].flat()));
    this.meanings = new Map([...read(defaults), ...this.given]);
  }

  get hasRest(): boolean {
    return this.meanings.has(REST);
  }

  /** Tells whether the symbol has an entry of its own, as opposed to falling under `rest`. */
  names(symbol: string): boolean {
    return this.meanings.has(symbol);
  }

  /** Writes a `--legend` entry that gives a known symbol the meaning that it has now. */
  entryFor(symbol: string): string {
    const terrain = this.terrainOf(symbol);
    return `${symbol}=${terrain ? this.terrains[terrain].cost : 'wall'}`;
  }

  /** Returns an index into `terrains`, or `undefined` for an unknown symbol. */
  terrainOf(symbol: string): number | undefined {
    const meaning = this.meanings.get(symbol) ?? this.meanings.get(REST);
    if (meaning === 'wall') return 0;
    if (meaning === undefined && this.areNumbersWalls && typeof asNumber(symbol) === 'number') return 0;
    const cost = meaning === OWN ? asNumber(symbol) : meaning;
    if (!isCost(cost)) return undefined;
    if (!this.terrainOfCost.has(cost)) {
      if (this.terrains.length > MAX_TERRAINS)
        throw new InputError(`its cells have over the limit of ${MAX_TERRAINS} different costs`);
      this.terrainOfCost.set(cost, this.terrains.push({ cost, exits: ALL_MOVES }) - 1);
    }
    return this.terrainOfCost.get(cost);
  }
}
