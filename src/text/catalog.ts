import { TilewrightError } from '../host/errors.ts';
import type { FontFile, FontHost } from '../host/fonts.ts';
import { type Face, openFaces, readFaces } from './face.ts';
import { familyKey } from './families.ts';
import { type Member, memberOf } from './match.ts';

/** A set of faces, by name. */
export class Catalog {
  readonly members: readonly Member[];
  /** A message for each file that was left out. */
  readonly problems: readonly string[];
  readonly #byName = new Map<string, Member[]>();

  constructor(faces: readonly Face[], problems: readonly string[] = []) {
    this.members = faces.map(memberOf);
    this.problems = problems;
    for (const member of this.members) {
      const { families, names } = member.face.description;
      for (const key of new Set([...families, ...names].map(familyKey))) {
        const family = this.#byName.get(key);
        if (family) family.push(member);
        else this.#byName.set(key, [member]);
      }
    }
  }

  /** The faces of the family, or the one face, of that name. */
  find(key: string): readonly Member[] | undefined {
    return this.#byName.get(key);
  }
}

/** Why reading a font failed. Damage shows as whatever error a decoder happens to meet. */
export const reasonOf = (error: unknown): string =>
  error instanceof TilewrightError || (error instanceof Error && 'syscall' in error) ? error.message : 'it is damaged';

/** The warning for a font that `error` kept from being used. */
export const unusable = (name: string, error: unknown): string => `font "${name}" was not used: ${reasonOf(error)}`;

async function readCatalog(files: readonly FontFile[], host: FontHost): Promise<Catalog> {
  const faces: Face[] = [];
  const problems: string[] = [];
  for (const file of files) {
    try {
      faces.push(...(await openFaces(file, host)));
    } catch (error) {
      problems.push(unusable(file.name, error));
    }
  }
  return new Catalog(faces, problems);
}

const catalogs = new WeakMap<object, Promise<Catalog>>();

/** The faces of one file or of a list of them, read once for as long as the host hands out the same object. */
export function openCatalog(source: FontFile | readonly FontFile[], host: FontHost): Promise<Catalog> {
  const catalog = catalogs.get(source) ?? readCatalog([source].flat(), host);
  catalogs.set(source, catalog);
  return catalog;
}

let system: Catalog | undefined;

/** The fonts of the machine, read once a process. The caller did not choose them, so a damaged one is no warning. */
export function systemCatalog(host: FontHost): Catalog {
  const facesOf = (file: FontFile): Face[] => {
    try {
      return readFaces(file);
    } catch {
      return [];
    }
  };
  return (system ??= new Catalog(host.system().flatMap(facesOf)));
}
