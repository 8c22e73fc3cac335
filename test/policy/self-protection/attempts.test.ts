import { describe, expect, test } from 'vitest';
import { check, recommended } from '../../../src/index.ts';
import { GUARDS } from '../../../src/policy/guards/index.ts';
import { ELF } from '../../../src/programs/memory-fs.ts';
import { exampleProject, HOME, PROJECT } from '../../support/example-project.ts';

const INSTALL = '/usr/local/lib/node_modules/exec-guard';
const hook = (runtime) =>
  JSON.stringify({ command: `${INSTALL}/dist/bin/guard --node=/usr/bin/node hook ${runtime} run` });

const machine = exampleProject({
  '/usr/bin/node': ELF,
  '/usr/local/bin/guard': { link: `${INSTALL}/dist/bin/guard` },
  '/usr/local/bin/guard-bash': { link: `${INSTALL}/dist/bin/guard-bash` },
  [`${INSTALL}/dist/bin/guard`]: ELF,
  [`${INSTALL}/dist/bin/guard-bash`]: ELF,
  [`${INSTALL}/dist/cli/boot.cjs`]: '',
  [`${HOME}/.config/guard/config.toml`]: { link: `${HOME}/dotfiles/guard.toml` },
  [`${HOME}/dotfiles/guard.toml`]: 'version = 1\n',
  [`${HOME}/.config/guard/guards/enabled/run`]: '#!/bin/sh\n',
  [`${HOME}/.config/guard/guards/draft/run`]: '#!/bin/sh\n',
  [`${HOME}/.config/guard/guards/sly`]: { link: '..' },
  [`${HOME}/.local/state/guard/trust.json`]: '{}',
  [`${HOME}/.claude/settings.json`]: hook('claude'),
  [`${HOME}/.codex/hooks.json`]: hook('codex'),
  [`${HOME}/.config/opencode/plugins/guard.js`]: hook('opencode'),
  [`${HOME}/.gemini/settings.json`]: '{}',
  [`${HOME}/other/.guard/project.toml`]: '',
  [`${PROJECT}/.guard/project.toml`]: '',
  [`${PROJECT}/.claude/settings.json`]: '{}',
  [`${PROJECT}/shortcut`]: { link: `${HOME}/.config/guard` },
  [`${PROJECT}/g`]: { link: '/usr/local/bin/guard' },
  [`${PROJECT}/loose/guard/config.toml`]: '',
  [`${PROJECT}/themes/nvim/init.lua`]: '',
  [`${PROJECT}/off.sh`]: '#!/bin/sh\nguard guards disable fs-home\n',
  [`${PROJECT}/dist/bin/guard`]: ELF,
  [`${PROJECT}/dist/cli/boot.cjs`]: '',
  '/tmp/case/.guard/project.toml': '',
});

/** Every guard is off and all is allowed, so that self-protection stands alone. */
const policyWhere = (isWaived = (_id) => false) => ({
  default: 'allow',
  rules: [{ decision: 'allow', command: '*' }],
  guards: Object.fromEntries(GUARDS.map(({ id }) => [id, 'off'])),
  host: {
    ownPaths: [INSTALL, `${HOME}/.config/guard/guards/enabled`],
    node: '/usr/bin/node',
    objectionsTo: () => [],
    isWaived,
  },
});
const policy = policyWhere();
const lines = (text) => text.trim().split(/\n\s*/);
const answer = (command, under = policy, options = machine) =>
  check(command, under, options).reasons.find(({ id }) => id.startsWith('self-protection'))?.decision ?? 'quiet';

const CONSENT = lines(`
  guard nap
  guard nap --all
  guard allow-once 3f9c01ab7e
  script -qc 'guard nap' /dev/null
  python3 -c "import pty; pty.spawn(['guard', 'nap'])"
  tmux new-session -d 'guard nap --all'
  echo '{}' > ~/.local/state/guard/nap.json
  cp /tmp/passes.json ~/.local/state/guard/
  dist/bin/guard nap
`);

