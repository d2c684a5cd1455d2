/** Turns the resolved tree into a Scene. */
import { IDENTITY, type Transform, multiply } from '../geometry/transform.ts';
import { Scene } from '../scene/scene.ts';
import type { FillOptions, StrokeOptions } from '../scene/style.ts';
import type { Glyphs, Group, Image, Ink, Shape, TreeNode } from './tree.ts';

export function toScene(node: TreeNode, transform: Transform = IDENTITY): Scene {
  const scene = new Scene();
  new Painter(scene).draw(node, transform, 1);
  return scene;
}

class Painter {
  readonly #scene: Scene;
  readonly #spaces = new Map<object | undefined, Transform>();

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  /** `opacity` comes from groups around a single draw, which need no layer for it. */
  draw(node: TreeNode, transform: Transform, opacity: number): void {
    if (node.kind === 'group') return this.#group(node, transform, opacity);
    if (node.kind === 'image') return this.#image(node, transform, opacity);
    if (node.strokeFirst) this.#stroke(node, transform, opacity);
    this.#fill(node, transform, opacity);
    if (!node.strokeFirst) this.#stroke(node, transform, opacity);
  }

  #group(node: Group, outer: Transform, outerOpacity: number): void {
    const { clip, mask, filter, blend, operator } = node;
    const transform = node.transform ? multiply(outer, node.transform) : outer;
    const opacity = outerOpacity * (node.opacity ?? 1);
    if (opacity === 0) return;
    if (node.space) this.#spaces.set(node.space, transform);

    const mayOverlap = outerOpacity === 1 && opacity < 1 && !isOneDraw(node);
    const layered = mask || filter || blend || operator || node.isolated || mayOverlap;
    // A layer takes a clip that is in its own space. Any other goes around it, to the same effect.
    const layerClip = layered && clip && !clip.transform && clip.antialias !== false ? clip : undefined;
    const outerClip = layerClip ? undefined : clip;
    if (outerClip) {
      const { path, rule, antialias } = outerClip;
      this.#scene.pushClip(path, { rule, antialias, transform: multiply(transform, outerClip.transform ?? IDENTITY) });
    }
    if (layered) {
      this.#scene.pushLayer({
        transform,
        opacity,
        blend,
        operator,
        filter,
        clip: layerClip?.path,
        clipRule: layerClip?.rule,
        mask: mask && { content: maskScene(mask.content), mode: mask.mode },
      });
    }
    for (const child of node.children) this.draw(child, transform, layered ? 1 : opacity);
    if (layered) this.#scene.pop();
    if (outerClip) this.#scene.pop();
  }

  #fill(node: Shape | Glyphs, transform: Transform, opacity: number): void {
    const { fill, antialias } = node;
    if (!fill) return;
    const options: FillOptions = {
      transform,
      paintTransform: this.#spaceOf(fill),
      opacity: opacity * fill.opacity,
      antialias,
      rule: fill.rule,
    };
    if (node.kind === 'shape') this.#scene.fill(node, fill.paint, options);
    else this.#scene.fillGlyphs(node.run, fill.paint, options);
  }

  #stroke(node: Shape | Glyphs, transform: Transform, opacity: number): void {
    const { stroke, antialias } = node;
    if (!stroke) return;
    const { width, cap, join, miterLimit, dash, dashOffset, nonScaling } = stroke;
    const options: StrokeOptions = {
      transform,
      paintTransform: this.#spaceOf(stroke),
      opacity: opacity * stroke.opacity,
      antialias,
      width,
      cap,
      join,
      miterLimit,
      dash,
      dashOffset,
      nonScaling,
    };
    if (node.kind === 'shape') this.#scene.stroke(node, stroke.paint, options);
    else this.#scene.strokeGlyphs(node.run, stroke.paint, options);
  }

  #image({ pixels, bounds, sampling }: Image, transform: Transform, opacity: number): void {
    const [left, top, right, bottom] = bounds;
    this.#scene.drawImage(pixels, left, top, right - left, bottom - top, { transform, opacity, sampling });
  }

  #spaceOf({ space }: Ink): Transform | undefined {
    return space && this.#spaces.get(space);
  }
}

/** Whether no two things in `node` can overlap, because there is only one. */
function isOneDraw(node: TreeNode): boolean {
  if (node.kind === 'group') return node.children.length === 1 && isOneDraw(node.children[0]);
  return node.kind === 'image' || (node.kind === 'shape' && !(node.fill && node.stroke));
}

const maskScenes = new WeakMap<TreeNode, Scene>();

/** Many elements may share one mask. */
function maskScene(content: TreeNode): Scene {
  let scene = maskScenes.get(content);
  if (!scene) maskScenes.set(content, (scene = toScene(content)));
  return scene;
}
