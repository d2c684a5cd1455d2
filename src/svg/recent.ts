const CAPACITY = 1024;

/** A map for values that large files repeat. It starts over when it is full, so unique ones do not pile up. */
export class Recent<Key, Value> extends Map<Key, Value> {
  /** Stores `value` and returns it. */
  keep(key: Key, value: Value): Value {
    if (this.size >= CAPACITY) this.clear();
    this.set(key, value);
    return value;
  }
}
