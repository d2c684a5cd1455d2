/** An image whose pixel at x, y is the RGBA bytes `colorAt(x, y)`. */
export function paintPixels(width, height, colorAt) {
  const data = new Uint8Array(width * height * 4);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) data.set(colorAt(x, y), (y * width + x) * 4);
  }
  return { width, height, data };
}
