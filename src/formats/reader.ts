import type { MapOptions } from '../maps/definition.js';
import type { Update } from '../maps/types.js';
import type { DataError, Warn } from '../util/errors.js';
import type { JsonDocument } from '../util/json.js';
import type { Source } from '../util/source.js';
import type { Level } from './level.js';

export interface ReadOptions extends MapOptions {
  /** This is given under `--lenient`, and is called with each doubt. */
  readonly assume?: Warn;
}

export interface Reader<Content> {
  readonly name: string;
  /** Extensions are in lower case, with the dot. They decide only when no reader recognises the content. */
  readonly extensions: readonly string[];
  recognises(head: string): boolean;
  read(source: Source, options: ReadOptions): Promise<Content>;
}

/** The value comes from a JSON file or a module. `interpret` adds the place in the file to any error in it. */
export type JsonContent = Pick<JsonDocument, 'value' | 'interpret'>;

/** A map format that is JSON is recognised by its parsed value. */
export interface JsonMapFormat extends Pick<Reader<Level>, 'name' | 'extensions'> {
  recognises(value: unknown): boolean;
  read(content: JsonContent, source: Source, options: ReadOptions): Promise<Level>;
}

export type MapReader = Reader<Level>;
export type RouteReader = Reader<RouteFile>;

/** An entry is a route as its file gives it, not yet checked against a map. */
export interface RouteEntry {
  /** The definition has the form of a JSON route, whatever the file's format. Its kind of problem parses it. */
  readonly definition: unknown;
  readonly map?: string;
  /** The route was made for a map of this width and height. */
  readonly mapSize?: readonly [number, number];
  /** A scenario's cost is written with so few digits that it may be this far from the truth. */
  readonly costRounding?: number;
  /** The bucket is the first column of a Moving AI scenario. */
  readonly bucket?: number;
  /** The competition's scenario makes this update before the route. A JSON route has its own in its definition. */
  readonly update?: Update;
  /** The file says that the route, which is a plain trip, has no path. */
  readonly hasNoPath?: boolean;
}

export interface RouteFile {
  readonly entries: readonly RouteEntry[];
  /** The routes were made under these map flags. Their keys are in camelCase, and they are not yet checked. */
  readonly rules?: unknown;
  /** The file holds its own map, and its updates fit no other. */
  readonly holdsMap?: boolean;
  /** The file has the form of Moving AI's scenarios. Published ones hold routes with a blocked end, which are skipped. */
  readonly isScenario: boolean;
  /** Adds the place in the file to an error in the entry at `index`. The error's path starts at the route. */
  locate(index: number, fault: DataError): Error;
  /** Lists the files to try, in order, for a map that an entry names. */
  mapCandidates(reference: string): string[];
}
