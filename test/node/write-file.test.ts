import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeFileAtomically } from '../../src/node/write-file.ts';
import { workspace } from '../support/command.ts';

test('a write that fails half way leaves the old file, and nothing else', async () => {
  const { path, list } = workspace({ 'a.png': 'old' });
  async function* failing() {
    yield Buffer.from('new');
    throw new Error('half way');
  }
  await expect(writeFileAtomically(path('a.png'), failing())).rejects.toThrow('half way');
  await expect(writeFileAtomically(path('b.png'), failing())).rejects.toThrow('half way');
  expect(list()).toEqual(['a.png']);
  expect(readFileSync(path('a.png'), 'utf8')).toBe('old');
});

test('a link stays a link, and a private file stays private', async () => {
  const { path } = workspace({ 'a.png': 'old' });
  chmodSync(path('a.png'), 0o600);
  symlinkSync('a.png', path('link.png'));
  await writeFileAtomically(path('link.png'), 'new');
  expect(lstatSync(path('link.png')).isSymbolicLink()).toBe(true);
  expect(readFileSync(path('a.png'), 'utf8')).toBe('new');
  expect(statSync(path('a.png')).mode & 0o777).toBe(0o600);
});
