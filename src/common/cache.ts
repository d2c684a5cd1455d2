/**
 * Remembers values that are dear to make. It starts over when it is full, so varied input cannot grow a process
 * without end, and a hit costs no more than a map's.
 */
export class Cache<Key, Value> {
  readonly #values = new Map<Key, Value>();
  readonly #capacity: number;
  readonly #weigh: (value: Value) => number;
  #weight = 0;

  /** `capacity` is the most that the values may weigh together. By default each weighs 1. */
  constructor(capacity: number, weigh: (value: Value) => number = () => 1) {
    this.#capacity = capacity;
    this.#weigh = weigh;
  }

  get(key: Key): Value | undefined {
    return this.#values.get(key);
  }

  /** Stores `value`, unless it alone is over the capacity, and returns it. */
  keep(key: Key, value: Value): Value {
    const weight = this.#weigh(value);
    if (weight > this.#capacity) return value;
    if (this.#weight + weight > this.#capacity) this.clear();
    this.#weight += weight;
    this.#values.set(key, value);
    return value;
  }

  /** The value of `key`, which is made if it is not known. */
  obtain(key: Key, make: () => Value): Value {
    return this.get(key) ?? this.keep(key, make());
  }

  clear(): void {
    this.#values.clear();
    this.#weight = 0;
  }
}
