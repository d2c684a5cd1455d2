// What the viewer shows of the renderer's work: the time of each pass, and the draws in each bin.

import type { Scene } from 'tilewright';
import { Binner } from 'tilewright/binning';
import type { View } from 'tilewright/canvas';

const BIN_PIXELS = 256;

export const byId = <Type extends HTMLElement>(id: string): Type => document.getElementById(id) as Type;

function element(tag: string, variables: Record<string, number>, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(variables)) made.style.setProperty(name, String(value));
  made.append(...children);
  return made;
}

/** Times one more frame like the last. */
export async function showPasses(view: View): Promise<void> {
  const { draws, timings } = await view.renderer.measure(view.scene, view.frame);
  const passes = new Map<string, number>();
  for (const { label, milliseconds } of timings) passes.set(label, (passes.get(label) ?? 0) + milliseconds);
  const longest = Math.max(...passes.values());
  const rows = Array.from(passes, ([label, time]) =>
    element('li', { '--share': time / longest || 0 }, label, element('span', {}, time.toFixed(2))),
  );
  byId('draws').textContent = draws.toLocaleString('en');
  byId('passes').replaceChildren(...(rows.length > 0 ? rows : [element('li', {}, 'This GPU gives no timestamps.')]));
}

let binner: Promise<Binner> | undefined;

export async function showBins(view: View, scene: Scene): Promise<void> {
  const { frame } = view;
  const bins = await (await (binner ??= Binner.create())).bin(scene, frame);
  const { columns, rows } = bins;
  const loads = Array.from(
    { length: columns * rows },
    (_, bin) => bins.drawsIn(bin % columns, Math.floor(bin / columns)).length,
  );
  const heaviest = Math.max(...loads, 1);
  const side = (BIN_PIXELS * view.width) / frame.width;
  byId('bins').style.gridTemplate = `repeat(${rows}, ${side}px) / repeat(${columns}, ${side}px)`;
  byId('bins').replaceChildren(
    ...loads.map((load) =>
      element('div', { '--load': load / heaviest }, element('span', {}, load.toLocaleString('en'))),
    ),
  );
}

/** Wraps `task` so that calls made while it runs become one more run afterwards. */
export function coalesce(task: () => Promise<void>, onError: (error: unknown) => void): () => void {
  let running = false;
  let wanted = false;
  const run = async (): Promise<void> => {
    for (running = true; wanted;) {
      wanted = false;
      await task().catch(onError);
    }
    running = false;
  };
  return () => {
    wanted = true;
    if (!running) void run();
  };
}
