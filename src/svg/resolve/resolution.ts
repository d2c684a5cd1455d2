import { Cache } from '../../common/cache.ts';
import type { Path } from '../../geometry/path.ts';
import type { Budget } from '../budget.ts';
import type { FilterModule, TextResolver } from '../hooks.ts';
import type { SourceElement } from '../parse/element.ts';
import type { Picture } from '../resources/pictures.ts';
import type { Sprite } from '../resources/sprites.ts';
import type { SourceFile } from '../source.ts';

/** Large files repeat a few values, and unique ones must not pile up. */
const VALUES_KEPT = 1024;

/** The parts that only some files need, loaded ahead so that resolving can be synchronous. */
export interface Extras {
  readonly pictures: ReadonlyMap<SourceElement, Picture | undefined>;
  readonly sprites: ReadonlyMap<SourceElement, Sprite>;
  readonly text: TextResolver | undefined;
  readonly filters: FilterModule | undefined;
}

export interface PreparedFile {
  readonly source: SourceFile;
  readonly extras: Extras;
}

/** What is known, and what is in progress, while one file is resolved. */
export class Resolution {
  readonly source: SourceFile;
  readonly budget: Budget;
  readonly extras: Extras;
  /** The referenced elements that are being resolved. Meeting one of them again is a cycle. */
  readonly active = new Set<SourceElement>();
  /** The paths of elements that are drawn through references, so that their copies share one. */
  readonly paths = new Map<SourceElement, Path>();
  /** Circles about the origin, by radius. */
  readonly circles = new Cache<number, Path>(VALUES_KEPT);
  /** How many elements with a blend mode are not yet inside an isolated group. */
  looseBlends = 0;
  /** The root is the first level. */
  depth = 1;

  constructor(source: SourceFile, extras: Extras) {
    this.source = source;
    this.budget = source.budget;
    this.extras = extras;
  }
}
