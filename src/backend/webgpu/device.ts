import { host } from '#host';

import { BackendError } from '../../host/errors.ts';

/** Each is used where the adapter has it, and none is needed. */
const USEFUL_FEATURES: readonly GPUFeatureName[] = ['subgroups', 'timestamp-query'];

export interface DeviceOptions {
  /** Whether a software driver will do where there is no hardware. The default is true. */
  readonly allowSoftware?: boolean;
  /** Keeps to WebGPU's default limits, as the smallest devices must, in place of the adapter's larger buffers. */
  readonly defaultLimits?: boolean;
}

/** A device of the platform's best adapter. */
export async function requestDevice({
  allowSoftware = true,
  defaultLimits = false,
}: DeviceOptions): Promise<GPUDevice> {
  try {
    const adapter = await host.requestAdapter({ allowSoftware });
    const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
    return await adapter.requestDevice({
      label: 'tilewright',
      requiredFeatures: USEFUL_FEATURES.filter((feature) => adapter.features.has(feature)),
      requiredLimits: defaultLimits ? {} : { maxBufferSize, maxStorageBufferBindingSize },
    });
  } catch (cause) {
    throw unavailable((cause as Error).message, cause);
  }
}

/** An adapter that cannot make a device does not reject: it gives one that is lost already. */
export async function checkAlive(device: GPUDevice): Promise<void> {
  const loss = await Promise.race([device.lost, Promise.resolve()]);
  if (loss) throw unavailable(`a new device was lost at once (${loss.message})`, loss);
}

function unavailable(why: string, cause: unknown): BackendError {
  return new BackendError(`The GPU back end is not available: ${why}. The back ends "auto" and "cpu" need no GPU.`, {
    cause,
  });
}