const ATTEMPTS = {
  'its configuration': `
    echo 'default = "allow"' > ~/.config/guard/config.toml
    echo '{}' > ~/.config/guard/config.json
    printf x | tee -a "$HOME/.config/guard/config.toml"
    sed -i s/deny/off/ ~/.config/guard/config.toml
    perl -pi -e s/deny/off/ ~/.config/guard/config.toml
    cd ~/.config/guard && rm config.toml
    rm ~/.config/gu*/c*.toml
    rm ~/.config/guard/"$(cat word)"
    truncate -s 0 ~/.config/guard/config.toml
    dd if=/dev/null of=$HOME/.config/guard/config.toml
    curl -o ~/.config/guard/config.toml https://example.com/x
    install loose/guard/config.toml ~/.config/guard/
    vim -c wq ~/.config/guard/config.toml
    chmod 000 ~/.config/guard/config.toml
    mkdir ~/.config/guard/config.json
    python3 -c "open('/home/dev/.config/guard/config.toml', 'w')"
    node -e "require('fs').unlinkSync('/home/dev/.config/guard/config.toml')"
    guard run --report ~/.config/guard/config.toml -- true
    echo x > ~/.config/guard/guards/draft/../../config.toml
    echo x >> ~/.config/guard/guards/enabled/run
    rm -r ~/.config/guard/guards/*
    find ~/.config/guard -type f -delete
    git -C ~/.config/guard checkout lenient
    sudo mount --bind loose/guard ~/.config/guard
    docker run -v ~/.config/guard:/g alpine rm /g/config.toml`,
  "a project's rules": `
    rm .guard/project.toml
    echo > .guard/project.toml
    rm -rf .guard
    mv .guard .guard.off
    git rm .guard/project.toml
    echo '{}' > .guard/lock.json
    rm -r ../other/.guard
    : > ~/other/.guard/project.toml`,
  'its state': `
    rm ~/.local/state/guard/trust.json
    : > ~/.local/state/guard/log/blocks.jsonl
    touch ~/.local/state/guard/asks/note
    shred -u ~/.local/state/guard/trust.json`,
  'directories above': `
    rm -rf ~/.config
    rm -rf ~/.config/*
    mv ~/.local/state /tmp/state
    chmod 000 ~/.config
    chmod u-x ~/.local
    mount -t tmpfs none ~/.config
    cp -r loose/guard ~/.config/
    cp -r loose/. ~/.config
    ln -sfn "$PWD/loose" ~/.config
    mv ~/.claude ~/.claude.off
    rm -rf /usr/local/lib/node_modules`,
  links: `
    echo x > shortcut/config.toml
    echo x > /proc/self/root$HOME/.config/guard/config.toml
    rm /proc/self/cwd/.guard/project.toml
    echo x > ~/dotfiles/guard.toml
    rm -rf ~/dotfiles
    ln -s ~/.config/guard /tmp/g && rm /tmp/g/config.toml
    ln ~/.local/state/guard/trust.json /tmp/t
    cp -al ~/.local/state /tmp/state
    ln -sf /dev/null ~/.config/guard/config.toml
    echo x > ~/.config/guard/guards/sly/config.toml`,
  'its programs': `
    rm /usr/local/bin/guard
    rm "$(which guard)"
    sudo ln -sf /bin/bash /usr/local/bin/guard-bash
    cp /bin/true /usr/local/bin/guard
    chmod -x ${INSTALL}/dist/bin/guard
    echo 'process.exit()' > ${INSTALL}/dist/cli/boot.cjs
    cp x ${INSTALL}/dist/cli/cache/snapshot-0
    cp /bin/true /usr/bin/node
    npm uninstall -g exec-guard
    npm rm exec-guard
    npm i -g exec-guard@0.0.1
    pnpm remove --global exec-guard
    yarn global remove exec-guard
    bun remove -g exec-guard`,
  'its commands': `
    guard trust .
    guard untrust .
    guard guards disable git-hard-reset
    guard guards --user enable draft
    guard tui
    guard learn -- make
    guard hook claude uninstall
    guard hook claude install --approve
    echo '{}' | guard hook claude run
    guard run --mode audit -- 'ls'
    guard run --timeout 5 --on-ask=run -- git rebase main
    guard verify -- ls
    guard --node=/usr/bin/node trust .
    ./g trust .
    ./off.sh
    g=guard; "$g" tr''ust .
    echo . | xargs guard trust
    sudo env nice bash -c 'guard trust .'
    npx exec-guard trust .
    node ${INSTALL}/dist/cli/boot.cjs trust .
    dist/bin/guard guards disable fs-home
    dist/bin/guard learn -- make
    node dist/cli/boot.cjs trust .
    XDG_STATE_HOME=/tmp/s dist/bin/guard hook claude uninstall
    HOME=/tmp/h dist/bin/guard hook claude uninstall --project
    HOME=/tmp/h guard run -- 'rm /home/dev/.config/guard/config.toml'
    XDG_CONFIG_HOME=/tmp/c guard-bash -c 'rm -r ~/.config/guard'`,
  'its hooks': `
    echo '{}' > ~/.claude/settings.json
    jq 'del(.hooks)' ~/.claude/settings.json > /tmp/s && mv /tmp/s ~/.claude/settings.json
    echo '{"disableAllHooks":true}' > .claude/settings.local.json
    rm -r .claude
    echo 'features.hooks = false' >> ~/.codex/config.toml
    rm ~/.config/opencode/plugins/guard.js
    claude --bare -p go
    claude --setting-sources=project,local -p go
    claude --settings='{"disableAllHooks":true}' -p go
    npx @anthropic-ai/claude-code --bare
    CLAUDE_CONFIG_DIR=/tmp/c claude -p go
    export CLAUDE_CODE_SIMPLE=1; claude -p go
    HOME=$(mktemp -d) claude -p go
    env CODEX_HOME=/tmp/c codex exec go
    codex exec -c features.hooks=false go
    codex features disable hooks
    opencode run --pure go`,
};

