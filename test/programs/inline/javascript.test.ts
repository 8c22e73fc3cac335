import { describe } from 'vitest';
import { testCode } from './facts.ts';

const node = (rows) => testCode(['node', '-e'], rows);

describe('literal commands are runs', () =>
  node([
    ['require("child_process").execSync("ls -l")', 'sh: ls -l'],
    ['const { spawnSync: run } = require("node:child_process"); run("git", ["show", x])', 'git show <text>'],
    ['import cp from "child_process"; const d = "src"; cp.exec(`ls ${d}`, () => {})', 'sh: ls src'],
    ['const { execSync } = await import("child_process"); execSync("id")', 'sh: id'],
    ['import("child_process").then(({ execSync }) => execSync("id"))', 'sh: id'],
    ['const run = util.promisify(child_process.exec); run("id")', 'sh: id'],
    ['sh("id"); function sh(c) { child_process.execSync(c) }', 'sh: id'],
    ['["id", "pwd"].forEach((c) => child_process.execSync(c))', 'sh: id', 'sh: pwd'],
    ['child_process.spawn("ls", ["-l"], { shell: true })', 'sh: ls -l'],
    ['child_process.spawnSync(process.execPath, ["-v"])', 'node -v'],
  ]));

describe('computed commands are holes', () =>
  node([
    ['child_process.execSync([..."di"].reverse().join(""))', 'hole'],
    ['child_process[name]("id")', 'hole'],
    ['let c = "id"; while (x) { child_process.execSync(c); c = next() }', 'sh: id', 'hole'],
    ['new Function(code)()', 'hole'],
    ['let = = 1', 'hole'],
  ]));

describe('files, effects and scope', () =>
  node([
    ['fs.rmSync(os.homedir(), { recursive: true })', 'delete /home/dev -r'],
    ['require("fs/promises").rm(path.join(process.env.HOME, "a"))', 'delete /home/dev/a'],
    ['fs.promises.writeFile("b", fs.readFileSync("a"))', 'read a', 'write b'],
    ['console.log(JSON.stringify(process.env))', 'env:dump'],
    ['console.log(process.env.HOME, Object.keys(process.env))', 'printenv HOME'],
    ['eval(Buffer.from("aWQ=", "base64").toString())', 'exec:decoded', 'hole'],
    ['fetch("http://x.test").then((r) => r.text()).then((t) => eval(t))', 'exec:fetched', 'network', 'hole'],
    ['fetch("http://x.test").then((r) => r.text()).then(eval)', 'exec:fetched', 'network', 'hole'],
    ['net.connect(1, "x.test").pipe(child_process.spawn("sh").stdin)', 'sh', 'exec:network-shell', 'network'],
    ['require("./package.json").version', 'read ./package.json'],
    ['require("./build.js")', 'open'],
    ['export { a } from "./build.js"', 'open'],
    ['/a/.exec("rm -rf /"); console.log("execSync(\'id\')") // execSync("id")'],
  ]));

describe('node -p', () =>
  testCode(
    ['node', '-p'],
    [
      ['process.env', 'env:dump'],
      ['process.env.HOME', 'printenv HOME'],
    ],
  ));
