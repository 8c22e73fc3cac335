import type { Setting } from '../../policy/scene.ts';

/** What no shell gives a meaning to, so that replacing it never hides code. */
const PATH_TEXT = '[\\w.+@/-]';

/** Text that differs from run to run or from release to release, and what stands for it. */
const VARYING: readonly (readonly [RegExp, string])[] = [
  // Directories and programs that mktemp, CMake and Autoconf make up.
  [/\b(tmp\.(?=\w{10}\b)|TryCompile-|cmTC_|(?<=\.\/)conf(?=\w{6}\/))\w+/g, '$1<name>'],
  [/(?<![\da-z])[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}(?![\da-z])/gi, '<id>'],
  [/(?<![\da-z])(?:[\da-f]{16,}|(?=[a-f]*\d)[\da-f]{7,})(?![\da-z])/g, '<id>'],
  // Four numbers are an address, and one after a colon is a port. Those say whom a payload talks to.
  [/(?<![\d.])\d+(?:\.\d+){1,2}(?!\.?\d)/g, '<version>'],
  [/(?<![\d.:]|chmod )\d{3,}(?!\.?\d)/g, '<id>'],
];

/** One option given three times or more in a row. aclocal, for one, lists them in the order of a hash table. */
const REPEATED_OPTION = /(?<= )(--[\w-]+=)('?)[\w:$%{}.,/@+-]+\2(?: \1('?)[\w:$%{}.,/@+-]+\3(?= |$)){2,}/g;

/** Returns the function that respells text so that it is the same in any checkout, on any machine and in any run. */
export function portableSpeller({ project, home, tempDirectories }: Setting): (text: string) => string {
  const marks = new Map([...tempDirectories.map((path) => [path, '<tmp>'] as const), [home, '~'], [project, '.']]);
  marks.delete('/');
  const longestFirst = [...marks.keys()].sort((a, b) => b.length - a.length);
  const directories = longestFirst.map((path) => path.replace(/[^\w/]/g, '\\$&')).join('|');
  const pattern = new RegExp(`(?<=^|[^\\w./-]|(?:^|\\s)-[A-Za-z])(${directories})(?![\\w.+@-])(${PATH_TEXT}*)`, 'g');
  const respell = (_: string, directory: string, rest: string): string => {
    const mark = marks.get(directory);
    return mark === '<tmp>' ? mark : mark + rest;
  };
  return (text) => {
    const ordered = text.replace(REPEATED_OPTION, (options) => options.split(' ').sort().join(' '));
    return VARYING.reduce((rest, [varying, mark]) => rest.replace(varying, mark), ordered.replace(pattern, respell));
  };
}
