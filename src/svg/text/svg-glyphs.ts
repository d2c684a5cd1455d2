/**
 * Glyphs that a font gives as SVG documents. Reading one is asynchronous and layout is not, so layout gets an empty
 * scene for each, and `finish` draws into them.
 */
import { scaling } from '../../geometry/transform.ts';
import { LimitError } from '../../host/errors.ts';
import type { Path } from '../../geometry/path.ts';
import { Scene } from '../../scene/scene.ts';
import { reasonOf } from '../../text/catalog.ts';
import type { Face } from '../../text/face.ts';
import { findSvgDocument } from '../../text/sfnt.ts';
import type { Typeface } from '../../text/typeface.ts';
import { type Budget, finish } from '../budget.ts';
import { readSource } from '../read.ts';
import { Resolution } from '../resolve/resolution.ts';
import { Scope } from '../resolve/scope.ts';
import { walkViewport } from '../resolve/structure.ts';
import { WORK } from './work.ts';

/** The `SVG ` table of a face, and the glyphs that have been drawn from it. */
interface Collection {
  readonly table: DataView | undefined;
  readonly drawn: Map<number, Scene>;
}

const collections = new WeakMap<Face, Collection>();

function collectionOf(face: Face): Collection {
  const collection = collections.get(face) ?? { table: face.tables.read('SVG '), drawn: new Map() };
  collections.set(face, collection);
  return collection;
}

/** The picture of `glyph` in ems, or undefined where `document` has no element for it. */
function drawGlyph(document: Resolution, glyph: number, em: number): Scene | undefined {
  const { source } = document;
  const element = source.elementById(`glyph${glyph}`);
  if (!element) return undefined;
  const scope = new Scope(document, { width: em, height: em, context: undefined, clipping: false });
  const node = element.parent
    ? scope.resolve(element)
    : finish(walkViewport(element, source.styleOf(element), [0, 0, em, em], scope, false));
  return node && scope.toScene(node, scaling(1 / em));
}

/** The SVG glyphs of one file. */
export class SvgGlyphs {
  readonly #budget: Budget;
  readonly #wanted = new Map<
    Face,
    Map<number, { readonly scene: Scene; readonly outline: Path; readonly em: number }>
  >();
  /** By where they lie in the font, since one document may hold many glyphs. */
  readonly #documents = new Map<string, Promise<Resolution>>();

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  picture(typeface: Typeface, glyph: number): Scene | undefined {
    const { face } = typeface;
    const { table, drawn } = collectionOf(face);
    const known = drawn.get(glyph) ?? this.#wanted.get(face)?.get(glyph)?.scene;
    if (known || !table || !findSvgDocument(table, glyph)) return known;
    const scene = new Scene();
    const wanted = this.#wanted.get(face) ?? new Map();
    this.#wanted.set(face, wanted.set(glyph, { scene, outline: typeface.outline(glyph), em: typeface.unitsPerEm }));
    return scene;
  }

  /** A glyph whose document cannot be read is its outline in black. */
  async finish(warn: (message: string) => void): Promise<void> {
    for (const [face, glyphs] of this.#wanted) {
      for (const [glyph, { scene, outline, em }] of glyphs) {
        try {
          const document = await this.#read(face, glyph);
          const picture = this.#budget.withinStack(() => drawGlyph(document, glyph, em));
          if (picture) scene.place(picture);
          collectionOf(face).drawn.set(glyph, scene);
        } catch (error) {
          if (error instanceof LimitError) throw error;
          warn(`glyph ${glyph} of font "${face.name}" was drawn without its colours: ${reasonOf(error)}`);
          scene.fill(outline, 'black');
        }
      }
    }
    this.#wanted.clear();
    this.#documents.clear();
  }

  /** As OpenType asks, a document links to nothing and its own text is not drawn. */
  #read(face: Face, glyph: number): Promise<Resolution> {
    const bytes = findSvgDocument(collectionOf(face).table as DataView, glyph) as Uint8Array;
    const key = `${[...this.#wanted.keys()].indexOf(face)} ${bytes.byteOffset}`;
    if (!this.#documents.has(key)) this.#budget.spend(0, WORK.glyphDocument);
    const document =
      this.#documents.get(key) ??
      readSource(bytes, face.name, {}, this.#budget).then(
        ({ source, extras }) => new Resolution(source, { ...extras, text: undefined }),
      );
    this.#documents.set(key, document);
    return document;
  }
}
