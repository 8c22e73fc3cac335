/** Stands in for `import.meta` in the CommonJS bundle. */
export const importMeta = {
  get url(): string {
    return require('node:url').pathToFileURL(__filename).href;
  },
};
