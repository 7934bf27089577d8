import type { Index, OnProgress } from '../../algorithms/pathfinders/algorithm.js';
import type { AnyMap } from '../../maps/map.js';
import type { Guarantee, GuaranteeKind } from '../../maps/types.js';
import type { AnySolver, Failed } from '../../problems/solver.js';
import type { ParameterTable, Params } from '../../util/parameters.js';
import type { TargetKind } from '../../util/paths.js';

/** An algorithm entered in a run, whatever its source. It is plain data, so that it can go to a timing process. */
export interface Entrant extends Guarantee {
  readonly id: string;
  /** The name of its `EntrantSource`. */
  readonly source: string;
  /** Those that it takes. Foreign code that declares none takes any. */
  readonly parameters?: ParameterTable;
  /** What its id gives, over the defaults. */
  readonly params?: Params;
  /** The entrant answers problems of the kind with this name, up to this size. */
  readonly kind: string;
  readonly maxSize?: number;
  /** The entrant runs on its kind's routes when `--algorithms` is not given: on all of them, or on those with changes. */
  readonly isDefault?: boolean | 'with changes';
  /** Only for code that is not ours, which is contained and never trusted to leave no state behind. */
  readonly foreign?: Code & {
    /** The flag that entered it, and the file or the command that came with that. */
    readonly given?: readonly [flag: string, target: string];
    /** Changes when its code does. */
    readonly codeHash?: string;
    /** The files that the hash covers. */
    readonly imports?: readonly string[];
  };
}

/** All that a timing process needs to get at foreign code. */
export interface Code {
  /** The file, or the project, that it is loaded from. */
  readonly location: string;
  /** What was compiled from that file, to be loaded in its place. */
  readonly bundle?: { readonly text: string; readonly sourceMap: string };
  /** The current folder of a plug-in that has its process to itself, if not the run's. */
  readonly folder?: string;
  /** The words that start it, in that project. */
  readonly command?: readonly string[];
}

/** What foreign code says of itself. */
export interface Manifest {
  readonly name: string;
  readonly guarantee: GuaranteeKind;
  readonly parameters?: ParameterTable;
  readonly kind: string;
  /** The real paths of the files that loading it brought in. */
  readonly imports: readonly string[];
}

/** The values of the flags that enter a user's own code. */
export type OwnCode = Readonly<Record<'plugin' | 'program' | 'gppc', readonly string[]>>;

/** What a source may need in order to find its entrants. */
export interface LoadContext {
  readonly settings: OwnCode & { readonly programFolder?: string };
  /** The folder whose packages are the user's. */
  readonly project: string;
  /** Has `introduce` called in a timing process. */
  inspect(source: string, code: Code): Promise<Manifest | Failed>;
}

/** How a source's entrants come in by a flag. */
export interface Loader {
  readonly option: keyof OwnCode;
  readonly takes: TargetKind;
  /** What a folder stands for, which was named or else matched by a glob. */
  filesIn?(folder: string, wasMatched: boolean): string[];
  /** What stored files, exports and ids may show of an argument, if not all of it. */
  publicPart?(target: string, call: LoadContext): string;
  /** Throws an `InputError` if that file or command cannot enter. */
  load(
    target: string,
    call: LoadContext,
  ): Promise<Manifest & { readonly code: Code; readonly codeHash: string }>;
}

/** A kind of entrant. A new one is a file like those beside this, and a line in `registry.ts`. */
export interface EntrantSource {
  readonly name: string;
  /** The URL of the module that exports it. A timing process starts sooner for loading only those that it needs. */
  readonly module: string;
  /** Those that take part only if `--algorithms` names them. */
  offered?(project: string): Entrant[];
  readonly loader?: Loader;
  /** Its solvers are `SelfTimedSolver`s. */
  readonly timesItself?: boolean;
  /** Its code is the user's and runs inside the timing process, where it may patch anything. */
  readonly mayChangeGlobals?: boolean;
  /** Throws an `InputError` if some of the chosen ones could not be loaded. */
  requireLoadable?(chosen: readonly Entrant[], project: string): void;
  /** For an offered entrant whose code is the user's to change. */
  codeHashOf?(entrant: Entrant): string;
  /** Where the promise depends on the map. */
  guaranteeOn?(entrant: Entrant, map: AnyMap): GuaranteeKind | undefined;
  /** Its section of `list`. */
  readonly listing?: { readonly title: string; lines(): Record<string, string>[] };

  // These two run in a timing process, never in the run's own.
  readManifest?(code: Code): Promise<Manifest>;
  /** Or why it cannot keep its promise on this map. */
  load(entrant: Entrant, map: AnyMap): Promise<Engine | string>;
}

/** An entrant's code, loaded for one map. Preparing is `build`, if there is one, and then `open`. */
export interface Engine {
  /** Done once in a run: each later process is handed the index. */
  build?(onProgress: OnProgress): Index | Promise<Index>;
  open(index?: Index): AnySolver | Promise<AnySolver>;
  /** Turns a problem into what the solver is asked, outside the timer. By default the two are the same. */
  toQuery?(problem: unknown): unknown;
}
