import type { Pixels } from '../image/pixels.ts';

/** The image with its colours multiplied by alpha, so that a colour counts only as much as it shows. */
export function premultiply({ width, height, data }: Pixels): Pixels {
  const result = new Uint8ClampedArray(data);
  for (let pixel = 0; pixel < result.length; pixel += 4) {
    const alpha = result[pixel + 3];
    if (alpha === 255) continue;
    for (let i = pixel; i < pixel + 3; i++) result[i] = (result[i] * alpha) / 255;
  }
  return { width, height, data: result };
}

/** One channel in the 3×3 pixels around x, y: its mean, and its largest value less its smallest. */
export function neighborhood({ width, height, data }: Pixels, x: number, y: number, channel: number) {
  let sum = 0;
  let lowest = 255;
  let highest = 0;
  for (let dy = -1; dy <= 1; dy++) {
    const row = Math.min(height - 1, Math.max(0, y + dy)) * width;
    for (let dx = -1; dx <= 1; dx++) {
      const value = data[(row + Math.min(width - 1, Math.max(0, x + dx))) * 4 + channel];
      sum += value;
      lowest = Math.min(lowest, value);
      highest = Math.max(highest, value);
    }
  }
  return { mean: sum / 9, contrast: highest - lowest };
}
