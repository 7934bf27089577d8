/** A binary heap, least priority first. */
export class Heap<Item> {
  private readonly entries: { item: Item; priority: number }[] = [];

  push(item: Item, priority: number): void {
    const { entries } = this;
    let slot = entries.length;
    while (slot > 0 && entries[(slot - 1) >> 1].priority > priority) {
      entries[slot] = entries[(slot - 1) >> 1];
      slot = (slot - 1) >> 1;
    }
    entries[slot] = { item, priority };
  }

  pop(): Item | undefined {
    const { entries } = this;
    const top = entries[0];
    const last = entries.pop();
    if (last === undefined || last === top) return top?.item;
    let slot = 0;
    for (let child = 1; child < entries.length; child = 2 * slot + 1) {
      if (child + 1 < entries.length && entries[child + 1].priority < entries[child].priority) child++;
      if (entries[child].priority >= last.priority) break;
      entries[slot] = entries[child];
      slot = child;
    }
    entries[slot] = last;
    return top.item;
  }
}