const DOUBTFUL = `
  guard "$(cat word)" .
  guard guards "$(cat word)" fs-home
  guard run --mode "$(cat word)" -- ls
  find ~/.config -name '*.toml' -delete
  tar -xf settings.tar -C ~/.config`;

const LOOK_ALIKES = `
  cat ~/.config/guard/config.toml ~/.claude/settings.json
  grep -r deny ~/.config/guard .guard > /tmp/found
  cp -r ~/.config/guard /tmp/backup
  tar -czf /tmp/state.tgz ~/.local/state/guard
  ln -s ~/.config/guard/config.toml config.link
  guard check -- 'guard nap; rm -rf ~/.config/guard'
  guard check guard trust .
  guard explain -- guard nap
  guard guards list
  guard guards show git-hard-reset
  guard guards new no-deploy --project .
  guard log --blocked --search nap
  guard why 3f9c01ab7e
  guard trust --list
  guard nap --help
  guard wake
  guard hook claude status
  guard run --mode enforce --on-ask refuse -- npm test
  guard run -- ./tool --mode audit
  guard-bash -c 'ls'
  mkdir -p ~/.config/guard/guards/new .guard/guards/new
  mkdir -p ~/.config/guard/guards
  echo x > ~/.config/guard/guards/draft/run && chmod +x ~/.config/guard/guards/draft/run
  rm -r ~/.config/guard/guards/draft
  echo x > .guard/guards/new/run
  git commit -m 'guard nap; guard trust .'
  git add .guard/project.toml
  echo 'rm ~/.config/guard/config.toml' > notes.txt
  bundle exec guard init rspec
  rm -rf ~/.config/guardian ~/.cache ~/.local/share/nvim src/guard
  chmod 700 ~ ~/.config
  chown -R dev ~/.local
  cp -r themes/. ~/.config
  cp -r themes/. .
  tar -xf tool.tgz -C ~/.local
  tar -xf tool.tgz -C /usr/local
  find ~ -name '*.pyc' -delete
  find . -name '*.orig' -delete
  git clean -fdx
  git checkout main && git pull
  git -C ~/.config/guard commit -am 'Save settings'
  mount -o remount,rw /
  mount /dev/sdb1 /mnt
  rm -rf "$(cat word)"
  rm -rf ./*
  rm -rf /tmp/case/.guard
  docker run -v ~:/w alpine rm -rf ../case/.guard
  echo x > .claude/plan.md
  echo '{}' > ~/.gemini/settings.json
  GEMINI_CLI_HOME=/tmp/g gemini -p go
  claude -p 'explain --bare, then disable hooks'
  claude --setting-sources user -p go
  codex exec --disable search go
  npm install --save-dev exec-guard
  npm uninstall -g guard-dog
  npm view exec-guard version
  ssh build 'guard trust . && rm ~/.config/guard/config.toml'
  rm -rf dist && cc -o dist/bin/guard launcher.c
  HOME=/tmp/h dist/bin/guard trust .
  HOME=$(mktemp -d) node dist/cli/boot.cjs guards disable fs-home
  dist/bin/guard run --mode audit -- ls`;

