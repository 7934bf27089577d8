import type { Document } from '../../reports/document.js';
import { renderMarkdown } from '../../reports/markdown.js';
import { renderTerminal } from '../../reports/terminal.js';
import { whole } from '../../reports/units.js';
import { snakeCase, toCsv } from '../../results/csv.js';
import { formatJson } from '../../util/json.js';
import type { Failure } from './failure.js';

/** A grade is one entrant's line at the end of a check. */
export interface Grade {
  readonly algorithm: string;
  /** The source is the entrant's file, or the files that its command names. */
  readonly source: string | null;
  readonly status: 'passed' | Failure['status'] | 'gave-up' | 'unsupported' | 'not-loaded';
  readonly maps: number;
  readonly routes: number;
  readonly note: string | null;
  /** An entrant that failed has passed a second check with these flags. */
  readonly passesWith: string | null;
  /** A failure is saved in this folder, and the `replay` command shows it again. */
  readonly saved: string | null;
  readonly replay: string | null;
  /** The entrant gave up on this many of the routes. */
  readonly gaveUp: number;
  /** After those routes, the entrant answered others across this many updates of the map. */
  readonly updates: number;
}

/** A grade starts from these defaults, whose order is the order of the columns. */
export const BLANK_GRADE: Grade = {
  algorithm: '',
  source: null,
  status: 'not-loaded',
  maps: 0,
  routes: 0,
  note: null,
  passesWith: null,
  saved: null,
  replay: null,
  gaveUp: 0,
  updates: 0,
};

export function wasChecked({ status }: Grade): boolean {
  return status !== 'unsupported' && status !== 'not-loaded';
}

function gradesDocument(grades: readonly Grade[]): Document {
  const rows = grades.map(({ algorithm, status, maps, routes, note, passesWith }) => ({
    cells: [
      algorithm,
      status,
      whole(maps),
      whole(routes),
      `${passesWith ? `try ${passesWith}; ` : ''}${note ?? ''}`,
    ],
    tone: status === 'passed' ? undefined : ('bad' as const),
  }));
  const head = ['algorithm', 'status', 'maps', 'routes', 'note'];
  return [{ kind: 'table', head, textColumns: head.length, rows }];
}

/** Each key is a value of `--format`. */
export const GRADE_FORMATS = {
  table: (grades, colour) => renderTerminal(gradesDocument(grades), colour),
  markdown: (grades) => renderMarkdown(gradesDocument(grades)),
  csv: (grades) =>
    toCsv([Object.keys(BLANK_GRADE).map(snakeCase), ...grades.map((grade) => Object.values(grade))]),
  json: (grades) => formatJson(grades, 1),
} satisfies Record<string, (grades: readonly Grade[], colour: boolean) => string>;
