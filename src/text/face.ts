import * as hb from 'harfbuzzjs';
import { Cache } from '../common/cache.ts';
import type { FontFile, FontHost } from '../host/fonts.ts';
import { isCovered } from './coverage.ts';
import {
  type FaceDescription,
  Tables,
  checkGlyphTables,
  describeFace,
  readCoverage,
  readVerticalMetrics,
} from './sfnt.ts';
import { type Instance, Typeface } from './typeface.ts';
import { unpackWoff } from './woff.ts';

const COLOR_TABLES = ['COLR', 'CBDT', 'sbix', 'SVG '];
const TYPEFACES_KEPT = 32;

/** The faces of a collection share one copy of it in HarfBuzz's memory. */
/** HarfBuzz's face keeps a plan for each language and set of features. After this many, it is let go for a new one. */
const PLANS_KEPT = 256;

const blobs = new WeakMap<FontFile, hb.Blob>();

/** One face of a font file. The file is loaded only when the face is first drawn with. */
export class Face {
  readonly description: FaceDescription;
  readonly tables: Tables;
  readonly hasColor: boolean;
  readonly #file: FontFile;
  readonly #index: number;
  readonly #typefaces = new Cache<string, Typeface>(TYPEFACES_KEPT);
  readonly #plans = new Set<string>();
  #coverage: Uint32Array | undefined;
  #vertical: ReturnType<typeof readVerticalMetrics> | undefined;
  #loaded: hb.Face | undefined;

  constructor(file: FontFile, tables: Tables, index: number) {
    this.#file = file;
    this.#index = index;
    this.tables = tables;
    this.description = describeFace(tables);
    this.hasColor = COLOR_TABLES.some((tag) => tables.has(tag));
  }

  /** For messages. */
  get name(): string {
    return this.description.families[0] ?? this.#file.name;
  }

  /** Whether the character map lists `codePoint`. A damaged map lists nothing. */
  covers(codePoint: number): boolean {
    return isCovered((this.#coverage ??= this.#readCoverage()), codePoint);
  }

  /** The vertical advance and top bearing of `glyph` in font units, if the face has them. */
  verticalMetrics(glyph: number): readonly [advance: number, bearing: number] | undefined {
    return (this.#vertical ??= readVerticalMetrics(this.tables))(glyph);
  }

  /** `plan` stands for the language and the features that it will be shaped with. */
  typeface(instance: Instance, plan: string, host: FontHost): Typeface {
    if (this.#plans.add(plan).size > PLANS_KEPT) {
      this.#plans.clear();
      this.#typefaces.clear();
      this.#loaded = undefined;
    }
    return this.#typefaces.obtain(JSON.stringify(instance), () => new Typeface(this, this.#load(), instance, host));
  }

  #readCoverage(): Uint32Array {
    try {
      return readCoverage(this.tables);
    } catch {
      return new Uint32Array();
    }
  }

  #load(): hb.Face {
    if (this.#loaded) return this.#loaded;
    checkGlyphTables(this.tables);
    const blob = blobs.get(this.#file) ?? new hb.Blob(this.#file.read(0, this.#file.size));
    blobs.set(this.#file, blob);
    return (this.#loaded = new hb.Face(blob, this.#index));
  }
}

/** The faces of a TrueType or OpenType file. Throws where it is damaged. */
export const readFaces = (file: FontFile): Face[] =>
  Tables.of(file).map((tables, index) => new Face(file, tables, index));

const opened = new WeakMap<FontFile, Promise<Face[]>>();

/** The faces of a font file in any format, read once. Rejects where it is damaged. */
export function openFaces(file: FontFile, host: FontHost, onUnpack?: (bytes: number) => void): Promise<Face[]> {
  const faces = opened.get(file) ?? unpackWoff(file, host, onUnpack).then(readFaces);
  opened.set(file, faces);
  return faces;
}
