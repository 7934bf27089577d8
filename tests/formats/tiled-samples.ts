// These helpers write the pieces of a Tiled map of 4×3 cells, each 10 pixels wide.
import { csvLayer, levelOf } from '../support/samples.js';

const SQUARE = 'orientation="orthogonal" tilewidth="10" tileheight="10"';

export const tmx = (body, attributes = SQUARE) => `<map width="4" height="3" ${attributes}>${body}</map>`;
export const walls = (objects, attributes = '') =>
  `<objectgroup name="walls" ${attributes}>${objects}</objectgroup>`;
/** An object as a value stands for a class's members. */
export const properties = (values) => {
  const one = ([name, value]) =>
    typeof value === 'object'
      ? `<property name="${name}" type="class">${properties(value)}</property>`
      : `<property name="${name}" value="${value}"/>`;
  return `<properties>${Object.entries(values).map(one).join('')}</properties>`;
};
export const property = (name, value = true) => properties({ [name]: value });
export const tileset = (tiles, size = 10) =>
  `<tileset firstgid="1" tilewidth="${size}" tileheight="${size}">${tiles}</tileset>`;
/** The first tile has the gid 1. */
export const tilesWith = (...values) =>
  tileset(values.map((own, id) => `<tile id="${id}">${properties(own)}</tile>`).join(''));
/** Each digit is a tile, and the rows that are left out are empty. */
export const layer = (name, rows, values = {}) =>
  csvLayer(name, [...rows.replaceAll(' ', '').padEnd(12, '0')].join()).replace(
    '<data',
    `${properties(values)}<data`,
  );
export const drawn = async (files, flags) => (await levelOf(files, flags)).rows.join(' ');
