import type { DataError, Warn } from '../model/errors.js';
import type { JsonDocument } from './json.js';
import type { Level } from './level.js';
import type { MapOptions } from './map-definition.js';
import type { Source } from './source.js';

export interface ReadOptions extends MapOptions {
  /** Under `--lenient`: see `Source.open`. */
  readonly assume?: Warn;
}

export interface Reader<Content> {
  readonly name: string;
  /** Lower case, with the dot. They decide only when no reader recognises the content. */
  readonly extensions: readonly string[];
  recognises(head: string): boolean;
  read(source: Source, options: ReadOptions): Promise<Content>;
}

/** A value from a JSON file or a module. `interpret` gives a fault in it its place. */
export type JsonContent = Pick<JsonDocument, 'value' | 'interpret'>;

/** A map format that is JSON. */
export interface JsonMapFormat extends Pick<Reader<Level>, 'name' | 'extensions'> {
  recognises(value: unknown): boolean;
  read(content: JsonContent, source: Source, options: ReadOptions): Promise<Level>;
}

export type MapReader = Reader<Level>;
export type RouteReader = Reader<RouteFile>;

/** A route as its file gives it, not yet checked against a map. */
export interface RouteEntry {
  /** As a JSON file would hold it. The kinds of problem make sense of it. */
  readonly definition: unknown;
  /** The map that it names. */
  readonly map?: string;
  /** The width and height of the map that it was made for. */
  readonly mapSize?: readonly [number, number];
  /** A scenario's first column. */
  readonly bucket?: number;
}

export interface RouteFile {
  readonly entries: readonly RouteEntry[];
  /** The flags for their map under which the routes were made, in camelCase and not yet checked. */
  readonly rules?: unknown;
  /** Published scenario files hold routes with a blocked end: those are skipped, not refused. */
  readonly skipsBadEnds: boolean;
  /** Gives a fault in the entry at `index`, whose path starts at the route, its place in the file. */
  locate(index: number, fault: DataError): Error;
  /** The files to try, in order, for a map that an entry names. */
  mapCandidates(reference: string): string[];
}
