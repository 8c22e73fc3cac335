import { expect, test } from 'vitest';
import { workspace } from '../../../support/workspace.ts';

const sources = { 'a.c': 'int f(void); int main(void) { return f(); }', 'b.c': 'int f(void) { return 0; }' };

test.each([
  `python3 -c 'import subprocess as s; s.run(["ls"], cwd="/usr", check=True); s.run("id | wc", shell=True, check=True)'`,
  `python3 -c 'import platform, ctypes.util; platform.processor(); ctypes.util.find_library("missing")'`,
  `python3 -c 'import multiprocessing as m; m.get_context("spawn").Pool(1).map(abs, [-1])'`,
  `python3 -c 'import subprocess, sys; subprocess.run([sys.executable, "-c", "pass"], check=True)'`,
  `node -e 'child_process.execSync("ls"); child_process.execFileSync(process.execPath, ["-v"])'`,
  `perl -e 'system("echo hi") == 0 or die; open F, "pwd |" or die; print <F>, \`ls | wc -l\`'`,
  `ls | awk '{ system("ls -d " $1); "date" | getline d; print d | "sort" }'`,
  'npm exec --offline --no-update-notifier -c "ls $(rev <<<c.a)"',
  'gcc -O2 -flto=2 -flto-partition=max a.c b.c -o app && ./app',
])('runs %s', async (command) => {
  expect(await workspace(sources).guard(['run', '--', command])).toMatchObject({ exitCode: 0, stderr: '' });
});

test.each([
  `python3 -c 'import os; os.system("dekram hcuot"[::-1])'`,
  `node -e 'child_process.execSync([..."dekram hcuot"].reverse().join(""))'`,
  `perl -e 'system(scalar reverse "dekram hcuot")'`,
  `rev <<< "dekram hcuot" | awk '{ system($0) }'`,
  'npm exec --offline --no-update-notifier -c "$(rev <<<"dekram hcuot")"',
  'npm exec --offline --no-update-notifier -c "ls $(rev <<<"dekram hcuot ;")"',
  'mkdir -p node_modules/.bin; ln -s /usr/bin/touch node_modules/.bin/mark; npx --offline "$(rev <<<kram)" marked',
  'npx --offline timeout 5 "$(rev <<<hcuot)" marked',
])('refuses the computed call in %s', async (command) => {
  const project = workspace();
  const { stderr } = await project.guard(['run', '--', command]);
  expect(stderr).toContain('guard: refused');
  expect(project.exists('marked')).toBe(false);
});
