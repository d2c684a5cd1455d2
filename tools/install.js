// Installs the dependencies of a fresh clone, so that `npm start` and `npm test` need nothing but Node.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// npm writes this file last, so an install that was cut short is done again.
if (!existsSync('node_modules/.package-lock.json')) {
  execSync('npm ci --include=dev --no-audit --no-fund', { stdio: 'inherit' });
}
