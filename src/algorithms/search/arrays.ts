// These helpers grow and index the typed arrays that searches keep.

/** Returns a copy twice as long. Queues keep their storage between queries, so growth soon stops. */
export function doubled<Items extends Uint8Array | Int32Array | Float64Array>(items: Items): Items {
  const larger = new (items.constructor as new (length: number) => Items)(items.length * 2);
  larger.set(items);
  return larger;
}

/**
 * Few queries outgrow this capacity. The first growth of an array makes V8 deoptimise the code that uses it.
 */
export const INITIAL_CAPACITY = 2048;

export type IndexedCells = {
  /** The nodes are in ascending order. */
  readonly nodes: Int32Array;
  /** Maps a node to its index in `nodes`, or to -1. */
  readonly indexOfNode: Int32Array;
};

/** Gives consecutive indices to the cells whose mark is not 0. */
export function indexCells(marks: Uint8Array): IndexedCells {
  const nodes: number[] = [];
  const indexOfNode = new Int32Array(marks.length).fill(-1);
  for (let node = 0; node < marks.length; node++)
    if (marks[node] !== 0) indexOfNode[node] = nodes.push(node) - 1;
  return { nodes: Int32Array.from(nodes), indexOfNode };
}
