import { BackendError } from '../errors.ts';

/** The browser's WebGPU, which it offers only to secure pages. */
export function openGpu(): Promise<GPU> {
  return navigator.gpu
    ? Promise.resolve(navigator.gpu)
    : Promise.reject(new BackendError('This page has no WebGPU; serve it over HTTPS, or use the CPU back end'));
}
