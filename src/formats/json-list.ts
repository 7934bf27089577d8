import { FewDoubts } from './few-doubts.js';
import { checkSyntax, JsonDocument, JsonError } from './json.js';
import { type Batch, type CutRules, JsonCutter, readBatches } from './json-cutter.js';
import type { Source } from './source.js';
import { isAfter } from './text.js';

/** Short enough that what a batch is parsed into dies young. */
const BATCH_LENGTH = 1 << 16;

/**
 * A JSON object whose lists may be too long to hold. The file is only cut apart, and `JSON.parse` reads the batches:
 * a streaming parser written in JavaScript takes several times as long, and knows no comments.
 */
export class JsonWithLists {
  private constructor(
    private readonly source: Source,
    private readonly doubts: FewDoubts,
    private readonly batchesByKey: ReadonlyMap<string, readonly Batch[]>,
    /** The file, with only the first items of each long list or object. */
    readonly rest: JsonDocument,
  ) {}

  static async read(source: Source, rules: Partial<CutRules> = {}): Promise<JsonWithLists> {
    const { rest, batches, batchesByKey } = await JsonCutter.read(source, {
      batchLength: BATCH_LENGTH,
      ...rules,
    });
    const doubts = new FewDoubts(source);
    try {
      return new JsonWithLists(source, doubts, batchesByKey, new JsonDocument(source, rest, doubts));
    } catch (error) {
      if (!(error instanceof JsonError)) throw error;
      // A missing bracket or quote spoils all that follows it, so only the first fault is a true one.
      const earlier = batches.filter(({ position }) => !isAfter(position, error.position));
      for await (const batch of readBatches(source, earlier)) checkSyntax(source, batch);
      throw error;
    }
  }

  /** The items of a member that follow those in `rest`, as lists or objects of their own. */
  async *batches(key: string): AsyncGenerator<JsonDocument> {
    let firstIndex = itemCount((this.rest.value as Record<string, unknown>)[key]);
    for await (const batch of readBatches(this.source, this.batchesByKey.get(key) ?? [])) {
      const document = new JsonDocument(this.source, batch, this.doubts, { key, firstIndex });
      firstIndex += itemCount(document.value);
      yield document;
    }
  }

  /** For a file that turns out to be of a kind that is held whole. */
  async whole(): Promise<JsonDocument> {
    return this.rest.isWhole ? this.rest : JsonDocument.read(this.source, this.doubts);
  }
}

function itemCount(value: unknown): number {
  return Array.isArray(value) ? value.length : 0;
}
