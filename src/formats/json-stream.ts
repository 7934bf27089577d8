import { formatJson } from './json.js';

type Items<Item> = Iterable<Item> | AsyncIterable<Item>;

/** Yields the text of `formatJson(members, 2)` in pieces. A member that is iterable is written as a list. */
export async function* streamJson(members: Record<string, unknown>): AsyncGenerator<string> {
  let lead = '{';
  for (const [key, value] of Object.entries(members)) {
    yield `${lead}\n  ${JSON.stringify(key)}: `;
    lead = ',';
    if (isList(value)) yield* streamLines(value, (item) => JSON.stringify(item), '[]', '  ');
    else yield formatJson(value, 1).trimEnd().replaceAll('\n', '\n  ');
  }
  yield '\n}\n';
}

/** Yields a list or an object with one item on each line. */
export async function* streamLines<Item>(
  items: Items<Item>,
  toLine: (item: Item) => string,
  [open, close]: '[]' | '{}',
  indent = '',
): AsyncGenerator<string> {
  let lead = open;
  for await (const item of items) {
    yield `${lead}\n${indent}  ${toLine(item)}`;
    lead = ',';
  }
  yield lead === open ? open + close : `\n${indent}${close}`;
}

function isList(value: unknown): value is Items<unknown> {
  return (
    typeof value === 'object' && value !== null && (Symbol.iterator in value || Symbol.asyncIterator in value)
  );
}
