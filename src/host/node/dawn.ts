import { BackendError } from '../errors.ts';

/** Loads Dawn, which is an optional dependency. */
export async function openDawn(): Promise<GPU> {
  const dawn = await import('webgpu').catch((cause: unknown) => {
    throw new BackendError('The optional package "webgpu" did not load; install it, or use the CPU back end', {
      cause,
    });
  });
  return dawn.create(['disable-dawn-features=timestamp_quantization']);
}
