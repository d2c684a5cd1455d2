export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key) ?? [];
    group.push(item);
    groups.set(key, group);
  }
  return groups;
}

/** A memory of what has been made, by key. It forgets everything once the entries weigh more than `capacity`. */
export function memory<Value>(
  capacity: number,
  weigh: (value: Value) => number = () => 1,
): (key: string | number, make: () => Value) => Value {
  const kept = new Map<string | number, Value>();
  let weight = 0;
  return (key, make) => {
    const known = kept.get(key);
    if (known) return known;
    const value = make();
    kept.set(key, value);
    weight += weigh(value);
    if (weight > capacity) {
      kept.clear();
      weight = 0;
    }
    return value;
  };
}
