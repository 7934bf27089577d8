import type { Row } from './schema.js';

type Fault = Pick<Row, 'status' | 'note'>;

/** This pattern matches a closing line of code, the places of a step or a wrong end (names on a graph), a quotation or a number. */
const FAULT_DETAILS =
  /\(.*\)$|, from .* to (?:\[.*?\]|[^,]*)|(begins|ends) at .*, not at .*|"[^"]*"|-?[\d.]+(e[-+]\d+)?/g;

/** This pattern matches a place that a note on a query, a movement range or a field names. On a graph that is any text. */
const NAMED_PLACE =
  /(?<=path ends at |it lists |it leaves out |such as |^unit \d+, at )(?:\[.*?\]|[^,:]*)|(?<=from a goal, but ).*(?= can be reached)/g;

/** Two faults are the same if they differ at most in their places, figures and lines of code. */
export function isSameFault(one: Fault, other: Fault): boolean {
  const withoutDetails = ({ status, note }: Fault): string =>
    `${status} ${note?.replace(NAMED_PLACE, '').replace(FAULT_DETAILS, '$1')}`;
  return withoutDetails(one) === withoutDetails(other);
}
