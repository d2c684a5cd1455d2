import { type Environment, parseLength } from './length.ts';
import { parseDimension, splitList } from './syntax.ts';

/** The device is a colour screen in light mode, on which nothing moves and nothing is pointed at. */
const DISCRETE_FEATURES = new Map([
  ['prefers-color-scheme', 'light'],
  ['prefers-reduced-motion', 'no-preference'],
  ['prefers-contrast', 'no-preference'],
  ['forced-colors', 'none'],
  ['color-gamut', 'srgb'],
  ['scripting', 'none'],
  ['hover', 'none'],
  ['pointer', 'none'],
]);

const MAX_NESTING = 32;

/** Evaluates `not`, `and`, `or` and brackets, and leaves the rest to `test`. */
export function evaluateCondition(text: string, test: (leaf: string) => boolean, depth: number = 0): boolean {
  const words = splitList(text.toLowerCase()).filter((word) => word !== 'only');
  if (depth > MAX_NESTING) return false;
  if (words[0] === 'not') return !evaluateCondition(words.slice(1).join(' '), test, depth + 1);
  const holds = (word: string): boolean => {
    const inner = word.startsWith('(') ? word.slice(1, -1).trim() : word;
    return inner !== word && /^(?:\(|not\s)/.test(inner) ? evaluateCondition(inner, test, depth + 1) : test(inner);
  };
  const terms = words.filter((word) => word !== 'and' && word !== 'or');
  return words.includes('or') ? terms.some(holds) : terms.every(holds);
}

/** Whether any query in a list holds, for a screen of the document's own size. An empty list holds. */
export function matchesMedia(list: string, environment: Environment): boolean {
  const queries = splitList(list, ',');
  const test = (leaf: string): boolean => leaf === 'all' || leaf === 'screen' || hasFeature(leaf, environment);
  return queries.length === 0 || queries.some((query) => evaluateCondition(query, test));
}

function hasFeature(text: string, environment: Environment): boolean {
  const [name, wanted] = text.split(':').map((part) => part.trim());
  const { width, height } = environment;
  const discrete = name === 'orientation' ? (width > height ? 'landscape' : 'portrait') : DISCRETE_FEATURES.get(name);
  if (discrete) return wanted ? wanted === discrete : !discrete.startsWith('no');
  if (!wanted) return compares(name, environment);
  if (name.startsWith('min-')) return compares(`${name.slice(4)}>=${wanted}`, environment);
  return compares(name.startsWith('max-') ? `${name.slice(4)}<=${wanted}` : `${name}=${wanted}`, environment);
}

/** Evaluates a range such as `100px <= width < 50em`. A feature alone holds unless it is zero. */
function compares(range: string, environment: Environment): boolean {
  const parts = range.split(/([<>]=?|=)/);
  if (parts.length === 1) return quantity(range, environment) > 0;
  return parts.every((operator, index) => {
    if (index % 2 === 0) return true;
    const difference = quantity(parts[index - 1], environment) - quantity(parts[index + 1], environment);
    return operator.includes(difference === 0 ? '=' : difference < 0 ? '<' : difference > 0 ? '>' : '?');
  });
}

function quantity(term: string, environment: Environment): number {
  const { width, height, defaultFontSize } = environment;
  const text = term.trim().replace(/^device-/, '');
  const features = new Map(Object.entries({ width, height, 'aspect-ratio': width / height, resolution: 1, color: 8 }));
  const feature = features.get(text);
  if (feature !== undefined) return feature;
  if (text.includes('/')) return parseFloat(text) / parseFloat(text.split('/')[1]);
  const [value = NaN, unit] = parseDimension(text) ?? [];
  if (unit === 'dpi') return value / 96;
  const length = parseLength(text, { fontSize: defaultFontSize, environment });
  return typeof length === 'number' ? length : value;
}
