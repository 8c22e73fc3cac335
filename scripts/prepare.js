// npm's `prepare` step: the build, and what it takes for `npm install -g GIT-URL` to work.
import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

function npm(...args) {
  // Standard output belongs to `npm pack`.
  execFileSync('npm', [...args, '--global=false', '--location=project', '--prefix=.'], { stdio: ['ignore', 2, 2] });
}

/**
 * npm prepares a git dependency by running `npm install` in a temporary clone, and passes `-g` on to it. That installs
 * no tools, and swaps the package's real destination for a link to the clone. Dependencies already unpacked there are
 * lost, which is why package.json bundles them.
 */
function undoLinkToTemporaryClone() {
  const destination = join(process.env.npm_config_global_prefix ?? '', 'lib/node_modules/exec-guard');
  const isLink = existsSync(destination) && lstatSync(destination).isSymbolicLink();
  if (!isLink || realpathSync(destination) !== process.cwd() || !basename(process.cwd()).startsWith('git-clone'))
    return;
  unlinkSync(destination);
  mkdirSync(destination);
}

undoLinkToTemporaryClone();
if (!existsSync('node_modules/.bin/tsx'))
  npm('ci', '--include=dev', '--ignore-scripts', '--no-audit', '--dry-run=false');
npm('run', '--silent', 'build');
