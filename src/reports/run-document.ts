// This file lays out a run for people: the heading, the tables and the verdict.

import { describeMap } from '../maps/traits/lookup.js';
import { PLAIN_KIND } from '../problems/kinds.js';
import { totalsOf } from '../results/analysis.js';
import type { Run } from '../results/run.js';
import { type Machine, machinesOf, type StoredMap } from '../results/schema.js';
import { MAX_ROUTES_IN_FULL, type NoteGroup, type Summary, summaryOf } from '../results/summary.js';
import { groupBy } from '../util/collections.js';
import { formatList, inProse } from '../util/messages.js';
import { clockNotes } from './attributions.js';
import { type Document, type DocumentBlock, heading, type Paragraph, text } from './document.js';
import { markdownLine, renderMarkdown } from './markdown.js';
import { hasSeveralMaps, kindTables, mainTable, type RouteTable, TIE_LEGEND } from './route-tables.js';
import { frameBlocks, reachedBlocks, scenarioBlocks, summaryBlocks } from './summary-tables.js';
import { plural, whole } from './units.js';
import { verdictBlocks } from './verdict.js';

const MAX_MAPS_DESCRIBED = 4;

/** Few routes are shown row by row, and many are summarised. Several maps always get a summary. */
export function runDocument(summary: Summary): Document {
  return outline(summary, summary.table.routeCount <= MAX_ROUTES_IN_FULL).map((block) =>
    block.kind === 'routes'
      ? { ...block, kind: 'table', rows: summary.firstRoutes.flatMap(block.linesOf) }
      : block,
  );
}

/** Markdown has every row, however many. A family's rows are folded away at the end, so that the rest reads as on the terminal. */
export async function* runMarkdown(run: Run): AsyncGenerator<string> {
  const summary = await summaryOf(run);
  const isFolded = summary.table.sections.length > 1 && summary.table.routeCount > MAX_ROUTES_IN_FULL;
  yield* inMarkdown(outline(summary, !isFolded), run);
  if (!isFolded) return;
  yield '\n<details><summary>Every row</summary>\n\n';
  yield* inMarkdown(rowBlocks(summary), run);
  yield '\n</details>\n';
}

async function* inMarkdown(
  blocks: readonly (DocumentBlock | RouteTable)[],
  run: Run,
): AsyncGenerator<string> {
  for (const [index, block] of blocks.entries()) {
    yield (index > 0 ? '\n' : '') +
      renderMarkdown([block.kind === 'routes' ? { ...block, kind: 'table', rows: [] } : block]);
    if (block.kind !== 'routes') continue;
    let route = 0;
    for await (const rows of run.routes())
      for (const { cells } of block.linesOf(rows, route++))
        yield `${markdownLine(cells, block.head.length)}\n`;
  }
}

function outline(summary: Summary, everyRow: boolean): (DocumentBlock | RouteTable)[] {
  const { routeCount } = summary.table;
  const isSummarised = routeCount > MAX_ROUTES_IN_FULL || hasSeveralMaps(summary);
  // A summary gives the reason only for an algorithm that has no figures.
  const isInTable = ({ first, count, areAlike }: NoteGroup): boolean =>
    (first.status === 'unsupported' || first.status === 'gave-up') &&
    (routeCount <= MAX_ROUTES_IN_FULL ||
      (areAlike &&
        count === routeCount &&
        !totalsOf(summary, summary.table.routes).find(({ algorithm }) => algorithm === first.algorithm)
          ?.reached));
  return [
    ...runHeading(summary),
    ...(isSummarised ? summaryBlocks(summary) : []),
    ...(routeCount > 0 && everyRow ? rowBlocks(summary) : []),
    ...(isSummarised ? [] : reachedBlocks(summary)),
    ...scenarioBlocks(summary),
    ...frameBlocks(summary),
    ...verdictBlocks(summary, isInTable),
  ];
}

function rowBlocks(summary: Summary): (DocumentBlock | RouteTable)[] {
  const legends = [
    "Each route's speed-up is of means, as in the study.",
    ...(summary.hasOutliers
      ? ['* A slow call moved this mean, or one that this speed-up is made from, but not the ranking.']
      : []),
  ];
  const shown = summary.header.protocol.name === 'paper' ? legends : [TIE_LEGEND];
  return [mainTable(summary), ...shown.map((legend) => text(legend, 'quiet')), ...kindTables(summary)];
}

