import { z } from 'zod';
import type { OptionTable, Texts } from '../../util/options.js';

const texts = (z.preprocess((value) => [value].flat(), z.array(z.string())) as Texts).default([]);

/** These flags give a user's own code, and mean the same in every command. */
export const OWN_CODE_OPTIONS = {
  /** Each value is `[LABEL=]FILE`, where the file is JavaScript or TypeScript, a folder or a glob. */
  plugin: {
    flag: '--plugin <[label=]file...>',
    help: 'your own pathfinder in JavaScript or TypeScript: a file, a folder or a glob; repeatable',
    namesFiles: true,
    labels: 'file',
    schema: texts,
  },
  /** Each value is `[LABEL=]COMMAND`. */
  program: {
    flag: '--program <[label=]command>',
    help: 'your own pathfinder in any language, which speaks JSON lines and times itself; repeatable',
    isRepeatable: true,
    labels: 'command',
    schema: texts,
  },
  /** Each value is `[LABEL=]FILE`. */
  gppc: {
    flag: '--gppc <[label=]file...>',
    help: 'the run executable of a Grid-based Path Planning Competition entry; repeatable',
    namesFiles: true,
    labels: 'file',
    schema: texts,
  },
} satisfies OptionTable;
