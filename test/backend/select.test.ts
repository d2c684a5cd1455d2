import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';

import { BackendSelector, inspectGpu, openBackend } from '../../src/backend/select.ts';
import { BackendError } from '../../src/host/errors.ts';
import { host } from '../../src/host/node/index.ts';
import { hasGpu } from '../support/backends.ts';

const ICON = { pixels: 64 * 64, segments: 100 };
const POSTER = { pixels: 4096 * 4096, segments: 100_000 };
const VAST = { pixels: 16_384 * 16_384, segments: 5_000_000 };

afterEach(() => void vi.restoreAllMocks());

function selectorFor(options) {
  const selector = new BackendSelector(options);
  onTestFinished(() => selector.dispose());
  return selector;
}

/** Runs `script` with `select` imported, in a process that can see no GPU. */
function withoutGpu(script, nodeFlags = []) {
  const env = { ...process.env, VK_ICD_FILENAMES: 'none.json', VK_DRIVER_FILES: 'none.json' };
  const program = `import * as select from './src/backend/select.ts'; ${script}`;
  return promisify(execFile)(process.execPath, ['--import=tsx', ...nodeFlags, '--input-type=module', '-e', program], {
    env,
  });
}

test('an unknown back end is refused', async () => {
  await expect(openBackend({ backend: 'metal' as never })).rejects.toThrow('no back end "metal"');
});

test('auto looks for hardware once, and stays on the CPU without it', async () => {
  const request = vi.spyOn(host, 'requestAdapter').mockRejectedValue(new BackendError('none'));
  const selector = selectorFor({});
  for (const job of [VAST, VAST]) expect((await selector.select(job)).kind).toBe('cpu');
  expect(request.mock.calls).toEqual([[{ allowSoftware: false }]]);
});

describe.runIf(process.platform === 'linux')('with no adapter', () => {
  const SCRIPT = `
    console.log((await select.openBackend()).kind);
    await select.openBackend({ backend: 'gpu' }).catch((error) => console.log(error.name, error.message));`;

  test('auto is the CPU, gpu says what to do, nothing else is printed and the process exits', async () => {
    const { stdout, stderr } = await withoutGpu(`console.log((await select.openBackend()).kind);`);
    expect([stdout, stderr]).toEqual(['cpu\n', '']);
    expect((await withoutGpu(SCRIPT)).stdout).toMatch(/^cpu\nBackendError .*install.*"cpu" need no GPU/);
  });

  test('the package works without its optional dependency', async () => {
    const hook = `export const resolve = (name, context, next) => next(name === 'webgpu' ? 'not-installed' : name, context);`;
    const register = `import { register } from 'node:module'; register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)});`;
    const { stdout } = await withoutGpu(SCRIPT, [`--import=data:text/javascript,${encodeURIComponent(register)}`]);
    expect(stdout).toMatch(/^cpu\nBackendError .*"webgpu" did not load/);
  });
});

describe.skipIf(!hasGpu)('with an adapter', () => {
  test('auto takes it only if it is hardware', async () => {
    const report = await inspectGpu();
    const backend = await openBackend();
    onTestFinished(() => backend.dispose());
    expect(report.found).toBe(true);
    expect(backend.kind).toBe(report.software ? 'cpu' : 'gpu');
  });

  test('an adapter that Dawn does not know is reported with those that it does', async () => {
    const program = `import { inspectGpu } from './src/backend/select.ts'; console.log((await inspectGpu()).reason);`;
    const env = { ...process.env, TILEWRIGHT_DAWN: 'adapter=no such thing' };
    const args = ['--import=tsx', '--input-type=module', '-e', program];
    const { stdout } = await promisify(execFile)(process.execPath, args, { env });
    expect(stdout).toMatch(/Dawn refused TILEWRIGHT_DAWN: .*Available adapters/);
  });

  test('auto moves to hardware when one job, or the work so far, repays its start-up', async () => {
    const request = host.requestAdapter.bind(host);
    vi.spyOn(host, 'requestAdapter').mockImplementation(() => request({ allowSoftware: true }));
    const { device } = await selectorFor({ backend: 'gpu' }).gpu();
    vi.spyOn(Object.getPrototypeOf(device.adapterInfo), 'isFallbackAdapter', 'get').mockReturnValue(false);
    expect((await selectorFor({}).select(VAST)).kind).toBe('gpu');

    const selector = selectorFor({});
    const kinds = [];
    for (const job of [ICON, ...Array.from({ length: 20 }, () => POSTER), ICON])
      kinds.push((await selector.select(job)).kind);
    expect(kinds.join(' ')).toMatch(/^cpu cpu( cpu)*( gpu)+$/);
  });

  test('a software driver that was opened for a texture is not used for other work', async () => {
    const selector = selectorFor({});
    await selector.select(VAST);
    const { device } = await selector.gpu();
    expect((await selector.select(VAST)).kind).toBe(device.adapterInfo.isFallbackAdapter ? 'cpu' : 'gpu');
  });

  test("auto uses the caller's device from the first job", async () => {
    const { device } = await selectorFor({ backend: 'gpu' }).gpu();
    expect((await selectorFor({ device }).select(ICON)).device).toBe(device);
  });
});
