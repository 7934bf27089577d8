export const MAX_NESTING = 100;

/** This limit is for formats that are read whole, since a string cannot be much longer. */
export const MAX_TEXT_BYTES = 500e6;

/**
 * An empty map compresses as well as a decompression bomb, so only data past this size is held to
 * `MAX_EXPANSION`.
 */
export const MAX_UNCHECKED_BYTES = 150e6;

export const MAX_EXPANSION = 100;
