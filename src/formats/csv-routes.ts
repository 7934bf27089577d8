import { toPlace } from '../maps/places.js';
import { DISTANCES, type Place } from '../maps/types.js';
import { type CsvLine, CsvTable, columnKey } from '../util/csv.js';
import { quote, suggest } from '../util/errors.js';
import type { Source } from '../util/source.js';
import type { RouteEntry, RouteFile, RouteReader } from './reader.js';

const ENDS = ['start', 'goal'];
/** Each layout lists the suffixes that the columns of one place may have. */
const LAYOUTS = [['_x', '_y'], ['_lon', '_lat'], ['_longitude', '_latitude'], ['']];
const OPTIONAL_COLUMNS = ['name', 'cost'];
const QUERY_COLUMNS = ['range', 'closest', 'distance', 'reach'];
/** These keys of a route hold lists of places, which a cell has no room for. */
const LIST_COLUMNS = ['goals', 'avoid', 'starts'];
const KNOWN_COLUMNS = [
  ...OPTIONAL_COLUMNS,
  ...QUERY_COLUMNS,
  ...LAYOUTS.flatMap((suffixes) => ENDS.flatMap((end) => suffixes.map((suffix) => end + suffix))),
];

const OWN_COLUMN_ADVICE = 'if the column is your own, rename it';

/** A part is a coordinate. Where one cell holds the whole place, x is that cell's text and y is undefined. */
type PlacePart = number | string | undefined;

/** The fields are flat, since a million definitions with a list for each place would take three times the memory. */
class CsvEntry implements RouteEntry {
  constructor(
    readonly line: number,
    private readonly name: string | undefined,
    private readonly cost: number | undefined,
    private readonly startX: PlacePart,
    private readonly startY: PlacePart,
    private readonly goalX: PlacePart,
    private readonly goalY: PlacePart,
    private readonly query: object | undefined,
  ) {}

  get definition(): unknown {
    const { name, cost } = this;
    return {
      name,
      start: placeFrom(this.startX, this.startY),
      goal: this.goalX === undefined ? undefined : placeFrom(this.goalX, this.goalY),
      cost,
      ...this.query,
    };
  }
}

function placeFrom(x: PlacePart, y: PlacePart): Place {
  return typeof x === 'string' ? toPlace(x) : [x as number, y as number];
}

export const csvRouteReader: RouteReader = {
  name: 'CSV or TSV routes',
  extensions: ['.csv', '.tsv', '.txt'],
  recognises: (head: string): boolean => /^(?=.*start)(?=.*(goal|\breach\b)).*[,;\t]/im.test(head),

  async read(source: Source): Promise<RouteFile> {
    const isHeader = (keys: string[]): boolean =>
      [...KNOWN_COLUMNS, ...LIST_COLUMNS].filter((column) => keys.includes(columnKey(column))).length >= 2;
    const table = await CsvTable.read(
      source,
      isHeader,
      'start_x, start_y, goal_x and goal_y (or _lon and _lat), or start and goal',
    );
    const suffixes =
      LAYOUTS.find((layout) => ENDS.some((end) => layout.some((suffix) => table.has(end + suffix)))) ??
      LAYOUTS[0];
    const list = LIST_COLUMNS.find((column) => table.has(column));
    if (list)
      throw table.fault(table.header, list, `only a JSON route file can list places; ${OWN_COLUMN_ADVICE}`);
    const columnsOf = (end: string): string[] => suffixes.map((suffix) => end + suffix);
    const needsGoals = !table.has('reach') || columnsOf('goal').some((column) => table.has(column));
    requireColumns(table, (needsGoals ? ENDS : ['start']).flatMap(columnsOf));
    const hasQueries = QUERY_COLUMNS.some((column) => table.has(column));

    const required = <Value>(line: CsvLine, column: string, value: Value | null): Value => {
      if (value === null) throw table.fault(line, column, 'is empty');
      return value;
    };
    const partAt = (line: CsvLine, end: string, suffix: string): PlacePart =>
      suffix === ''
        ? required(line, end, table.text(line, end))
        : required(line, end + suffix, table.number(line, end + suffix, suffix.startsWith('_l'))) + 0;
    const entries: CsvEntry[] = [];
    const add = (line: CsvLine): void => {
      const name = table.text(line, 'name') ?? undefined;
      const cost = table.number(line, 'cost') ?? undefined;
      const query = hasQueries ? queryAt(table, line) : undefined;
      const lacksGoal =
        query?.reach !== undefined && columnsOf('goal').every((column) => !table.text(line, column));
      const [start, goal = []] = (lacksGoal ? ['start'] : ENDS).map((end) =>
        suffixes.map((suffix) => partAt(line, end, suffix)),
      );
      entries.push(new CsvEntry(line.number, name, cost, start[0], start[1], goal[0], goal[1], query));
    };
    // Each line is held back until the next one arrives, because the last line may be a row of totals.
    let last: CsvLine | undefined;
    for await (const line of table.lines()) {
      if (last) add(last);
      last = line;
    }
    if (last === undefined) throw source.fault('holds no routes');
    if (/^(grand )?(totals?|sum):?$/i.test(table.text(last, 'name') ?? '')) {
      throw table.fault(
        last,
        'name',
        "this looks like a spreadsheet's row of totals; remove it, or rename the route",
      );
    }
    add(last);
    return {
      entries,
      isScenario: false,
      locate: (index, { path: [key], reason }) =>
        source.fault(
          reason.startsWith('route ') || key === undefined ? reason : `${key}: ${reason}`,
          entries[index].line,
        ),
      mapCandidates: (): string[] => [],
    };
  },
};

/** An empty cell leaves its key out. With nothing to measure, a column called `distance` is the user's own. */
function queryAt(table: CsvTable, line: CsvLine): Record<string, unknown> {
  const measures = table.has('range') || table.has('closest');
  const distance = measures ? table.text(line, 'distance')?.toLowerCase() : undefined;
  if (distance !== undefined && !DISTANCES.some((known) => known === distance))
    throw table.fault(
      line,
      'distance',
      `expected ${DISTANCES.join(', ')} or nothing, found ${quote(distance)}; ${OWN_COLUMN_ADVICE}`,
    );
  return {
    range: table.number(line, 'range') ?? undefined,
    closest: table.text(line, 'closest') ?? undefined,
    distance,
    reach: table.number(line, 'reach') ?? undefined,
  };
}

/** Other columns are the user's own, and are left alone, unless one looks like a misspelling of a missing one. */
function requireColumns(table: CsvTable, columns: readonly string[]): void {
  const letters = (word: string): string => word[0] + [...word].sort().join('');
  const hasAnagram = (column: string): boolean =>
    table.header.cells.some((title) => letters(columnKey(title)) === letters(column));
  const missing = [...columns, ...[...OPTIONAL_COLUMNS, ...QUERY_COLUMNS].filter(hasAnagram)].find(
    (column) => !table.has(column),
  );
  if (missing === undefined) return;
  const misspelt = table.header.cells
    .filter((title) => !KNOWN_COLUMNS.some((column) => columnKey(column) === columnKey(title)))
    .find((title) => suggest(title, [missing]).startsWith('did you mean'));
  const cause =
    misspelt === undefined
      ? 'this column is missing'
      : `there is no such column; is ${quote(misspelt)} meant to be it?`;
  throw table.fault(table.header, missing, cause);
}
