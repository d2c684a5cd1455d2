// From the events of a canvas element to plain messages, which a view takes in the page or in a worker.

/** Something that happened to a canvas. Lengths are in CSS pixels, from the corner of its content box. */
export type ViewInput =
  | {
      readonly type: 'resize';
      readonly width: number;
      readonly height: number;
      readonly pixelRatio: number;
      /** The exact size on the screen, where the browser tells it. Default: the CSS size times the ratio, rounded. */
      readonly devicePixels?: readonly [width: number, height: number];
    }
  | { readonly type: 'pan'; readonly dx: number; readonly dy: number }
  | { readonly type: 'zoom'; readonly factor: number; readonly x: number; readonly y: number };

export interface WatchOptions {
  /** Whether a drag pans, and the wheel and a pinch zoom. Default false. */
  readonly interactive?: boolean;
}

/** The wheel travel that doubles the zoom. A pinch on a touchpad arrives as a wheel with Ctrl, in far smaller steps. */
const WHEEL_PIXELS_AN_OCTAVE = 400;
const PINCH_PIXELS_AN_OCTAVE = 70;

/** By `WheelEvent.deltaMode`: a pixel, a line and a page. */
const WHEEL_UNITS = [1, 32, 800];

/**
 * Tells `send` the size of `canvas`, at once and whenever it changes, and perhaps of gestures on it. A view on an
 * element calls this itself. Returns a function that stops it.
 *
 * ```ts
 * watchCanvas(canvas, (input) => worker.postMessage(input), { interactive: true });
 * ```
 */
export function watchCanvas(
  canvas: HTMLCanvasElement,
  send: (input: ViewInput) => void,
  options: WatchOptions = {},
): () => void {
  const watching = new AbortController();
  watchSize(canvas, send, watching.signal);
  if (options.interactive) watchGestures(canvas, send, watching.signal);
  return () => watching.abort();
}

function watchSize(canvas: HTMLCanvasElement, send: (input: ViewInput) => void, signal: AbortSignal): void {
  // A canvas that CSS does not size is as large as its bitmap, and would grow each time the bitmap followed it.
  canvas.style.contain = 'size';
  canvas.style.containIntrinsicSize ||= `${canvas.width}px ${canvas.height}px`;

  let size = { width: canvas.clientWidth, height: canvas.clientHeight };
  let exact: ResizeObserverSize | undefined;
  const report = (): void => {
    const { width, height } = size;
    // An emulated ratio is not counted in the exact size.
    const agrees = exact && Math.abs(exact.inlineSize - width * devicePixelRatio) <= 1;
    const devicePixels = agrees ? ([exact!.inlineSize, exact!.blockSize] as const) : undefined;
    send({ type: 'resize', width, height, pixelRatio: devicePixelRatio, devicePixels });
  };
  const watchRatio = (): void => {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', watchRatio, { once: true, signal });
    report();
  };
  const observer = new ResizeObserver(([entry]) => {
    size = entry.contentRect;
    exact = entry.devicePixelContentBoxSize?.[0];
    report();
  });
  observer.observe(canvas);
  signal.addEventListener('abort', () => observer.disconnect());
  watchRatio();
}

function watchGestures(canvas: HTMLCanvasElement, send: (input: ViewInput) => void, signal: AbortSignal): void {
  const pointers = new Map<number, readonly [x: number, y: number]>();
  const { touchAction } = canvas.style;
  canvas.style.touchAction = 'none';
  signal.addEventListener('abort', () => (canvas.style.touchAction = touchAction));
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => unknown,
  ): void => canvas.addEventListener(type, listener, { signal, passive: false });

  /** The middle of the first two pointers, and how far apart they are. */
  const grip = (): { x: number; y: number; spread: number } => {
    const [[x0, y0], [x1, y1] = [x0, y0]] = pointers.values();
    return { x: (x0 + x1) / 2, y: (y0 + y1) / 2, spread: Math.hypot(x1 - x0, y1 - y0) };
  };

  on('pointerdown', (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
  });
  on('pointermove', (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = grip();
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    const { x, y, spread } = grip();
    send({ type: 'pan', dx: x - before.x, dy: y - before.y });
    if (before.spread > 0 && spread > 0) send({ type: 'zoom', factor: spread / before.spread, x, y });
  });
  for (const type of ['pointerup', 'pointercancel'] as const) on(type, (event) => pointers.delete(event.pointerId));
  on('wheel', (event) => {
    event.preventDefault();
    const pixels = event.deltaY * WHEEL_UNITS[event.deltaMode];
    const octaves = -pixels / (event.ctrlKey ? PINCH_PIXELS_AN_OCTAVE : WHEEL_PIXELS_AN_OCTAVE);
    send({ type: 'zoom', factor: 2 ** Math.min(Math.max(octaves, -1), 1), x: event.offsetX, y: event.offsetY });
  });
}
