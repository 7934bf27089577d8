import { expect, test } from 'vitest';
import { BinaryHeap } from '../src/algorithms/search/binary-heap.js';
import { BucketQueue, UnsortedBuckets } from '../src/algorithms/search/bucket-queue.js';
import { FifoQueues } from '../src/algorithms/search/fifo-queues.js';
import { Random } from '../src/util/random.js';

/** Drives a queue as a search would, far past its first capacity, and returns the keys as they came out. */
function drive(push, pop, increments, total = 30_000) {
  const random = new Random(7);
  const keys = [0];
  const order = [];
  for (let node = 0; node >= 0; node = order.length < keys.length ? pop() : -1) {
    order.push(node);
    for (let child = 0; child < 3 && keys.length < total; child++) {
      const fifo = random.below(increments.length);
      keys.push(keys[node] + increments[fifo]);
      push(keys.length - 1, keys.at(-1), fifo);
    }
  }
  expect(new Set(order).size).toBe(total);
  return order.map((node) => keys[node]);
}

const expectSorted = (keys) => expect(keys).toEqual(keys.toSorted((a, b) => a - b));
const INCREMENTS = [0, 0.5859375, 0.828125, 1.4140625, 2, 2.828125];

test('the heap sorts by key, then by node', () => {
  const random = new Random(1);
  const heap = new BinaryHeap();
  const held = [];
  for (let step = 0; step < 12_000; step++) {
    if (held.length === 0 || random.next() < (step < 6000 ? 0.7 : 0.3)) {
      held.push([random.below(50) / 4, random.below(1000)]);
      heap.push(held.at(-1)[1], held.at(-1)[0]);
    } else {
      expect(heap.pop()).toBe(held.sort((a, b) => b[0] - a[0] || b[1] - a[1]).pop()[1]);
    }
  }
});

test('FIFO queues give keys in order while they wrap and grow', () => {
  const queue = new FifoQueues(Float64Array.from(INCREMENTS));
  queue.clear();
  expectSorted(
    drive(
      (node, _, fifo) => queue.push(node, fifo),
      () => queue.pop(),
      INCREMENTS,
    ),
  );
  expect(queue.pop()).toBe(-1);
});

test.each([
  [{ width: 1, maxIncrement: 9, sorted: false }, [0, 1, 4, 9]],
  [{ width: 0.3, maxIncrement: 3, sorted: true }, INCREMENTS],
])('buckets %j give keys in order, again after clearing', (config, increments) => {
  const queue = new BucketQueue(config);
  for (let round = 0; round < 2; round++) {
    queue.push(0, 2);
    queue.clear();
    expectSorted(
      drive(
        (node, key) => queue.push(node, key),
        () => queue.pop(),
        increments,
      ),
    );
  }
});

test('unsorted buckets keep their entries apart as they grow', () => {
  const buckets = new UnsortedBuckets(3);
  for (let entry = 0; entry < 9000; entry++) buckets.push(5 + (entry % 3), entry);
  const popped = Array.from({ length: 3001 }, () => buckets.pop(6));
  expect(popped.toSorted((a, b) => a - b)).toEqual([
    -1,
    ...Array.from({ length: 3000 }, (_, index) => 3 * index + 1),
  ]);
  expect(buckets.isEmpty()).toBe(false);
});
