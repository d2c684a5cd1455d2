import { host } from '#host';
import { LimitError, TilewrightError } from '../../host/errors.ts';
import type { Budget } from '../budget.ts';
import type { ReadOptions } from '../options.ts';

/**
 * The bytes of a `data:` URL, or of a file within the resource root. Nothing is ever fetched from a network.
 * @throws TilewrightError whose message, put after the address, says why it was not read.
 */
export async function loadResource(url: string, options: ReadOptions, budget: Budget): Promise<Uint8Array> {
  const scheme = /^([a-z][a-z\d+.-]+):/i.exec(url)?.[1].toLowerCase();
  if (scheme === 'data') return decodeDataUrl(url);
  if ((scheme && scheme !== 'file') || /^[/\\]{2}/.test(url)) {
    throw new TilewrightError('was not fetched, as nothing is read from a network; embed it or link to a file');
  }
  if (options.isLinked)
    throw new TilewrightError('was not read, as a linked SVG file may not link to others; embed it');
  const { baseDir, resourceRoot = baseDir } = options;
  if (baseDir === undefined || resourceRoot === undefined) {
    throw new TilewrightError('was not read, as no folder is open to this file; pass baseDir to allow it');
  }
  const maxBytes = budget.limits.inputBytes - budget.inputBytes;
  const bytes = await host.readResource(url, { baseDir, resourceRoot, maxBytes });
  if (!bytes) throw budget.exceeded('inputBytes');
  budget.inputBytes += bytes.length;
  return bytes;
}

/** Whether `error` is the file's fault and no reason to give up on the rest of the picture. */
export const isRecoverable = (error: unknown): error is TilewrightError =>
  error instanceof TilewrightError && !(error instanceof LimitError);

function decodeDataUrl(url: string): Uint8Array {
  const comma = url.indexOf(',');
  if (comma < 0) throw new TilewrightError('is not a valid data URL');
  const body = url.slice(comma + 1);
  if (!/;\s*base64\s*$/i.test(url.slice(0, comma))) return percentDecode(body);
  return host.decodeBase64(body.includes('%') ? new TextDecoder().decode(percentDecode(body)) : body);
}

const PERCENT = 0x25;

/** Unlike `decodeURIComponent`, this takes bytes that are not UTF-8, and leaves a stray `%` as it is. */
function percentDecode(text: string): Uint8Array {
  const bytes = new TextEncoder().encode(text);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const escaped = bytes[at] === PERCENT ? Number(`0x${String.fromCharCode(bytes[at + 1], bytes[at + 2])}0`) : NaN;
    bytes[length++] = Number.isNaN(escaped) ? bytes[at] : escaped >> 4;
    if (!Number.isNaN(escaped)) at += 2;
  }
  return bytes.subarray(0, length);
}
