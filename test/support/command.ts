import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

/** The environment of a user with no GPU, outside CI and outside this run of Vitest and npm. */
const USER_ENVIRONMENT = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(VITEST|npm_(?!config_(registry|cache))|CI$|GITHUB_ACTIONS|FORCE_COLOR)/.test(name),
    ),
  ),
  NO_COLOR: '1',
  VK_ICD_FILENAMES: resolve('no-such-driver.json'),
};

/** Runs a program to its end, whatever its status. `bytes` is its standard output undecoded. */
export function run(command, args, { cwd = '.', input = '', env = {} } = {}): Promise<Outcome> {
  return new Promise((done) => {
    const options = { cwd, env: { ...USER_ENVIRONMENT, ...env }, encoding: 'buffer', timeout: 100_000 } as const;
    const child = execFile(command, args, options, (_, bytes, stderr) => {
      done({ status: child.exitCode, bytes, stdout: bytes.toString(), stderr: stderr.toString() });
    });
    // A program may end without reading its input.
    child.stdin.on('error', () => {}).end(input);
  });
}

interface Outcome {
  status: number | null;
  bytes: Buffer;
  stdout: string;
  stderr: string;
}

/** Writes `{ path: contents }` below a folder. */
export function writeFiles(folder, files) {
  for (const [name, contents] of Object.entries<string | Uint8Array>(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
}

/** A folder with these files, which lasts as long as the test, and the built command to run in it. */
export function workspace(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'tilewright-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFiles(folder, files);
  const path = (name) => join(folder, name);
  return {
    path,
    list: () =>
      readdirSync(folder, { recursive: true, encoding: 'utf8' })
        .filter((name) => !statSync(path(name)).isDirectory())
        .toSorted(),
    /** The arguments are split at spaces. */
    tilewright: (args, input = '') =>
      run(process.execPath, [resolve('dist/cli.js'), ...args.split(' ')], { cwd: folder, input }),
  };
}
