import type { Doubt, Source } from './source.js';

const MOST = 5;

/** Doubts of one kind about one file. Under `--lenient`, each is recorded once, and only the first few are. */
export class FewDoubts {
  private readonly places = new Set<string>();

  constructor(private readonly source: Source) {}

  /** Then there is no need to look for more. */
  get isFull(): boolean {
    return this.places.size >= MOST;
  }

  doubt(doubt: Doubt, line: number, column?: number): void {
    const place = `${line}:${column}`;
    if (this.isFull || this.places.has(place)) return;
    this.places.add(place);
    const assumed = this.isFull ? `${doubt.assumed}; any more like it are not listed` : doubt.assumed;
    this.source.doubt({ ...doubt, assumed }, line, column);
  }
}
