// This file converts Tiled's XML to the JSON that Tiled would have saved.
import type { XmlElement } from '../../util/xml.js';

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['group', 'group'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
]);

const all = (element: XmlElement | undefined, name: string): XmlElement[] =>
  element?.children.filter((child) => child.name === name) ?? [];
const first = (element: XmlElement, name: string): XmlElement | undefined =>
  element.children.find((child) => child.name === name);

export function mapToJson(map: XmlElement): object {
  return { ...map.attributes, layers: layersOf(map), tilesets: all(map, 'tileset').map(tilesetToJson) };
}

export function tilesetToJson(tileset: XmlElement): object {
  return {
    ...tileset.attributes,
    properties: propertiesOf(tileset),
    tileoffset: first(tileset, 'tileoffset')?.attributes,
    grid: first(tileset, 'grid')?.attributes,
    tiles: all(tileset, 'tile').map((tile) => ({
      ...tile.attributes,
      imagewidth: first(tile, 'image')?.attributes.width,
      imageheight: first(tile, 'image')?.attributes.height,
      properties: propertiesOf(tile),
      objectgroup: { objects: objectsOf(first(tile, 'objectgroup')) },
    })),
  };
}

export function templateToJson(template: XmlElement): object {
  return { tileset: all(template, 'tileset').map(tilesetToJson)[0], object: objectsOf(template)[0] };
}

function propertiesOf(owner: XmlElement): { name?: string; value: unknown }[] {
  return all(first(owner, 'properties'), 'property').map((property) => {
    const { attributes, text } = property;
    if (attributes.type !== 'class') return { value: text, ...attributes };
    const members = propertiesOf(property).map(({ name, value }) => [name, value]);
    return { ...attributes, value: Object.fromEntries(members) };
  });
}

function objectsOf(parent: XmlElement | undefined): object[] {
  return all(parent, 'object').map((object) => {
    const marks = ['ellipse', 'capsule', 'point', 'text'].filter((mark) => first(object, mark));
    const lines = ['polygon', 'polyline'].flatMap((kind) =>
      all(object, kind).map(({ attributes }) => [kind, pointsIn(attributes.points ?? '')]),
    );
    return {
      ...object.attributes,
      ...Object.fromEntries([...marks.map((mark) => [mark, true]), ...lines]),
      properties: propertiesOf(object),
    };
  });
}

function pointsIn(text: string): object[] {
  return (text.match(/\S+/g) ?? []).map((point) => {
    const [x, y] = point.split(',');
    return { x, y };
  });
}

function layersOf(parent: XmlElement): object[] {
  return parent.children
    .filter(({ name }) => LAYER_TYPES.has(name))
    .map((layer) => {
      const common = {
        ...layer.attributes,
        type: LAYER_TYPES.get(layer.name),
        properties: propertiesOf(layer),
      };
      const data = first(layer, 'data');
      if (layer.name === 'group' || data === undefined)
        return { ...common, layers: layersOf(layer), objects: objectsOf(layer) };
      const { encoding, compression } = data.attributes;
      const tilesIn = (element: XmlElement): unknown =>
        encoding ? element.text : all(element, 'tile').map(({ attributes }) => attributes.gid ?? 0);
      const chunks = all(data, 'chunk').map((chunk) => ({ ...chunk.attributes, data: tilesIn(chunk) }));
      return { ...common, encoding, compression, chunks, data: tilesIn(data) };
    });
}
