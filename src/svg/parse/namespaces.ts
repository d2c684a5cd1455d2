import type { Namespace } from './element.ts';

type Vocabulary = Namespace | 'xlink';

/** What each prefix stands for. The default namespace is under the empty prefix. */
export type Bindings = ReadonlyMap<string, Vocabulary>;

const VOCABULARIES = new Map<string, Vocabulary>([
  ['http://www.w3.org/2000/svg', 'svg'],
  ['http://www.w3.org/1999/xhtml', 'html'],
  ['http://www.w3.org/1999/xlink', 'xlink'],
]);

/** SVG that was copied out of an HTML page declares no namespaces, and needs none there. */
export const IMPLIED_BINDINGS: Bindings = new Map([
  ['', 'svg'],
  ['xlink', 'xlink'],
]);

/** `outer` with the declarations of one element added. */
export function bind(outer: Bindings, declarations: readonly (readonly [prefix: string, uri: string])[]): Bindings {
  let bindings: Map<string, Vocabulary> | undefined;
  for (const [prefix, uri] of declarations) {
    // Only the known vocabularies are kept, so that a long list of private ones is not copied over and over.
    const vocabulary = uri === '' && prefix === '' ? 'svg' : VOCABULARIES.get(uri);
    if (outer.get(prefix) === vocabulary) continue;
    bindings ??= new Map(outer);
    if (vocabulary) bindings.set(prefix, vocabulary);
    else bindings.delete(prefix);
  }
  return bindings ?? outer;
}

export function namespaceOf(prefix: string, bindings: Bindings): Namespace {
  const vocabulary = bindings.get(prefix);
  return vocabulary === 'svg' || vocabulary === 'html' ? vocabulary : 'other';
}
