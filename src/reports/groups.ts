import { groupBy } from '../model/collections.js';
import { DRAWINGS } from '../problems/kinds.js';
import type { Section, Summary } from '../results/summary.js';

/** Sections that a table takes together. */
export interface Group {
  readonly title: string;
  readonly sections: readonly Section[];
}

/** The parts of a sweep that are a problem's size, and the others. */
function partsOf(sweep: string | null | undefined): { sizes: string; others: string } {
  const isSize = (part: string): boolean => DRAWINGS.some(({ name }) => part.startsWith(`${name}=`));
  const parts = sweep?.split(':') ?? [];
  return { sizes: parts.filter(isSize).join(':'), others: parts.filter((part) => !isSize(part)).join(':') };
}

const qualified = (name: string, sweep: string | null): string => (sweep ? `${name} (${sweep})` : name);

/** Where a route was run. Its size is in its own name. */
export function groundOf({ map, sweep }: Pick<Section, 'map'> & Partial<Pick<Section, 'sweep'>>): string {
  return qualified(map, partsOf(sweep).others);
}

/** Whether a route's name alone would not say which it is. */
export function hasSeveralGrounds({ sections }: Summary): boolean {
  const keys = sections.map((section) => JSON.stringify([section.group, section.mapHash, groundOf(section)]));
  return new Set(keys).size > 1;
}

/** Each section by itself. */
export function bySection({ sections }: Summary): Group[] {
  const hasGroups = sections.some(({ group }) => group !== sections[0].group);
  return sections.map((section) => ({
    title: `${hasGroups && section.group !== null ? `${section.group}: ` : ''}${qualified(section.map, section.sweep)}`,
    sections: [section],
  }));
}

/**
 * A section that has no group stands alone, and each size of problem in a group does, since a mean over sizes says nothing.
 * A last group holds them all.
 */
export function byGroup(summary: Summary): Group[] {
  const { sections } = summary;
  if (sections.length <= 1) return bySection(summary);
  const titleOf = ({ group, map, sweep }: Section): string =>
    group === null ? qualified(map, sweep) : qualified(group, partsOf(sweep).sizes);
  const keyOf = (section: Section): unknown => (section.group === null ? section : titleOf(section));
  const groups = [...groupBy(sections, keyOf).values()].map((own) => ({
    title: titleOf(own[0]),
    sections: own,
  }));
  return groups.length > 1
    ? [...groups, { title: groups.some(({ title }) => title === 'all') ? 'all groups' : 'all', sections }]
    : [{ title: `all (${groups[0].title})`, sections }];
}
