import { readFileSync } from 'node:fs';

/** The most that this process has had resident. On Linux, `maxRSS` starts from the size of the parent process. */
export function peakMegabytes(): number {
  if (process.platform !== 'linux') return process.resourceUsage().maxRSS / 1024;
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))![1]) / 1024;
}
