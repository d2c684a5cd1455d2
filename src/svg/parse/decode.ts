import { host } from '#host';
import type { Budget } from '../budget.ts';
import { SvgError } from '../errors.ts';

const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** The text of an .svg or .svgz file. */
export async function decodeSource(source: string | Uint8Array, fileName: string, budget: Budget): Promise<string> {
  const content = typeof source !== 'string' && isGzip(source) ? await unzip(source, fileName, budget) : source;
  budget.check('inputBytes', (budget.inputBytes += content.length));
  return typeof content === 'string' ? content : host.decodeText(content);
}

async function unzip(bytes: Uint8Array, fileName: string, budget: Budget): Promise<Uint8Array> {
  const content = await host.gunzip(bytes, budget.limits.inputBytes - budget.inputBytes).catch((cause: unknown) => {
    throw new SvgError({ fileName, line: 1, column: 1 }, 'the gzip data is damaged', { cause });
  });
  if (!content) throw budget.exceeded('inputBytes');
  return content;
}
