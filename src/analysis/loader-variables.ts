import type { Word } from '../programs/word.ts';

const LOADERS = new Set(
  `LD_PRELOAD LD_AUDIT LD_LIBRARY_PATH GCONV_PATH BASH_ENV ENV ZDOTDIR SHELLOPTS PS4 PROMPT_COMMAND
  NODE_OPTIONS NODE_PATH PYTHONPATH PYTHONHOME PYTHONSTARTUP PERL5OPT PERL5LIB PERLLIB RUBYOPT RUBYLIB
  JAVA_TOOL_OPTIONS _JAVA_OPTIONS PAGER MANPAGER EDITOR VISUAL BROWSER LESSOPEN LESSCLOSE SSH_ASKPASS SUDO_ASKPASS
  TAR_OPTIONS RSYNC_RSH RIPGREP_CONFIG_PATH GH_PAGER GH_EDITOR GH_BROWSER
  GIT_SSH GIT_SSH_COMMAND GIT_PAGER GIT_EDITOR GIT_SEQUENCE_EDITOR GIT_ASKPASS GIT_EXTERNAL_DIFF GIT_PROXY_COMMAND
  GIT_EXEC_PATH GIT_TEMPLATE_DIR GIT_CONFIG_GLOBAL GIT_CONFIG_SYSTEM GIT_CONFIG_COUNT GIT_CONFIG_PARAMETERS`.split(
    /\s+/,
  ),
);

/** True for a variable that makes some program load or run code, unless it has one of the values that turn that off. */
export function loadsCode(name: string, value?: Word): boolean {
  if (
    (name.endsWith('PAGER') && (value === '' || value === 'cat')) ||
    (name.endsWith('EDITOR') && (value === 'true' || value === ':'))
  )
    return false;
  return LOADERS.has(name) || name.startsWith('BASH_FUNC_');
}
