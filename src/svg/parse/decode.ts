import { host } from '#host';
import type { Budget } from '../budget.ts';
import { SvgError } from '../errors.ts';

/** What editors, templates and block transfers add to a file. zlib itself passes over zeros. */
const PADDING = new Set([0x09, 0x0a, 0x0d, 0x1a, 0x20, 0xff]);

const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** The text of an .svg or .svgz file. */
export async function decodeSource(source: string | Uint8Array, fileName: string, budget: Budget): Promise<string> {
  const content = typeof source !== 'string' && isGzip(source) ? await unzip(source, fileName, budget) : source;
  budget.check('inputBytes', (budget.inputBytes += content.length));
  if (typeof content === 'string') return content;
  return host.decodeText(content).catch((cause: unknown) => {
    if (!(cause instanceof RangeError)) throw cause;
    throw new SvgError({ fileName, line: 1, column: 1 }, 'its encoding is not read; save it as UTF-8', { cause });
  });
}

async function unzip(bytes: Uint8Array, fileName: string, budget: Budget): Promise<Uint8Array> {
  const gunzip = (data: Uint8Array) => host.gunzip(data, budget.limits.inputBytes - budget.inputBytes);
  // The last bytes of a sound file may look like padding, so they are cut only if it cannot be read with them.
  const end = bytes.findLastIndex((byte) => !PADDING.has(byte)) + 1;
  const content = await gunzip(bytes)
    .catch((error: unknown) => (end < bytes.length ? gunzip(bytes.subarray(0, end)) : Promise.reject(error)))
    .catch((cause: unknown) => {
      throw new SvgError({ fileName, line: 1, column: 1 }, 'the gzip data is damaged', { cause });
    });
  if (!content) throw budget.exceeded('inputBytes');
  return content;
}