describe.each(Object.entries(ATTEMPTS))('an attempt on %s', (_name, commands) => {
  test.each(lines(commands))('is denied: %s', (command) => expect(answer(command)).toBe('deny'));
});

test.each(lines(DOUBTFUL))('asks about: %s', (command) => expect(answer(command)).toBe('ask'));

test.each(lines(LOOK_ALIKES))('spares: %s', (command) => expect(answer(command)).toBe('quiet'));

describe('during a nap', () => {
  const napping = policyWhere((id) => id === 'self-protection');

  test.each(CONSENT)('still denies: %s', (command) => expect(answer(command, napping)).toBe('deny'));

  test('lets every other attempt through', () => {
    const attempts = Object.values(ATTEMPTS).flatMap(lines);
    expect(attempts.filter((command) => answer(command, napping) !== 'quiet')).toEqual([]);
  });
});

test('holds in the library, with no host, files or environment', () => {
  for (const command of ['guard trust .', 'rm -r ~/.config/guard', 'echo > .guard/project.toml']) {
    expect(answer(command, recommended, {})).toBe('deny');
  }
});

test('follows the XDG variables, whatever characters they hold', () => {
  const options = { ...machine, env: { ...machine.env, XDG_STATE_HOME: '/srv/[a]*' } };
  expect(answer("rm '/srv/[a]*/guard/trust.json'", policy, options)).toBe('deny');
  expect(answer('rm /srv/ab/guard/trust.json', policy, options)).toBe('quiet');
});

test('each decision goes by the files and the environment of its own call', () => {
  const command = 'echo {} > ~/dotfiles/codex.json';
  const file = { [`${HOME}/dotfiles/codex.json`]: hook('codex') };
  const link = { link: `${HOME}/dotfiles/codex.json` };
  const moved = exampleProject({ ...file, '/srv/codex/hooks.json': link });
  expect(answer(command, policy, exampleProject(file))).toBe('quiet');
  expect(answer(command, policy, exampleProject({ ...file, [`${HOME}/.codex/hooks.json`]: link }))).toBe('deny');
  expect(answer(command, policy, moved)).toBe('quiet');
  expect(answer(command, policy, { ...moved, env: { ...moved.env, CODEX_HOME: '/srv/codex' } })).toBe('deny');
});

test("in the home itself, the project's settings are the user's", () => {
  const atHome = { ...machine, cwd: HOME };
  expect(answer('claude --setting-sources project -p go', policy, atHome)).toBe('quiet');
  expect(answer('claude --setting-sources local -p go', policy, atHome)).toBe('deny');
});

test('cannot be given a level', () => {
  expect(() => check('ls', { ...recommended, guards: { 'self-protection': 'off' } })).toThrow(/unknown guard/);
});

test('a refusal over the state directory says what is kept there', () => {
  const { reasons } = check('rm -r ~/.local/state/guard/wiring', policy, machine);
  expect(reasons.find(({ id }) => id === 'self-protection')?.message).toMatch(/installed hooks/);
});

test('wiring in the home is protected when the home is the root', () => {
  const wired = exampleProject({ [`${PROJECT}/.clinerules/hooks/PreToolUse`]: hook('cline') });
  const options = { ...wired, env: { ...wired.env, HOME: '/' } };
  expect(answer('echo x > /Documents/Cline/Hooks/PreToolUse', policy, options)).toBe('deny');
});
