// Reads the greedy files that it is given by name, and prints how each was refused and what that cost.
import { setTimeout } from 'node:timers/promises';
import { LimitError } from '../../src/host/errors.ts';
import { svgToPng } from '../../src/node/svg-to-png.ts';
import { GREEDY_FILES } from './greedy-files.ts';

// A caller may keep its errors, and they must not keep what was refused.
const outcomes: unknown[] = [];

for (const name of process.argv.slice(2)) {
  globalThis.gc?.();
  // Arrays are freed on another thread.
  await setTimeout(20);
  const source = GREEDY_FILES[name][1]();
  const start = process.cpuUsage();
  const outcome: unknown = await svgToPng(source, { backend: 'cpu', fonts: { system: false } }).catch(
    (error: unknown) => error,
  );
  outcomes.push(outcome);
  const { user, system } = process.cpuUsage(start);
  const limit = outcome instanceof LimitError ? outcome.limit : String(outcome);
  const megabytes = process.resourceUsage().maxRSS / 1024;
  console.log(JSON.stringify({ name, limit, seconds: (user + system) / 1e6, megabytes }));
}
