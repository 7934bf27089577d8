import { expect, test } from 'vitest';
import { Playback, Trace } from '../src/algorithms/trace.js';
import { mapFromDefinition } from '../src/formats/json-map.js';
import { plainProblem } from '../src/problems/kinds.js';
import { sceneOf } from '../src/reports/scenes/lookup.js';
import { MeshRaster } from '../src/reports/scenes/mesh-raster.js';
import { drawMesh } from '../src/reports/text-mesh.js';
import { SearchFrames } from '../src/reports/trace/frame.js';
import { Painter } from '../src/reports/trace/painter.js';
import { ROUND_THE_WALL, WALLED_ROOM } from './support/walled-room.js';

const ROOM = mapFromDefinition(WALLED_ROOM);
const [START, , GOAL] = ROUND_THE_WALL;
const textOf = (mesh, places) =>
  drawMesh(mesh, { starts: [places[0]], goals: [places.at(-1)] }, [{ title: 'its path', places }]);
const pictureIn = (lines) => lines.slice(1, lines.indexOf(''));
const shapeOf = (svg, mark) => new RegExp(`data-mark="${mark}"><path [^>]* d="([^"]*)"`).exec(svg)[1];

test('in characters, a wall without thickness differs from an edge between polygons', () => {
  expect(pictureIn(textOf(ROOM, ROUND_THE_WALL))).toMatchInlineSnapshot(`
    [
      "################################################",
      "#               #               ######         #",
      "#   S           #          *G   #######        #",
      "#    ***        #        **     ########       #",
      "#       ***     #     ***       #########      #",
      "#          ***  #  ***          ##########     #",
      "#.............**o**.............###########    #",
      "#                               ############   #",
      "#                               #############  #",
      "#                               ############## #",
      "################################################",
    ]
  `);
});

test('in SVG, the walls are one shape, and a path keeps its exact points', () => {
  const scene = sceneOf(ROOM);
  // The wall hangs from 31.5,1.5 to 31.5,25.5.
  expect(shapeOf(scene.terrain(), 'meshWall')).toContain('M31.5,25.5 31.5,1.5z');
  expect(shapeOf(scene.terrain(), 'polygonEdge')).toBe('M31.5,25.5 1.5,25.5M61.5,25.5 31.5,25.5');
  const path = scene.path(ROUND_THE_WALL, true);
  expect(path).toContain('points="7.5,7.5 31.5,25.5 55.5,7.5"');
  expect(shapeOf(path, 'turningPoint')).toBe('M31.5,25.5h0');
});

test.each([
  ['tiny', (value) => value * 2 ** -20],
  ['huge', (value) => value * 2 ** 25],
  ['distant', (value) => value - 1e6],
])('a %s mesh has the same pictures', (_, moved) => {
  const move = (points) => points.map((point) => point.map(moved));
  const mesh = mapFromDefinition({ ...WALLED_ROOM, vertices: move(WALLED_ROOM.vertices) });
  expect(sceneOf(mesh).terrain()).toBe(sceneOf(ROOM).terrain());
  expect(pictureIn(textOf(mesh, move(ROUND_THE_WALL)))).toEqual(pictureIn(textOf(ROOM, ROUND_THE_WALL)));
});

test('a wrong path is drawn as far as it is in the picture', () => {
  const places = [START, 'nowhere', [Number.NaN, 0], [-4, 1e300], GOAL];
  const column = pictureIn(textOf(ROOM, places)).map((line) => line[4]);
  expect(column.join('')).toMatch(/^# S\*+$/);
  const svg = sceneOf(ROOM).path(places);
  expect(svg).toContain('<g clip-path=');
  expect(svg).not.toContain('NaN');
});

test('obstacles that are far smaller than a character do not fill the picture', () => {
  // Of 40×40 squares, one in 16 is missing.
  const corner = (x, y) => 41 * y + x;
  const all = (side) => Array.from({ length: side * side }, (_, at) => [at % side, Math.floor(at / side)]);
  const polygons = all(40)
    .filter(([x, y]) => x % 4 !== 2 || y % 4 !== 2)
    .map(([x, y]) => [corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)]);
  const raster = new MeshRaster(mapFromDefinition({ type: 'mesh', vertices: all(41), polygons }), 15, 15);
  expect(raster.polygons.filter((polygon) => polygon >= 0).length).toBeGreaterThan(0.9 * 13 * 13);
});

test('a frame of polyanya outlines the cone of its step, and the last frame has none', () => {
  const trace = new Trace(ROOM, 'polyanya', plainProblem({ start: START, goal: GOAL }));
  // The first two steps are the polygons of the two ends.
  const playback = new Playback(trace).advance(3);
  expect(playback.cone).toEqual([START, [0, 1], [-5, 1]]);
  const currentSpots = () => {
    const frame = new SearchFrames(trace, []).at(playback);
    const lines = new Painter(trace.map).paint([frame], { columns: 80, rows: 24, colour: false });
    return lines.join('').split('@').length - 1;
  };
  expect(currentSpots()).toBeGreaterThan(20);
  playback.advance(Infinity);
  expect(currentSpots()).toBe(0);
});
