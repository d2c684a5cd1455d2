import type { Pixels } from '../../image/pixels.ts';
import { xmlSniffing } from '../sniffing.ts';

const blobOf = (bytes: Uint8Array): Blob => new Blob([bytes as Uint8Array<ArrayBuffer>]);

export async function decodeText(bytes: Uint8Array): Promise<string> {
  const { getEncoding } = await import('encoding-sniffer/sniffer');
  return new TextDecoder(getEncoding(bytes, xmlSniffing(bytes))).decode(bytes);
}

export function decodeBase64(text: string): Uint8Array {
  const digits = text.replace(/[^A-Za-z\d+/]/g, '');
  const binary = atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

export async function gunzip(bytes: Uint8Array, maxBytes: number): Promise<Uint8Array | undefined> {
  let length = 0;
  const cap = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, stream) => ((length += chunk.length) > maxBytes ? stream.terminate() : stream.enqueue(chunk)),
  });
  const content = blobOf(bytes).stream().pipeThrough(new DecompressionStream('gzip')).pipeThrough(cap);
  const buffer = await new Response(content).arrayBuffer();
  return length > maxBytes ? undefined : new Uint8Array(buffer);
}

export async function decodeImage(bytes: Uint8Array): Promise<Pixels> {
  const bitmap = await createImageBitmap(blobOf(bytes));
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return context.getImageData(0, 0, width, height);
}
