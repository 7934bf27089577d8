// Formats the counts and lists in messages.

const MAX_LISTED = 12;

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

/** Joins the items with commas, and counts those past `max` in place of listing them. */
export function listed(items: readonly string[], max = MAX_LISTED): string {
  const rest = items.length > max ? [`and ${items.length - max} more`] : [];
  return [...items.slice(0, max), ...rest].join(', ');
}
