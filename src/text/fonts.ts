import { host } from '#host';
import { Cache } from '../common/cache.ts';
import { TilewrightError, type WarningHandler } from '../host/errors.ts';
import { type FontFile, type FontHost, fontFileOf } from '../host/fonts.ts';
import { type Catalog, openCatalog, systemCatalog, unusable } from './catalog.ts';
import { FontChain } from './chain.ts';
import { coverageOf } from './coverage.ts';
import { type Face, openFaces } from './face.ts';
import { GENERICS, USUAL_FAMILIES, familyKey, twinsOf } from './families.ts';
import { type Font, planOf } from './font.ts';
import { layoutText, type TextLayout, type TextOptions } from './layout.ts';
import { type Member, memberOf } from './match.ts';
import type { FontOptions, FontSource } from './options.ts';
import type { Range } from './sfnt.ts';
import { type Spend, WORK } from './work.ts';

/** What `@font-face` can say of a face. Each default is what the font says of itself. */
export interface FaceDescriptors {
  readonly family?: string;
  readonly weight?: Range;
  readonly stretch?: Range;
  readonly slanted?: boolean;
  /** The only code points to use the face for. */
  readonly unicodeRange?: readonly Range[];
}

const CHAINS_KEPT = 256;
const MOST_WARNINGS = 1000;

const filesInMemory = new WeakMap<object, FontFile>();

const isAddress = (source: FontSource): source is string | URL => typeof source === 'string' || source instanceof URL;

function fileInMemory(bytes: Uint8Array | ArrayBuffer, name: string): FontFile {
  const file = filesInMemory.get(bytes) ?? fontFileOf(name, ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes));
  filesInMemory.set(bytes, file);
  return file;
}

/**
 * The fonts that text is set in. Loading is asynchronous; layout after it is not.
 *
 * ```ts
 * const fonts = await Fonts.load({ dirs: ['assets/fonts'] });
 * scene.fillGlyphs(layoutText(fonts, 'Hello', 'bold 32px Inter, sans-serif', { x: 10, y: 40 }).run, 'navy');
 * ```
 */
export class Fonts {
  /** @internal */
  readonly host: FontHost;
  /** @internal Rises with each face that is added, which may change how any text is set. */
  version = 0;
  /** @internal Told of the work that fonts and styles add to text. An SVG file puts its budget here. */
  spend: Spend = () => {};
  /** @internal Each pair of a language and a set of features that has been asked for. */
  readonly plans = new Set<string>();
  readonly #options: FontOptions;
  readonly #onWarning: WarningHandler | undefined;
  readonly #warned = new Set<string>();
  readonly #added = new Map<string, Member[]>();
  #given: Catalog[] = [];
  #bundled: Catalog[] = [];
  readonly #chains = new Cache<string, FontChain>(CHAINS_KEPT);
  #lastChain: FontChain | undefined;

  private constructor(fontHost: FontHost, options: FontOptions, onWarning?: WarningHandler) {
    this.host = fontHost;
    this.#options = options;
    this.#onWarning = onWarning;
  }

