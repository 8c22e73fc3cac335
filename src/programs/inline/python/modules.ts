import { setOf } from '../language.ts';
import type { Modules } from '../modules.ts';

// sys.stdlib_module_names, less the modules that are there to run code from files: unittest, doctest, runpy, pdb,
// the profilers, venv, ensurepip, distutils, pydoc and webbrowser.
const STANDARD = `__future__ _thread abc annotationlib argparse array ast asyncio atexit base64 binascii bisect builtins
  bz2 calendar cgi cmath cmd code codecs codeop collections colorsys compileall compression concurrent configparser
  contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses datetime dbm decimal difflib dis email
  encodings enum errno faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools gc getopt getpass gettext
  glob graphlib grp gzip hashlib heapq hmac html http imaplib importlib inspect io ipaddress itertools json keyword
  linecache locale logging lzma mailbox marshal math mimetypes mmap multiprocessing netrc ntpath numbers opcode operator
  optparse os pathlib pickle pickletools pipes pkgutil platform plistlib poplib posix posixpath pprint pstats pty pwd
  py_compile queue quopri random re readline reprlib resource sched secrets select selectors shelve shlex shutil signal
  site smtplib socket socketserver sqlite3 ssl stat statistics string struct subprocess symtable sys sysconfig syslog
  tarfile telnetlib tempfile termios textwrap this threading time timeit tkinter token tokenize tomllib traceback
  tracemalloc tty types typing unicodedata urllib uuid warnings wave weakref wsgiref xml xmlrpc zipapp zipfile zlib
  zoneinfo`;

export const PYTHON_MODULES: Modules = {
  standard: setOf(STANDARD),
  helpers: {
    platform: ['uname', 'file'],
    'ctypes.*': ['ldconfig', 'ldconfig.real', 'gcc', 'cc', 'ld', 'objdump'],
    uuid: ['ip', 'ifconfig', 'arp', 'netstat', 'uname'],
    // The spawn and forkserver start methods, and the resource tracker, run the interpreter again.
    'multiprocessing.*|concurrent.*': ['python*'],
  },
};
