/** Turns whatever `toMatchGolden` is given into pixels, in the same way on every machine. */
import { isUint8Array } from 'node:util/types';
import type { BackendName } from '../backend/select.ts';
import { TilewrightError } from '../host/errors.ts';
import type { Pixels } from '../image/pixels.ts';
import { decodePng, isPng } from '../node/decode-png.ts';
import { sharedRenderer } from '../node/shared-renderer.ts';
import type { RenderOptions } from '../render/renderer.ts';
import { Scene } from '../scene/scene.ts';
import { parseSvg } from '../svg/index.ts';
import type { SceneOptions, SvgOptions } from '../svg/options.ts';

/** How a Scene or an SVG file is drawn. Unless `fonts.system` is true, the machine's own fonts are not used. */
export interface SubjectOptions
  extends SvgOptions, SceneOptions, Pick<RenderOptions, 'background' | 'camera' | 'antialias'> {
  /** Default `cpu`, which gives the same bytes everywhere. */
  readonly backend?: BackendName;
}

interface SizedScene {
  readonly scene: Scene;
  readonly width?: number;
  readonly height?: number;
}

export async function drawSubject(subject: unknown, options: SubjectOptions): Promise<Pixels> {
  // Under jsdom, a Buffer is no instance of the global Uint8Array.
  if (isUint8Array(subject) && isPng(subject)) return decodePng(subject, 'The image under test');
  if (typeof subject === 'string' || isUint8Array(subject)) {
    const document = await parseSvg(subject, { ...options, fonts: { system: false, ...options.fonts } });
    return drawScene(document.toScene(options), options);
  }
  if (subject instanceof Scene) return drawScene({ scene: subject, ...options }, options);
  if (has(subject, 'scene')) return drawScene({ ...(subject as SizedScene), ...options }, options);
  if (has(subject, 'data') && has(subject, 'width')) return subject as Pixels;
  if (has(subject, 'getContext')) {
    const canvas = subject as OffscreenCanvas;
    const context = canvas.getContext('2d');
    if (context) return context.getImageData(0, 0, canvas.width, canvas.height);
  }
  const advice = subject instanceof Promise ? '; await the promise first' : '';
  throw new TilewrightError(`toMatchGolden takes a Scene, an SVG or PNG file, pixels or a 2D canvas${advice}`);
}

function has(subject: unknown, property: string): boolean {
  return typeof subject === 'object' && subject !== null && property in subject;
}

async function drawScene({ scene, width, height }: SizedScene, options: SubjectOptions): Promise<Pixels> {
  if (width === undefined || height === undefined) {
    throw new TilewrightError('A Scene has no size of its own; pass toMatchGolden a width and a height');
  }
  const { backend = 'cpu', background, camera, antialias, signal, limits } = options;
  return (await sharedRenderer(backend)).render(scene, {
    width,
    height,
    background,
    camera,
    antialias,
    signal,
    limits,
  });
}
