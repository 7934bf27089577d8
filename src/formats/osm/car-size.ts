import { directedKeys, firstValue, type Tags } from './access.js';

/** The car of OSRM's profile, in metres and tonnes. */
const CAR = { height: 2, width: 1.9, length: 4.8, weight: 2 };

const METRES_PER_INCH = 0.0254;
const TONNES_PER_POUND = 0.00045359237;

/** Returns the test of whether a car is within an element's limits in that direction. */
export function sizeCheck(direction: 'forward' | 'backward'): (tags: Tags) => boolean {
  const [height, width, length, weight] = [
    ['maxheight:physical', 'maxheight'],
    ['maxwidth:physical', 'maxwidth', 'width', 'est_width'],
    ['maxlength'],
    ['maxweightrating', 'maxweight'],
  ].map((keys) => directedKeys(keys, direction));
  return (tags) =>
    isHighEnough(firstValue(tags, height)) &&
    metres(firstValue(tags, width)) > CAR.width &&
    metres(firstValue(tags, length)) >= CAR.length &&
    tonnes(firstValue(tags, weight)) >= CAR.weight;
}

export function isHighEnough(limit: string | undefined): boolean {
  return metres(limit) >= CAR.height;
}

/** A value with no number, such as `default` or `none`, sets no limit. */
function amountOf(limit: string): number {
  return Number(/\d*[.,]?\d+/.exec(limit)?.[0].replace(',', '.') ?? Infinity);
}

function metres(limit: string | undefined): number {
  if (limit === undefined) return Infinity;
  const [, inches] = /(?:'|ft|feet)\s*(\d*)/.exec(limit) ?? [];
  return inches === undefined ? amountOf(limit) : (12 * amountOf(limit) + Number(inches)) * METRES_PER_INCH;
}

function tonnes(limit: string | undefined): number {
  if (limit === undefined) return Infinity;
  if (limit.includes('lbs')) return amountOf(limit.replaceAll(',', '')) * TONNES_PER_POUND;
  return limit.includes('kg') ? amountOf(limit) / 1000 : amountOf(limit);
}
