/** Where a sequence of keys leads in a `Trie`. */
export interface TrieNode<Value> {
  value: Value | undefined;
  readonly key: unknown;
  /** Most nodes have one child, which needs no map. */
  first: TrieNode<Value> | undefined;
  others: Map<unknown, TrieNode<Value>> | undefined;
}

/** A trie starts over when it has this many nodes, so that unique values do not pile up. */
const CAPACITY = 1 << 14;

const nodeFor = <Value>(key: unknown): TrieNode<Value> => ({
  value: undefined,
  key,
  first: undefined,
  others: undefined,
});

/** Values by sequences of keys, which are given one at a time so that a look-up allocates nothing. */
export class Trie<Value> {
  #root = nodeFor<Value>(undefined);
  #size = 0;

  /** The node of the empty sequence. */
  start(): TrieNode<Value> {
    if (this.#size > CAPACITY) [this.#root, this.#size] = [nodeFor(undefined), 0];
    return this.#root;
  }

  next(node: TrieNode<Value>, key: unknown): TrieNode<Value> {
    const { first } = node;
    if (first !== undefined && first.key === key) return first;
    return node.others?.get(key) ?? this.#add(node, key);
  }

  #add(node: TrieNode<Value>, key: unknown): TrieNode<Value> {
    const child = nodeFor<Value>(key);
    if (node.first) (node.others ??= new Map()).set(key, child);
    else node.first = child;
    this.#size++;
    return child;
  }
}
