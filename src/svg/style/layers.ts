/**
 * A cascade layer, or all the rules of a file. Layers rank in the order in which they are first named, each above those
 * within it. A later sheet may name one within any of them, so each has a stretch of ranks that is never used up.
 */
export class Layer {
  /** The rank of its own rules, at the top of its stretch. That of rules in no layer is 1. */
  readonly rank: number;
  readonly #floor: number;
  readonly #inner = new Map<string | symbol, Layer>();

  constructor(floor: number = 0, rank: number = 1) {
    this.#floor = floor;
    this.rank = rank;
  }

  /** Among `!important` declarations the order is reversed. */
  get importantRank(): number {
    return 2 - this.rank;
  }

  /** The layer of a name such as `theme.dark` within this one. With no name, a new one. */
  open(name: string | undefined): Layer {
    const path: (string | symbol)[] = name ? name.split('.') : [Symbol()];
    return path.reduce((layer: Layer, step) => layer.#child(step), this);
  }

  #child(name: string | symbol): Layer {
    const { size } = this.#inner;
    const boundary = (index: number): number => this.#floor + ((this.rank - this.#floor) * index) / (index + 1);
    if (!this.#inner.has(name)) this.#inner.set(name, new Layer(boundary(size), boundary(size + 1)));
    return this.#inner.get(name)!;
  }
}
