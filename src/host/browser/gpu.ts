import { BackendError } from '../errors.ts';

/** An adapter of the browser's WebGPU, which it offers only to secure pages. */
export async function requestAdapter({ allowSoftware }: { allowSoftware: boolean }): Promise<GPUAdapter> {
  if (!navigator.gpu) throw new BackendError('this page has no WebGPU, which needs a recent browser and HTTPS');
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new BackendError('the browser offers no WebGPU adapter');
  if (adapter.info.isFallbackAdapter && !allowSoftware) throw new BackendError('there is only a software driver');
  return adapter;
}
