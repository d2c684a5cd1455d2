/** The other renderers, each at its best ordinary settings. They are installed apart, in bench/peers. */
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type { Contender, Input, Peer, Settings } from './contender.ts';

export const VELLO_HARNESS = resolve('bench/peers/vello/target/release/vello-harness');
export const RESVG_SCRIPT = resolve('bench/peers/resvg-script.cjs');

const PACKAGES = {
  'resvg-js': '@resvg/resvg-js',
  sharp: 'sharp',
  'napi-canvas': '@napi-rs/canvas',
  'skia-cpu': 'skia-canvas',
  'skia-gpu': 'skia-canvas',
};
type NodePeer = keyof typeof PACKAGES;

export const load = (peer: NodePeer) => createRequire(RESVG_SCRIPT)(PACKAGES[peer]);

export function isInstalled(peer: Peer): boolean {
  return existsSync(peer === 'vello' ? VELLO_HARNESS : resolve('bench/peers/node_modules', PACKAGES[peer]));
}

export const NODE_PEERS: Record<NodePeer, (input: Input, settings: Settings) => Contender> = {
  'resvg-js'({ width }, { fonts }) {
    return {
      svgToPng: (svg) => openResvg(svg, width, fonts).render().asPng(),
      parse(svg) {
        const document = openResvg(svg, width, fonts);
        return () => document.render();
      },
    };
  },

  sharp({ width, height }) {
    const sharp = load('sharp');
    sharp.cache(false);
    return {
      svgToPng: (svg) =>
        sharp(Buffer.from(svg), { unlimited: true }).resize(width, height, { fit: 'fill' }).png().toBuffer(),
    };
  },

  'napi-canvas'({ width, height }) {
    const { Image, createCanvas } = load('napi-canvas');
    return {
      async svgToPng(svg) {
        // It draws an SVG file while it loads it, at the size that the image has by then.
        const image = Object.assign(new Image(), { width, height });
        await new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src: Buffer.from(svg) }));
        const canvas = createCanvas(width, height);
        canvas.getContext('2d').drawImage(image, 0, 0, width, height);
        return canvas.encode('png');
      },
    };
  },

  'skia-cpu': (input) => skiaCanvas(input, false),
  'skia-gpu': (input) => skiaCanvas(input, true),
};

export function openResvg(svg: string, width: number, fonts: string | undefined) {
  const font = { loadSystemFonts: false, fontDirs: fonts ? [fonts] : [] };
  return new (load('resvg-js').Resvg)(svg, { font, fitTo: { mode: 'width', value: width }, logLevel: 'off' });
}

function skiaCanvas({ width, height }: Input, gpu: boolean): Contender {
  const { Canvas, loadImage } = load('skia-cpu');
  const createCanvas = () => Object.assign(new Canvas(width, height), { gpu });
  if (createCanvas().gpu !== gpu) throw new Error('skia-canvas found no GPU');
  // Skia keeps the pixels of an SVG file that it has drawn, so each run loads the file afresh.
  const parse = async (svg: string, format: string) => {
    const image = await loadImage(Buffer.from(svg));
    return () => {
      const canvas = createCanvas();
      canvas.getContext('2d').drawImage(image, 0, 0, width, height);
      return canvas.toBuffer(format);
    };
  };
  return { svgToPng: async (svg) => (await parse(svg, 'png'))(), parse: (svg) => parse(svg, 'raw') };
}
