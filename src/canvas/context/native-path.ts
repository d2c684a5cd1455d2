// A browser's Path2D does not reveal its contents, yet libraries make theirs with the global constructor.

import { Path2D, PathMethods, TRACE } from './path-methods.ts';

type Methods = Record<string, (...args: unknown[]) => void>;

let installed = false;

/**
 * Replaces the global `Path2D` by a subclass that also keeps a readable twin of each path. Its paths are still the
 * browser's own, so other canvases are not affected.
 */
export function recordNativePaths(): void {
  if (installed) return;
  installed = true;
  const Native = globalThis.Path2D;
  /** A path that takes in one from before the replacement cannot be read, and has no twin. */
  const twins = new WeakMap<object, Path2D>();

  class RecordingPath2D extends Native {
    constructor(source?: globalThis.Path2D | string) {
      super(source);
      const original = source instanceof Native ? twins.get(source) : String(source ?? '');
      if (original !== undefined) twins.set(this, new Path2D(original));
    }

    static override [Symbol.hasInstance](value: unknown): boolean {
      return this === RecordingPath2D ? value instanceof Native : super[Symbol.hasInstance](value);
    }

    get [TRACE](): unknown {
      return twins.get(this)?.[TRACE];
    }

    override addPath(path: globalThis.Path2D, transform?: DOMMatrix2DInit): void {
      super.addPath(path, transform);
      const twin = twins.get(path);
      if (twin) twins.get(this)?.addPath(twin, transform);
      else twins.delete(this);
    }
  }

  for (const name of Object.keys(Native.prototype).filter((member) => member in PathMethods.prototype)) {
    (RecordingPath2D.prototype as unknown as Methods)[name] = function (...args) {
      (Native.prototype as unknown as Methods)[name].apply(this, args);
      (twins.get(this) as Methods | undefined)?.[name](...args);
    };
  }
  globalThis.Path2D = RecordingPath2D;
}
