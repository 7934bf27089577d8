import { groupBy } from '../model/collections.js';
import type { Section, Summary } from '../results/summary.js';

/** Sections that a table takes together. */
export interface Group {
  readonly title: string;
  readonly sections: readonly Section[];
}

/** Where a route was run. */
export function groundOf({ map, sweep }: Pick<Section, 'map'> & Partial<Pick<Section, 'sweep'>>): string {
  return sweep ? `${map} (${sweep})` : map;
}

/** Each section by itself. */
export function bySection({ sections }: Summary): Group[] {
  const hasGroups = sections.some(({ group }) => group !== sections[0].group);
  return sections.map((section) => ({
    title: `${hasGroups && section.group !== null ? `${section.group}: ` : ''}${groundOf(section)}`,
    sections: [section],
  }));
}

/** A section that has no group stands alone. Where there are several, a last group holds them all. */
export function byGroup(summary: Summary): Group[] {
  const { sections } = summary;
  if (sections.length <= 1) return bySection(summary);
  const groups = [...groupBy(sections, (section) => section.group ?? section).values()].map((own) => ({
    title: own[0].group ?? groundOf(own[0]),
    sections: own,
  }));
  return groups.length > 1
    ? [...groups, { title: 'all', sections }]
    : [{ title: `all (${groups[0].title})`, sections }];
}
