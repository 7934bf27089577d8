import type { Graph } from '../maps/graph.js';
import { looksLikeJson } from '../util/json.js';
import { BatchedJson } from '../util/json-batches.js';
import type { Source } from '../util/source.js';
import { isRecord } from '../util/values.js';
import { beginGraph, graphFromDefinition } from './json-graph.js';
import { levelFromDefinition } from './json-map.js';
import { ldtkJson } from './ldtk/json.js';
import type { Level } from './level.js';
import { jsonMatrix } from './matrix/read.js';
import type { JsonContent, JsonMapFormat, MapReader, ReadOptions } from './reader.js';
import { describeUnsupportedJson } from './signatures.js';
import { tiledJson } from './tiled/json.js';

/** Only the parsed value tells these JSON formats apart. A value that none of them recognises is in our own format. */
const FORMATS: readonly JsonMapFormat[] = [jsonMatrix, tiledJson, ldtkJson];

const UNPLACED = 'it is a node of its own, and no coordinates are used';

export const jsonMapReader: MapReader = {
  name: ['JSON grid, graph or mesh', ...FORMATS.map(({ name }) => name)].join('; '),
  extensions: ['.json', ...FORMATS.flatMap(({ extensions }) => extensions)],
  recognises: looksLikeJson,
  async read(source: Source, options: ReadOptions): Promise<Level> {
    source.checkLength();
    const file = await BatchedJson.read(source);
    if (isGraph(file.rest.value)) return { map: await readGraph(file, source.stem), rules: [] };
    return levelFromJson(await file.whole(), source, options);
  },
};

function isGraph(value: unknown): boolean {
  return isRecord(value) && value.type === 'graph';
}

export async function levelFromJson(
  content: JsonContent,
  source: Source,
  options: ReadOptions,
): Promise<Level> {
  if (isGraph(content.value)) {
    const read = (value: unknown): Graph =>
      graphFromDefinition(value, source.stem, (cause, remedy) =>
        source.doubt({ cause, remedy, assumed: UNPLACED }),
      );
    return { map: content.interpret(read), rules: [] };
  }
  const unsupported = describeUnsupportedJson(content.value);
  if (unsupported !== undefined) throw source.fault(`this looks like ${unsupported}`);
  const format = FORMATS.find(({ recognises }) => recognises(content.value));
  return (
    format?.read(content, source, options) ??
    content.interpret((definition) => levelFromDefinition(definition, source.stem))
  );
}

/** Reads a graph in batches, because millions of edges, each parsed into a list of its own, would take gigabytes. */
export async function readGraph(file: BatchedJson, defaultName: string): Promise<Graph> {
  const { builder, nodes } = file.rest.interpret((value) => beginGraph(value, defaultName));
  for await (const batch of file.batches('edges'))
    batch.interpret((edges) => builder.addEdges(edges as unknown[], []));
  file.rest.interpret(() => builder.placeNodes(nodes, ['nodes']));
  for await (const batch of file.batches('nodes')) {
    const repeated = batch.interpret((points) => builder.placeNodes(points as Record<string, unknown>, []));
    for (const node of repeated) batch.doubtRepeat(node);
  }
  return file.rest.interpret(() =>
    builder.build((cause, remedy) => file.rest.doubt({ cause, remedy, assumed: UNPLACED }, ['nodes'])),
  );
}
