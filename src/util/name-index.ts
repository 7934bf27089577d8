/**
 * Finds a name's index in a list. A `Map` takes several times the memory, and holds fewer names than a graph
 * may have.
 */
export class NameIndex {
  /**
   * The slots form a hash table that is at most half full. A slot holds an index plus 1, or 0 if it is empty.
   */
  private slots = new Int32Array(16);
  private count = 0;

  constructor(private readonly names: readonly string[]) {
    this.update();
  }

  /** Returns the name's index, or -1. */
  find(name: string): number {
    return this.slots[this.slotOf(name)] - 1;
  }

  /** Adds the names that have been appended to the list. */
  update(): void {
    const { names } = this;
    if (2 * names.length > this.slots.length) {
      this.slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * names.length)));
      this.count = 0;
    }
    for (; this.count < names.length; this.count++)
      this.slots[this.slotOf(names[this.count])] = this.count + 1;
  }

  /** Returns the slot that holds the name, or the empty slot where the name belongs. */
  private slotOf(name: string): number {
    const { names, slots } = this;
    const mask = slots.length - 1;
    let slot = fnv1a(name) & mask;
    while (slots[slot] !== 0 && names[slots[slot] - 1] !== name) slot = (slot + 1) & mask;
    return slot;
  }
}

function fnv1a(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  // The low bits, which pick the slot, would otherwise ignore each character's high bits.
  return hash ^ (hash >>> 16);
}