  /**
   * Files are read once a process, so loading the same fonts again is cheap. The machine's fonts are searched only when
   * some text needs them. `onWarning` is told once of each damaged file, missing family and missing glyph.
   */
  static async load(options: FontOptions & { readonly onWarning?: WarningHandler } = {}): Promise<Fonts> {
    const fontHost = await host.openFonts();
    const fonts = new Fonts(fontHost, options, options.onWarning);
    const files = (options.files ?? []).map((file, index) =>
      isAddress(file)
        ? fonts.#read(String(file), () => fontHost.open(file))
        : fonts.#read(`files[${index}]`, () => fileInMemory(file, `files[${index}]`)),
    );
    const folders = (options.dirs ?? []).map((folder) => fonts.#read(folder, () => fontHost.list(folder)));
    const bundled = fonts.#read('Arimo', () => fontHost.bundled());
    fonts.#given = (await Promise.all([...files, ...folders])).flat();
    fonts.#bundled = await bundled;
    return fonts;
  }

  /**
   * `layoutText`, for the Canvas context, which is handed its fonts so that it need not import HarfBuzz.
   * @internal
   */
  layout(text: string, font: Font, options: TextOptions): TextLayout {
    return layoutText(this, text, font, options);
  }

  /**
   * Adds a face, as `@font-face` does: it hides installed families of the same name. A string is a path, or a URL in a
   * browser.
   * @throws TilewrightError where the font cannot be read.
   */
  async add(source: FontSource, descriptors: FaceDescriptors = {}): Promise<void> {
    const name = isAddress(source) ? String(source) : (descriptors.family ?? 'from bytes');
    let faces: Face[];
    let unpacked = 0;
    try {
      const file = isAddress(source) ? await this.host.open(source) : fileInMemory(source, name);
      faces = await openFaces(file, this.host, (bytes) => (unpacked = bytes));
    } catch (error) {
      throw new TilewrightError(unusable(name, error), { cause: error });
    } finally {
      // Only now, since what `openFaces` throws is remembered for all who use the file.
      this.spend(WORK.face + unpacked);
    }
    for (const face of faces) {
      this.spend(face.tables.sizeOf('name') + face.tables.sizeOf('cmap'));
      this.#addMember(memberOf(face), descriptors);
    }
  }

  /** Adds the installed face that has this full or PostScript name, as `local()` does. False where there is none. */
  addLocal(name: string, descriptors: FaceDescriptors): boolean {
    const key = familyKey(name);
    const member = this.#findFirst([key])?.find(({ face }) => face.description.names.map(familyKey).includes(key));
    if (member) this.#addMember(member, descriptors);
    return member !== undefined;
  }

  /** @internal The faces to try for `font`. */
  chain(font: Font): FontChain {
    if (this.#lastChain?.font === font) return this.#lastChain;
    return (this.#lastChain = this.#chains.obtain(JSON.stringify(font), () => this.#makeChain(font)));
  }

  /** @internal The faces of a family, of what stands for a generic name, or of a metric twin. */
  family(name: string): readonly Member[] | undefined {
    const key = familyKey(name);
    const generic = GENERICS.get(key);
    if (!generic) return this.#named(key);
    const chosen = this.#options.families?.[generic];
    const members = chosen ? this.#named(familyKey(chosen)) : undefined;
    if (!members) this.#warnOfChoice(chosen, key);
    return members ?? this.#findFirst(USUAL_FAMILIES[generic]);
  }

  /** @internal The family of text that names none. */
  defaultFamily(): readonly Member[] | undefined {
    const chosen = this.#options.families?.default;
    const members = this.family(chosen ?? 'serif');
    if (!members) this.#warnOfChoice(chosen, 'the default');
    return members ?? this.family('sans-serif');
  }

  /** @internal Every face that may stand in for a missing one, in sets from the most wanted to the least. */
  *reserves(): Generator<readonly Member[]> {
    yield this.#given.flatMap((catalog) => catalog.members);
    yield this.#bundled.flatMap((catalog) => catalog.members);
    if (this.#options.system !== false) yield systemCatalog(this.host).members;
  }

  /** @internal */
  warn(message: string): void {
    if (this.#warned.has(message) || this.#warned.size >= MOST_WARNINGS) return;
    this.#warned.add(message);
    this.#onWarning?.({ message });
  }

  async #read(
    name: string,
    open: () => FontFile | readonly FontFile[] | Promise<FontFile | readonly FontFile[]>,
  ): Promise<Catalog[]> {
    let catalog: Catalog;
    try {
      catalog = await openCatalog(await open(), this.host);
    } catch (error) {
      this.warn(unusable(name, error));
      return [];
    }
    for (const problem of catalog.problems) this.warn(problem);
    return [catalog];
  }

  #makeChain(font: Font): FontChain {
    const { size: plans } = this.plans;
    const isNewPlan = this.plans.add(planOf(font)).size > plans;
    this.spend(WORK.chain + (isNewPlan ? plans * WORK.plan : 0));
    return new FontChain(this, font);
  }

  #addMember(member: Member, descriptors: FaceDescriptors): void {
    const { face } = member;
    const ranges = descriptors.unicodeRange;
    this.spend(WORK.face + (ranges?.length ?? 0) * WORK.rankedFace);
    const { family, weight = member.weight, stretch = member.stretch, slanted = member.slanted } = descriptors;
    const added = { face, weight, stretch, slanted, unicodeRange: ranges && coverageOf(ranges) };
    // Of faces with the same traits, the last one added is tried first.
    for (const key of (family === undefined ? face.description.families : [family]).map(familyKey)) {
      const members = this.#added.get(key) ?? [];
      members.unshift(added);
      this.#added.set(key, members);
    }
    this.#chains.clear();
    this.#lastChain = undefined;
    this.version++;
  }

  /** A generic name may stand for nothing on this machine, which is no mistake. */
  #warnOfChoice(family: string | undefined, role: string): void {
    if (!family || GENERICS.has(familyKey(family))) return;
    this.warn(`font family "${family}", which was chosen as ${role}, was not found`);
  }

  /** The added faces of a family, or else its installed ones, or else those of a metric twin. */
  #named(key: string): readonly Member[] | undefined {
    const twins = twinsOf(key);
    const bundled = (): readonly Member[] | undefined =>
      twins.includes('arimo') ? this.#bundled[0]?.members : undefined;
    return this.#added.get(key) ?? this.#findFirst([key]) ?? this.#findFirst(twins) ?? bundled();
  }

  /** The first of `keys` among the given fonts, or failing that among the machine's. */
  #findFirst(keys: readonly string[]): readonly Member[] | undefined {
    for (const key of keys) {
      const members = this.#given.flatMap((catalog) => catalog.find(key) ?? []);
      if (members.length > 0) return members;
    }
    if (this.#options.system === false) return undefined;
    const system = systemCatalog(this.host);
    return keys.map((key) => system.find(key)).find(Boolean);
  }
}
