import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'vitest';
import { run, writeFiles } from '../support/command.ts';

/** A new project outside the checkout, with the tarball of the built package and Vitest installed, and no `webgpu`. */
export async function createConsumer() {
  const root = mkdtempSync(join(tmpdir(), 'tilewright-package-'));
  const [staging, project] = [join(root, 'staging'), join(root, 'project')];

  // Packing in place would build again, under the feet of the tests that are running dist/.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync('package.json', 'utf8'));
  writeFiles(staging, { 'package.json': JSON.stringify(manifest) });
  for (const file of [...manifest.files, 'LICENSE']) cpSync(file, join(staging, file), { recursive: true });
  const tarball = join(staging, (await run('npm', ['pack', '--silent'], { cwd: staging })).stdout.trim());

  writeFiles(project, { 'package.json': '{ "private": true, "type": "module" }' });
  const packages = [tarball, ...['vitest', '@types/node'].map((name) => `${name}@${manifest.devDependencies[name]}`)];
  const install = await run('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', ...packages], {
    cwd: project,
  });
  expect(install.status, install.stderr).toBe(0);
  rmSync(join(project, 'node_modules/webgpu'), { recursive: true, force: true });

  return {
    tarball,
    path: (name) => join(project, name),
    write: (files) => writeFiles(project, files),
    node: (args, env = {}) => run(process.execPath, args, { cwd: project, env }),
    remove: () => rmSync(root, { recursive: true }),
  };
}
