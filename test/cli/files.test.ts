import { expect, test, vi } from 'vitest';
import { diff } from '../../src/cli/diff.ts';
import { planJobs } from '../../src/cli/jobs.ts';
import { workspace } from '../support/command.ts';

// Permissions do not bind root, as whom tests often run.
vi.mock('node:fs', async (load) => {
  const fs = await load<typeof import('node:fs')>();
  const readdir = (path, options, done) =>
    path.includes('locked')
      ? done(Object.assign(new Error('denied'), { errno: -13, path }))
      : fs.readdir(path, options, done);
  return { ...fs, readdir };
});

test('render reports a folder that it cannot list, and keeps the other files', async () => {
  const { path } = workspace({ 'in/a.svg': '', 'in/locked/b.svg': '' });
  const { jobs, problems } = await planJobs([path('in')], {});
  expect(jobs.map(({ input }) => input)).toEqual([path('in/a.svg')]);
  expect(problems).toEqual([expect.stringContaining('locked')]);
});

test('diff does not say that folders match when it could not list one', async () => {
  const { path } = workspace({ 'a/locked/x.png': 'one', 'b/locked/x.png': 'two', 'a/y.png': '' });
  await expect(diff(path('a'), path('b'), {})).rejects.toThrow('denied');
});
