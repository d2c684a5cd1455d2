// Vitest's global set-up: finds a WebGPU adapter for the tests, or says what is left out for want of one.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

/** Where browsers keep SwiftShader, a Vulkan driver that needs no GPU. */
const SWIFTSHADER = [
  '/usr/lib/chromium',
  '/usr/lib64/chromium-browser',
  '/usr/lib/chromium-browser',
  '/opt/google/chrome',
]
  .map((folder) => `${folder}/vk_swiftshader_icd.json`)
  .filter((manifest) => existsSync(manifest));

const PROBE = `
  const gpu = (globalThis.gpu = (await import('webgpu')).create([]));
  const adapter = await gpu.requestAdapter();
  console.log(JSON.stringify(adapter && { name: adapter.info.description, subgroups: adapter.features.has('subgroups') }));`;

/** Asks in another process, since a process keeps the drivers that it first found, and a broken one may crash it. */
function probe(variables) {
  try {
    const env = { ...process.env, ...variables };
    const output = execFileSync(process.execPath, ['--input-type=module', '-e', PROBE], { env, stdio: 'pipe' });
    return JSON.parse(output.toString());
  } catch {
    return null;
  }
}

function findAdapter() {
  const chosen = process.env.VK_ICD_FILENAMES !== undefined;
  for (const variables of [{}, ...(chosen ? [] : SWIFTSHADER.map((manifest) => ({ VK_ICD_FILENAMES: manifest })))]) {
    const adapter = probe(variables);
    if (adapter) {
      Object.assign(process.env, variables);
      return adapter;
    }
  }
  return null;
}

export default function setup() {
  const adapter = findAdapter();
  // SwiftShader takes seconds to compile each kernel, and every test file compiles its own.
  const isSlow = /swiftshader/i.test(adapter?.name ?? '') && !process.env.CI;
  process.env.TILEWRIGHT_TEST_GPU = !adapter ? 'missing' : isSlow ? 'slow' : 'found';
  let leftOut;
  if (!adapter)
    leftOut = 'every test on the GPU back end, as Dawn found no adapter. Install Chromium or a Vulkan driver';
  else if (isSlow)
    leftOut =
      'the GPU tests other than the goldens and those of binning, scan, the graph, the back end and the translator, ' +
      'as SwiftShader is too slow for them. Set CI=true to run them anyway, or install lavapipe';
  else if (!adapter.subgroups) leftOut = `the subgroup form of the kernels, which ${adapter.name} cannot run`;
  if (leftOut && process.env.CI) throw new Error(`CI must run every test, but would leave out ${leftOut}.`);
  return () => console.log(leftOut ? `Left out: ${leftOut}.` : `The GPU tests ran on ${adapter.name}.`);
}
