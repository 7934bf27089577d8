import { groupBy } from '../../model/collections.js';
import { slug } from '../../results/folder.js';
import type { Row } from '../../results/schema.js';
import { groundOf } from '../groups.js';
import { label } from './figure.js';

const MOST_GROUPS = 8;

/** The rows of one chart, with what sets its name and its title apart. */
export interface ChartGroup {
  readonly rows: readonly Row[];
  readonly slug: string;
  readonly title: string;
}

/** A map with no group goes by its name; one of a sweep over maps, by the generator that begins its name. */
function nameOf(row: Row): string {
  const generator = groundOf(row) === row.map ? undefined : /^[a-z]+(?=-\d)/.exec(row.map)?.[0];
  return row.group ?? generator ?? row.map;
}

/** A chart for each group among these rows, or one for all where there are too many. */
export function chartGroups(rows: readonly Row[]): ChartGroup[] {
  const groups = [...groupBy(rows, nameOf)];
  if (groups.length > MOST_GROUPS) return [{ rows, slug: '', title: ', all maps' }];
  const slugs = groups.map(([name]) => slug(name));
  return groups.map(([name, own], index) => {
    const isRepeat = slugs.indexOf(slugs[index]) < index;
    return {
      rows: own,
      slug: groups.length > 1 ? `-${slugs[index]}${isRepeat ? `_${index + 1}` : ''}` : '',
      title: `, ${label(groups.length === 1 && own.every(({ map }) => map === own[0].map) ? own[0].map : name, 30)}`,
    };
  });
}
