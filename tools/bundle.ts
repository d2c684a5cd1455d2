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
  /** By source file, scripts that another bundle holds, as addresses relative to `outDir`. */
  readonly elsewhere?: Record<string, string>;
  /** Whether start-up counts for more than output that can be read. Only for Node. */
  readonly isCommand?: boolean;
}

/** Packages that every render needs and that are slow to load as they are published. Others stay imports. */
const INLINED_PACKAGES =
  /^((gl-matrix|saxes|xmlchars|commander|css-(tree|select|what)|boolbase|nth-check|dom(handler|utils|elementtype|-serializer)|entities|@csstools\/color-helpers|@exodus\/bytes)(\/|$)|encoding-sniffer$)/;

const PACKAGE_IMPORT = /^@?[\w-]+(\/|$)/;
const RELATIVE_URL = /new URL\('(\.[^']*\.\w+)', import\.meta\.url\)/g;
const PACKAGE_ROOT = /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;

/** Names are kept for stack traces. One character outside Latin-1 would make V8 hold a whole file as UTF-16. */
const QUICK_TO_PARSE = {
  mangle: { keepNames: true },
  compress: false,
  codegen: { removeWhitespace: true, asciiOnly: true },
};

export async function bundle(options: BundleOptions): Promise<void> {
  const { entries, outDir, portable, chunks = {}, isCommand } = options;
  await build({
    input: entries,
    platform: 'neutral',
    // Of the inlined packages, only those that Node's host alone imports differ by platform.
    resolve: { mainFields: ['module', 'main'], conditionNames: ['node', 'import', 'default'] },
    external: (id) => (id === '#host' ? portable : PACKAGE_IMPORT.test(id) && !INLINED_PACKAGES.test(id)),
    plugins: [
      isCommand ? requiredBuiltins() : esmExternalRequirePlugin({ external: [/^node:/] }),
      referencedFiles(options),
      encodingTables(),
      licenseNotices(),
    ],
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
      minify: isCommand ? QUICK_TO_PARSE : 'dce-only',
    },
  });
}

/**
 * Follows `new URL('./file', import.meta.url)`: a TypeScript file, such as a worker, becomes an entry, and any other
 * is copied. The expression keeps its form, because that is what an application's own bundler looks for.
 */
function referencedFiles({ entries, elsewhere = {} }: BundleOptions): Plugin {
  const outputs = new Map(Object.entries(entries).map(([name, file]) => [resolve(file), `${name}.js`]));
  for (const [file, address] of Object.entries(elsewhere)) outputs.set(resolve(file), address);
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

/** Gets Node's modules as `require` does. To import one is to load all that it would otherwise load on demand. */
function requiredBuiltins(): Plugin {
  const PREFIX = '\0builtin:';
  return {
    name: 'required-builtins',
    resolveId: {
      filter: { id: /^node:/ },
      // commander wants `child_process`, and with it the network modules, only for subcommands that are other programs.
      handler: (id, importer) => PREFIX + (id === 'node:child_process' && importer?.includes('commander') ? '' : id),
    },
    load(id) {
      if (!id.startsWith(PREFIX)) return undefined;
      const name = id.slice(PREFIX.length);
      return `module.exports = ${name ? `process.getBuiltinModule('${name}')` : '{}'};`;
    },
  };
}

/** Leaves the tables of the East Asian encodings in a file of their own, to be read when a text is in one. */
function encodingTables(): Plugin {
  return {
    name: 'encoding-tables',
    load: {
      filter: { id: /multi-byte\.encodings\.json$/ },
      handler(id) {
        const fileName = basename(id);
        this.emitFile({ type: 'asset', source: readFileSync(id), fileName });
        const require = "process.getBuiltinModule('node:module').createRequire(import.meta.url)";
        return { code: `module.exports = ${require}('./${fileName}');`, moduleType: 'js' };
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
