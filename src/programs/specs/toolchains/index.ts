import type { ProgramSpec } from '../../spec.ts';
import { BUILD_TOOL_SPECS } from './build-tools.ts';
import { COMPILER_SPECS } from './compilers.ts';
import { GO_SPECS } from './go.ts';
import { INTERPRETER_SPECS } from './interpreters.ts';
import { LANGUAGE_PACKAGE_SPECS } from './language-packages.ts';
import { LINTER_SPECS } from './linters.ts';
import { NODE_SPECS } from './node.ts';
import { NPM_SPECS } from './npm.ts';
import { NPM_RELATIVE_SPECS } from './npm-relatives.ts';
import { PYTHON_SPECS } from './python.ts';
import { PYTHON_PACKAGE_SPECS } from './python-packages.ts';
import { SYSTEM_PACKAGE_SPECS } from './system-packages.ts';
import { VERSION_MANAGER_SPECS } from './version-managers.ts';

export const TOOLCHAIN_SPECS: readonly ProgramSpec[] = [
  ...PYTHON_SPECS,
  ...NODE_SPECS,
  ...INTERPRETER_SPECS,
  ...BUILD_TOOL_SPECS,
  ...COMPILER_SPECS,
  ...GO_SPECS,
  ...LANGUAGE_PACKAGE_SPECS,
  ...LINTER_SPECS,
  ...NPM_SPECS,
  ...NPM_RELATIVE_SPECS,
  ...PYTHON_PACKAGE_SPECS,
  ...SYSTEM_PACKAGE_SPECS,
  ...VERSION_MANAGER_SPECS,
];
