import type { Row } from './schema.js';

type Fault = Pick<Row, 'status' | 'note'>;

/** This pattern matches a closing line of code, the places of a step or a wrong end (names on a graph), a quotation or a number. */
const FAULT_DETAILS =
  /\(.*\)$|, from .* to (?:\[.*?\]|[^,]*)|(begins|ends) at .*, not at .*|"[^"]*"|-?[\d.]+(e[-+]\d+)?/g;

/** Two faults are the same if they differ at most in their places, figures and lines of code. */
export function isSameFault(one: Fault, other: Fault): boolean {
  const withoutDetails = ({ status, note }: Fault): string =>
    `${status} ${note?.replace(FAULT_DETAILS, '$1')}`;
  return withoutDetails(one) === withoutDetails(other);
}
