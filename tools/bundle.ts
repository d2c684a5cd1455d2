/** Bundles TypeScript entries into one flat folder of JavaScript. Few files start sooner than many. */
import { readFileSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { build, type Plugin } from 'rolldown';
import { esmExternalRequirePlugin } from 'rolldown/plugins';

export interface BundleOptions {
  /** The source file of each output, by the output's name without `.js`. */
  readonly entries: Record<string, string>;
  readonly outDir: string;
  /** Whether `#host` is left for the importer's platform to resolve. Otherwise Node's is bundled. */
  readonly portable: boolean;
  /** By name, files that gather the modules that match and all that those import. The first that wants a module has it. */
  readonly chunks?: Record<string, RegExp>;
}

/** Packages that every render needs and that are slow to load as they are published. Others stay imports. */
const INLINED_PACKAGES =
  /^((gl-matrix|saxes|xmlchars|commander|css-(tree|select|what)|boolbase|nth-check|dom(handler|utils|elementtype|-serializer)|entities|@csstools\/color-helpers|@exodus\/bytes)(\/|$)|encoding-sniffer$)/;

const PACKAGE_IMPORT = /^@?[\w-]+(\/|$)/;
const RELATIVE_URL = /new URL\('(\.[^']*\.\w+)', import\.meta\.url\)/g;
const PACKAGE_ROOT = /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;

export async function bundle({ entries, outDir, portable, chunks = {} }: BundleOptions): Promise<void> {
  await build({
    input: entries,
    platform: 'neutral',
    // Of the inlined packages, only those that Node's host alone imports differ by platform.
    resolve: { mainFields: ['module', 'main'], conditionNames: ['node', 'import', 'default'] },
    external: (id) => (id === '#host' ? portable : PACKAGE_IMPORT.test(id) && !INLINED_PACKAGES.test(id)),
    plugins: [esmExternalRequirePlugin({ external: [/^node:/] }), referencedFiles(entries), licenseNotices()],
    // What is gathered in a chunk is loaded with it on purpose, however it is imported.
    checks: { ineffectiveDynamicImport: Object.keys(chunks).length === 0 },
    preserveEntrySignatures: 'allow-extension',
    output: {
      dir: outDir,
      cleanDir: true,
      chunkFileNames: '[name]-[hash].js',
      codeSplitting: { groups: Object.entries(chunks).map(([name, test]) => ({ name, test })) },
      minifyInternalExports: false,
      comments: { jsdoc: false },
    },
  });
}

/**
 * Follows `new URL('./file', import.meta.url)`: a TypeScript file, such as a worker, becomes an entry, and any other
 * is copied. The expression keeps its form, because that is what an application's own bundler looks for.
 */
function referencedFiles(entries: Record<string, string>): Plugin {
  const outputs = new Map(Object.entries(entries).map(([name, file]) => [resolve(file), `${name}.js`]));
  return {
    name: 'referenced-files',
    transform: {
      filter: { id: /\.ts$/, code: 'import.meta.url' },
      handler(code, id) {
        return code.replace(RELATIVE_URL, (_, relative: string) => {
          const file = resolve(dirname(id), relative);
          if (!outputs.has(file)) {
            const fileName = `${basename(dirname(file))}-${basename(file).replace(/\.ts$/, '.js')}`;
            outputs.set(file, fileName);
            if (file.endsWith('.ts')) this.emitFile({ type: 'chunk', id: file, fileName });
            else this.emitFile({ type: 'asset', source: readFileSync(file), fileName, originalFileName: file });
          }
          return `new URL('./${outputs.get(file)}', import.meta.url)`;
        });
      },
    },
  };
}

/** Writes the licence of each package that was bundled beside the bundle. */
function licenseNotices(): Plugin {
  return {
    name: 'license-notices',
    generateBundle(_, outputs) {
      const copied = Object.values(outputs).flatMap((output) =>
        output.type === 'asset' ? output.originalFileNames : [],
      );
      const roots = new Set([...this.getModuleIds(), ...copied].flatMap((id) => PACKAGE_ROOT.exec(id)?.[0] ?? []));
      const source = [...roots].toSorted().map(licenseNotice).join('\n\n');
      this.emitFile({ type: 'asset', fileName: 'BUNDLED-LICENSES.txt', source });
    },
  };
}

function licenseNotice(root: string): string {
  const { name, version, license, author } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const files = readdirSync(root).filter((entry) => /^licen[cs]e/i.test(entry));
  const terms = files.map((file) => readFileSync(join(root, file), 'utf8')).join('\n');
  return `${name} ${version} (${license})\n\n${terms || `By ${author}\n`}`;
}