/** The heading is followed by what was run, where and how. */
export function runHeading(summary: Summary): Paragraph[] {
  const { header } = summary;
  const { routeCount, selfTimed } = summary.table;
  const { label, maps, partial, plan, shard, measuredBy, credit } = header;
  const subject = maps.length === 1 ? describeMap(maps[0]) : plural(maps.length, 'map');
  const blocks = [
    heading(
      `${subject}, ${plural(routeCount, 'route')}${shard ? `, shard ${shard.index}/${shard.count}` : ''}`,
    ),
    ...(maps.length > MAX_MAPS_DESCRIBED ? [] : maps.flatMap((map) => describeLoading(map, maps.length > 1))),
    ...[...new Map(machinesOf(header).map((machine) => [machine.id, machine])).values()].map((machine) =>
      text(`Machine ${label}: ${machineInBrief(machine)}`),
    ),
    text(`Protocol ${describeProtocol(summary)}; speed-ups ${describeBaselines(summary)}`),
  ];
  for (const id of plan?.leftOut ?? [])
    blocks.push(
      text(`${id} is left out, since it would take minutes on a map this large; --algorithms can name it.`),
    );
  const { skipped = [], assumed = [], paintedOnly = [] } = plan ?? {};
  if (paintedOnly.length > 0)
    blocks.push(
      text(
        `Random routes keep to the painted part of ${formatList(paintedOnly, 3)}; --empty floor takes the whole map.`,
      ),
    );
  if (skipped.length > 0) {
    const total = plural(
      skipped.reduce((sum, { lines }) => sum + lines, 0),
      'scenario line',
    );
    blocks.push(
      text(
        `Skipped ${total} with a blocked or off-map end, in ${formatList(
          skipped.map(({ file }) => file),
          3,
        )}.`,
      ),
    );
  }
  if (assumed.length > 0)
    blocks.push(text(`Assumed, under --lenient: ${formatList(assumed, MAX_MAPS_DESCRIBED)}.`, 'bad'));
  if (measuredBy !== null) blocks.push(text(`Measured by ${measuredBy}.`));
  for (const fact of clockNotes({ measuredBy: null, selfTimed }))
    blocks.push(text(`${fact}: those times are as reported, and checked only against the wall time.`));
  if (credit !== null) blocks.push(text(credit, 'quiet'));
  const planned = plan === null ? '' : ` It is to have ${plural(plan.routeCount, 'route')}.`;
  if (partial)
    blocks.push(
      text(`Partial: the run was interrupted, and these are the rows that had finished.${planned}`, 'bad'),
    );
  return blocks;
}

/** This line is a short form of what `inspect` says. */
function describeLoading({ name, width, height, nodes, loaded }: StoredMap, isNamed: boolean): Paragraph[] {
  if (loaded === undefined) return [];
  const { rules, ignored, regions, largestRegion } = loaded;
  const blocked = width === null || height === null ? undefined : `${whole(width * height - nodes)} blocked`;
  const facts = [
    [blocked, rules.join(', ')].filter(Boolean).join(' by '),
    `${plural(regions, 'region')}${regions > 1 ? ` (largest ${whole(largestRegion)})` : ''}`,
    ignored.length > 0 && `ignored ${formatList(ignored, 3)}`,
  ];
  return [text(`Map${isNamed ? ` ${name}` : ''}: ${facts.filter(Boolean).join('; ')}`)];
}

function machineInBrief({ cpuModel, cores, runtime, nodeVersion }: Machine): string {
  const facts = [
    cpuModel,
    cores && plural(cores, 'core'),
    nodeVersion ? `${runtime} ${nodeVersion}` : runtime,
  ];
  return facts.filter(Boolean).join(', ');
}

function describeProtocol({ header: { protocol }, samplesEach }: Summary): string {
  const { name, primed, warmup, inTurns } = protocol;
  const runs = samplesEach ?? protocol.runs;
  const calls = runs === null ? 'an unstated number of timed calls' : plural(runs, 'timed call');
  const processes = plural(runs ?? 0, 'fresh process', 'es');
  const samples = {
    paper: `${whole(warmup)} warm-up and ${calls}, ${inTurns ? 'in turns' : 'back to back'}`,
    steady: `interleaved batches in ${processes}`,
    once: `each route once in each of ${processes}`,
  }[name];
  return `${name}: ${primed ? 'primed' : 'not primed'}, ${samples}`;
}

/** A file of mixed routes has a baseline for each kind. Pathfinders come first, and no baseline is named twice. */
function describeBaselines({ header, baselines }: Summary): string {
  const ordered = [...baselines].sort(([a], [b]) => Number(a !== PLAIN_KIND) - Number(b !== PLAIN_KIND));
  const groups = [...groupBy(ordered, ([, ids]) => [...ids].join(' or '))];
  if (groups.length <= 1) return `over ${groups[0]?.[0] ?? header.protocol.baseline}`;
  return groups
    .map(([ids, own]) => {
      const topics = inProse(own.map(([{ terms }]) => terms.topic ?? terms.parts));
      return own[0][0] === PLAIN_KIND ? `over ${ids}` : `for ${topics} over ${ids}`;
    })
    .join(', and ');
}
