// The child of limits.test.ts: converts one excessive file and then a good one, and reports how that went.
import { svgToPng } from '../../src/node/svg-to-png.ts';
import { EXCESSES } from './cases/excess.ts';

const GOOD = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="7"/></svg>';
const convert = (source) => svgToPng(source, { backend: 'cpu' });

const before = await convert(GOOD);
const source = EXCESSES[process.argv[2]][1]();
const [start, usage] = [performance.now(), process.cpuUsage()];
const error = await convert(source).then(
  () => undefined,
  (thrown) => thrown,
);
const { user, system } = process.cpuUsage(usage);
const report = {
  limit: error?.limit,
  message: error?.message,
  // A busy machine stretches the clock, and the collector's threads add to the processor time.
  seconds: Math.min((performance.now() - start) / 1e3, (user + system) / 1e6),
  peakMegabytes: process.resourceUsage().maxRSS / 1000,
  recovered: Buffer.compare(await convert(GOOD), before) === 0,
};
console.log(JSON.stringify(report));
