import type { Drawing, Route } from '../problems/kind.js';
import { DRAWINGS } from '../problems/kinds.js';
import type { SIZE_OPTIONS, SuiteSettings } from './options.js';

/** The kind of problem that a suite asks for, with the sizes. */
export interface Sizing {
  readonly drawing: Drawing;
  readonly sizes: readonly number[];
}

export function sizingOf(settings: SuiteSettings): Sizing | undefined {
  const sizesOf = ({ name }: Drawing): number[] | undefined => settings[name as keyof typeof SIZE_OPTIONS];
  const drawing = DRAWINGS.find(sizesOf);
  return drawing && { drawing, sizes: sizesOf(drawing) as number[] };
}

/** The routes of every size, each with its size in its name. */
export function ofEachSize({ drawing, sizes }: Sizing, routesOf: (size: number) => Route[]): Route[] {
  return sizes.flatMap((size) =>
    routesOf(size).map((route) => {
      const name = [route.name, `${size} ${size === 1 ? drawing.name.slice(0, -1) : drawing.name}`]
        .filter(Boolean)
        .join(', ');
      return { ...route, name, sweep: sizes.length > 1 ? `${drawing.name}=${size}` : undefined };
    }),
  );
}
