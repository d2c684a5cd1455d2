/** An image whose pixel at x, y is the RGBA bytes `colorAt(x, y)`. */
export function paintPixels(width, height, colorAt) {
  const data = new Uint8Array(width * height * 4);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) data.set(colorAt(x, y), (y * width + x) * 4);
  }
  return { width, height, data };
}

/** The RGBA bytes at x, y. */
export function pixelAt({ width, data }, x, y) {
  return [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
}

/** An SVG file of 40×20 pixels. */
export function smallSvg(body = '<rect width="20" height="20" fill="red"/>') {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20">${body}</svg>`;
}
