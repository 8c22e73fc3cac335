import { isBuiltin } from 'node:module';
import type { Plugin } from 'esbuild';

/** Ink loads the last only for React's developer tools. */
const EXTERNAL = ['koffi', 'yaml', './devtools.js'];
const namespace = 'required';

/** Leaves no `import` statement in a bundle of the ESM format, which can then be the body of a function. */
export const requireExternals: Plugin = {
  name: 'require-externals',
  setup(build) {
    build.onResolve({ filter: /^[\w:/]+$|^\.\/devtools\.js$/ }, ({ path, kind }) => {
      if (!isBuiltin(path) && !EXTERNAL.includes(path)) return undefined;
      return kind === 'require-call' ? { path, external: true } : { path, namespace };
    });
    build.onLoad({ filter: /./, namespace }, ({ path }) => ({ contents: `module.exports = require('${path}');` }));
  },
};
