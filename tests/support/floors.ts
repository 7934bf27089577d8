/** Two floors stand side by side, with stairs and a one-way chute between them. Cell [8,0] is shut in. */
export const FLOORS = {
  type: 'grid',
  rows: ['...#...#.', '...#...##', '...#.....'],
  movement: { diagonal: null },
  portals: [
    { from: [2, 0], to: [4, 0], cost: 2, twoWay: true },
    { from: [8, 2], to: [0, 2] },
  ],
};

export const FLOOR_ROUTES = {
  routes: [
    { name: 'stairs', start: [0, 0], goal: [5, 0] },
    {
      name: 'query',
      start: [0, 0],
      goals: [
        [6, 2],
        [8, 2],
      ],
      range: 1,
      avoid: [[1, 0]],
    },
    { name: 'closest', start: [6, 2], goal: [8, 0], closest: true, distance: 'euclidean', avoid: [[6, 1]] },
    { name: 'reach', start: [2, 0], reach: 2 },
    {
      name: 'field',
      starts: [
        [0, 0],
        [8, 0],
        [7, 2],
      ],
      goal: [0, 2],
    },
  ],
};
