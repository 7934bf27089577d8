// A room from [-5,-3] to [5,3], in which a wall without thickness hangs from [0,-3] to [0,1], and an island beside it.

export const WALLED_ROOM = {
  type: 'mesh',
  name: 'room',
  vertices: [
    [-5, -3],
    [0, -3],
    [5, -3],
    [-5, 1],
    [0, 1],
    [5, 1],
    [-5, 3],
    [5, 3],
    [7, -3],
    [10, -3],
    [10, 3],
  ],
  polygons: [
    [0, 1, 4, 3],
    [1, 2, 5, 4],
    [3, 4, 5, 7, 6],
    [8, 9, 10],
  ],
  adjacent: [
    [-1, -1, 2, -1],
    [-1, -1, 2, -1],
    [0, 1, -1, -1, -1],
    [-1, -1, -1],
  ],
};

/** This path goes round the wall's end, and is 10 long. */
export const ROUND_THE_WALL = [
  [-4, -2],
  [0, 1],
  [4, -2],
];
