import type { Backend, BackendBuffer } from '../backend/backend.ts';
import { GraphRunner, type GraphRunOptions } from '../graph/runner.ts';
import type { Encoding } from '../scene/encode/encoding.ts';
import type { Scene } from '../scene/scene.ts';
import { ResidentScene } from './resident.ts';
import type { Steps } from './windows.ts';

/** Besides the latest, this many scenes stay on the back end, if together they take no more than `KEPT_BYTES`. */
const KEPT_SCENES = 7;
const KEPT_BYTES = 2 ** 25;

/** All that a renderer holds on one back end. */
export class Session {
  readonly backend: Backend;
  readonly #runner: GraphRunner;
  /** The most recently drawn first. */
  #residents: ResidentScene[] = [];
  /** Not WeakRefs: looking through those while V8 marks, as it does after a large encoding, revives every dead scene. */
  readonly #byScene = new WeakMap<Scene, ResidentScene>();
  readonly #held: BackendBuffer[] = [];

  constructor(backend: Backend) {
    this.backend = backend;
    this.#runner = new GraphRunner(backend);
  }

  /** Brings a scene's buffers up to date, and lets go of scenes that have not been drawn for longest. */
  resident(scene: Scene, encoding: Encoding): ResidentScene {
    const resident = this.#byScene.get(scene) ?? new ResidentScene(this.backend);
    this.#byScene.set(scene, resident);
    let bytes = 0;
    const others = this.#residents.filter((other) => other !== resident);
    this.#residents = [resident];
    for (const other of others) {
      bytes += other.bytes;
      if (this.#residents.length <= KEPT_SCENES && bytes <= KEPT_BYTES) this.#residents.push(other);
      else other.dispose();
    }
    resident.update(scene, encoding);
    return resident;
  }

  /** A buffer that is kept from frame to frame. */
  hold(index: number, bytes: number): BackendBuffer {
    const old: BackendBuffer | undefined = this.#held[index];
    if (old && old.bytes >= bytes && old.bytes <= 2 * bytes) return old;
    this.#held[index] = this.backend.createBuffer('frame', bytes);
    old?.destroy();
    return this.#held[index];
  }

  async run<Result>(steps: Steps<Result>, options: GraphRunOptions): Promise<Result> {
    let step = steps.next();
    while (!step.done) {
      step = await this.#runner.run(step.value, options).then(
        (result) => steps.next(result),
        (error: unknown) => steps.throw(error),
      );
    }
    return step.value;
  }

  runSync<Result>(steps: Steps<Result>, options: GraphRunOptions): Result {
    let step = steps.next();
    while (!step.done) {
      let result;
      try {
        result = this.#runner.runSync(step.value, options);
      } catch (error) {
        step = steps.throw(error);
        continue;
      }
      step = steps.next(result);
    }
    return step.value;
  }

  /** Frees the buffers. The back end stays open. */
  dispose(): void {
    for (const resident of this.#residents.splice(0)) resident.dispose();
    for (const buffer of this.#held.splice(0)) buffer.destroy();
    this.#runner.dispose();
  }
}
