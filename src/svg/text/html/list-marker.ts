const BULLETS = new Map([
  ['disc', '•'],
  ['circle', '◦'],
  ['square', '▪'],
]);

const LETTERS = 26;

/** What stands before the list item with this number, with the room that follows it. */
export function listMarker(type: string, ordinal: number): string {
  if (type === 'none') return '';
  const bullet = BULLETS.get(type);
  if (bullet) return `${bullet}\u00a0\u00a0`;
  if (!/alpha$|latin$/.test(type) || ordinal < 1 || ordinal > LETTERS) return `${ordinal}.\u00a0`;
  return `${String.fromCharCode((type.startsWith('upper') ? 'A' : 'a').charCodeAt(0) + ordinal - 1)}.\u00a0`;
}
