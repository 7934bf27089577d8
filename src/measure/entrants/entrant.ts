import type { Index, OnProgress } from '../../algorithms/pathfinders/algorithm.js';
import type { AnyMap } from '../../maps/map.js';
import type { Guarantee, GuaranteeKind } from '../../maps/types.js';
import type { AnySolver, Dialect, Failed } from '../../problems/solver.js';
import type { ParameterTable, Params } from '../../util/parameters.js';
import type { TargetKind } from '../../util/paths.js';

/** An entrant is an algorithm in a run, from any source. It is plain data, so that it can go to a timing process. */
export interface Entrant extends Guarantee, Dialect {
  readonly id: string;
  /** The source is the name of the `EntrantSource` that loads the entrant. */
  readonly source: string;
  /** The entrant takes these parameters. Foreign code that declares no parameters takes any. */
  readonly parameters?: ParameterTable;
  /** The values come from the entrant's id, or else from the parameters' defaults. */
  readonly params?: Params;
  /** The entrant answers problems of the kind with this name, up to this size. */
  readonly kind: string;
  readonly maxSize?: number;
  /** The entrant runs when `--algorithms` is not given: on a `mesh`, or on other maps for any route, for `changes` or for a kind. */
  readonly isDefault?: boolean | string;
  /** Foreign code is a plug-in, a program, a competition entry or a peer. It may fail, or keep state between calls. */
  readonly foreign?: ForeignCode & {
    /** The user gave this flag, with this file or command. */
    readonly given?: readonly [flag: string, target: string];
    /** The hash changes when the entrant's code does. */
    readonly codeHash?: string;
    /** The hash covers these files. */
    readonly imports?: readonly string[];
  };
}

/** A timing process needs this much to load foreign code. */
export interface ForeignCode {
  /** The code is loaded from this file, or from this project's folder. */
  readonly location: string;
  /** The bundle was compiled from that file, and is loaded in its place. */
  readonly bundle?: { readonly text: string; readonly sourceMap: string };
  /** A plug-in that has a process to itself runs in this folder. The default is the run's current folder. */
  readonly folder?: string;
  /** These words start a program, in the folder `location`. */
  readonly command?: readonly string[];
}

/** A manifest is what foreign code declares about itself. */
export interface Manifest extends Dialect {
  readonly name: string;
  readonly guarantee: GuaranteeKind;
  readonly parameters?: ParameterTable;
  readonly kind: string;
  /** Loading the code imported the files at these real paths. */
  readonly imports: readonly string[];
}

/** These flags give a user's own code. */
export type OwnCode = Readonly<Record<'plugin' | 'program' | 'gppc', readonly string[]>>;

/** A source uses the context to find its entrants. */
export interface LoadContext {
  readonly settings: OwnCode & { readonly programFolder?: string };
  /** The user's packages are installed in this folder. */
  readonly project: string;
  /** Calls the source's `readManifest` in a timing process. */
  inspect(source: string, code: ForeignCode): Promise<Manifest | Failed>;
}

/** A loader turns the arguments of one flag into entrants. */
export interface Loader {
  readonly option: keyof OwnCode;
  readonly takes: TargetKind;
  /** Lists the files that a folder stands for. `wasMatched` says that a glob matched the folder. */
  filesIn?(folder: string, wasMatched: boolean): string[];
  /** Returns the part of an argument that stored files, exports and ids may show. The default is all of it. */
  publicPart?(target: string, context: LoadContext): string;
  /** Throws an `InputError` if the file or the command cannot be loaded. */
  load(
    target: string,
    context: LoadContext,
  ): Promise<Manifest & { readonly code: ForeignCode; readonly codeHash: string }>;
}

/** A source provides entrants of one sort, such as plug-ins. A new source needs a file and a line in `registry.ts`. */
export interface EntrantSource {
  readonly name: string;
  /**
   * The module at this URL exports the source. A timing process imports only the sources that it needs, to start
   * sooner.
   */
  readonly module: string;
  /** Lists the entrants that `--algorithms` can name with no other flag. */
  offered?(project: string): Entrant[];
  readonly loader?: Loader;
  /** The source's solvers are `SelfTimedSolver`s. */
  readonly timesItself?: boolean;
  /** The source's entrants run the user's code inside the timing process, where it may patch any global. */
  readonly mayChangeGlobals?: boolean;
  /** Throws an `InputError` if a chosen entrant cannot be loaded, as when its package is not installed. */
  requireLoadable?(chosen: readonly Entrant[], project: string): void;
  /** Hashes the code of an offered entrant that may differ between runs, such as an installed peer. */
  codeHashOf?(entrant: Entrant): string | undefined;
  /** Returns the entrant's guarantee on this map, if the guarantee depends on the map. */
  guaranteeOn?(entrant: Entrant, map: AnyMap): GuaranteeKind | undefined;
  /** The `list` command prints this section for the source. */
  readonly listing?: { readonly title: string; lines(): Record<string, string>[] };

  // The next two methods run in a timing process, never in the run's own.
  readManifest?(code: ForeignCode): Promise<Manifest>;
  /** Loads the entrant for a map, or returns the reason that it cannot keep its guarantee there. */
  load(entrant: Entrant, map: AnyMap): Promise<SolverFactory | string>;
}

/** This is an entrant's code, loaded for one map. Preparation calls `build`, if there is one, and then `open`. */
export interface SolverFactory {
  /** The index is built once in a run, and is handed to each later process. */
  build?(onProgress: OnProgress): Index | Promise<Index>;
  open(index?: Index): AnySolver | Promise<AnySolver>;
  /** Turns a problem into what the solver is asked, outside the timer. By default the two are the same. */
  toQuery?(problem: unknown): unknown;
}
