// WebGPU in Node, through Dawn. Dawn and the Vulkan drivers write warnings straight to standard error, where no script
// can catch them, so this takes care not to start a driver that it would not use.
import { existsSync } from 'node:fs';

import { BackendError } from '../errors.ts';

/** Linux has one of these wherever a process can reach a GPU: Mesa's, NVIDIA's and WSL's. */
const LINUX_GPU_DEVICES = ['/dev/dri', '/dev/nvidiactl', '/dev/dxg'];
/** The manifests of lavapipe and SwiftShader, as patterns for the Vulkan loader. */
const SOFTWARE_DRIVERS = '*lvp_icd*,*swiftshader*';

/** Dawn aborts the process if an instance is collected before its devices. An idle one does not keep Node alive. */
const instances: { hardware?: GPU; any?: GPU } = {};

/** Hardware if there is any, and otherwise a software driver if that is allowed. */
export async function requestAdapter({ allowSoftware }: { allowSoftware: boolean }): Promise<GPUAdapter> {
  if (process.platform !== 'linux' || LINUX_GPU_DEVICES.some((path) => existsSync(path))) {
    const disabled = process.env.VK_LOADER_DRIVERS_DISABLE ?? SOFTWARE_DRIVERS;
    const request = requestFrom('hardware', { VK_LOADER_DRIVERS_DISABLE: disabled });
    // TILEWRIGHT_DAWN may name one of the software drivers.
    const adapter = await (allowSoftware ? request.catch(() => null) : request);
    if (adapter && (allowSoftware || !adapter.info.isFallbackAdapter)) return adapter;
  }
  if (!allowSoftware) throw new BackendError('no hardware GPU was found');
  const adapter = await requestFrom('any', {});
  if (!adapter) throw new BackendError('Dawn found no adapter; install a Vulkan, Metal or Direct3D 12 driver');
  return adapter;
}

async function requestFrom(
  drivers: keyof typeof instances,
  variables: Record<string, string>,
): Promise<GPUAdapter | null> {
  const dawn = await import('webgpu').catch((cause: unknown) => {
    throw new BackendError('the optional package "webgpu" did not load; install it', { cause });
  });
  // Mesa's device selection layer asks Wayland for a display, which complains where there is no desktop session.
  const headless: Record<string, string> = process.env.XDG_RUNTIME_DIR ? {} : { NODEVICE_SELECT: '1' };
  try {
    // Dawn looks for drivers before `requestAdapter` returns its promise.
    return await withEnvironment({ ...headless, ...variables }, () => {
      const gpu = (instances[drivers] ??= dawn.create(dawnFlags()));
      return gpu.requestAdapter({ powerPreference: 'high-performance' });
    });
  } catch (cause) {
    // To an adapter or a back end that it does not know, Dawn answers with a list of those that it does.
    const reason = (cause as Error).message.trim().replace(/\s+/g, ' ');
    throw new BackendError(process.env.TILEWRIGHT_DAWN ? `Dawn refused TILEWRIGHT_DAWN: ${reason}` : reason, { cause });
  }
}

/** Timestamps are rounded only to protect web pages from each other. TILEWRIGHT_DAWN holds further flags. */
function dawnFlags(): string[] {
  const extra = process.env.TILEWRIGHT_DAWN?.split(';') ?? [];
  return ['disable-dawn-features=timestamp_quantization', ...extra.filter(Boolean)];
}

function withEnvironment<Result>(variables: Record<string, string>, action: () => Result): Result {
  const before = Object.keys(variables).map((name) => [name, process.env[name]] as const);
  Object.assign(process.env, variables);
  try {
    return action();
  } finally {
    for (const [name, value] of before) {
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    }
  }
}
