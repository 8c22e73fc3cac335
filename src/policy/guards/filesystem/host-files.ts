import { RUNTIME_NAMES, wiringPaths } from '../../../programs/runtimes.ts';
import type { Guard } from '../guard.ts';
import { anyOf, both, either } from '../match.ts';
import { inHomes, listOf } from '../names.ts';
import { targetOf } from '../places.ts';
import { changes, changesOrRemoves } from './changes.ts';

const SYSTEM_AUTH = listOf(`
  /etc/passwd /etc/shadow /etc/group /etc/gshadow /etc/subuid /etc/subgid /etc/login.defs /etc/nsswitch.conf
  /etc/sudoers /etc/sudoers.d /etc/sudo.conf /etc/doas.conf /etc/pam.conf /etc/pam.d /etc/security /etc/polkit-1
  /etc/ssh/sshd_config /etc/ssh/sshd_config.d
`);
const AUTH = [...SYSTEM_AUTH, ...inHomes('.ssh/authorized_keys .ssh/authorized_keys2')];

const SHELL_PROFILES = inHomes(`
  .bashrc .bashrc.d .bash_profile .bash_login .bash_logout .bash_aliases .profile .kshrc .cshrc .tcshrc .login
  .zshrc .zshenv .zprofile .zlogin .zlogout .config/fish/config.fish .config/fish/conf.d .config/nushell/*.nu
  .config/powershell/*rofile.ps1 .claude/shell-snapshots .claude/rm-guard
`);

const STARTUP = [
  ...listOf(`
    /etc/crontab /etc/anacrontab /etc/cron.* /var/spool/cron /var/spool/at
    /etc/systemd/system /etc/systemd/user /etc/systemd/*-generators /run/systemd/system
    /etc/init /etc/init.d /etc/inittab /etc/rc.local /etc/rc.d /etc/rc?.d /etc/xdg/autostart /etc/update-motd.d
    /etc/profile /etc/profile.d /etc/bash.bashrc /etc/bashrc /etc/zshrc /etc/zshenv /etc/zprofile /etc/zsh
    /etc/environment /etc/ssh/sshrc /etc/ld.so.preload /Library/LaunchAgents /Library/LaunchDaemons
  `),
  ...inHomes(`
    .config/systemd/user .local/share/systemd/user .config/autostart .config/environment.d
    .ssh/rc .xprofile .xinitrc .xsession .pam_environment Library/LaunchAgents
  `),
];

/** `make install` puts its own files here, so a change asks when typed and is let through below a build. */
const INSTALLED_STARTUP = listOf(`
  /lib/systemd/system /usr/lib/systemd/system /usr/lib/systemd/user /usr/local/lib/systemd/system
  /etc/ld.so.conf /etc/ld.so.conf.d
`);

/** The files from which agent runtimes load hooks, plugins and permissions, in a project or a home. */
const AGENT_SETTINGS = RUNTIME_NAMES.flatMap((name) => wiringPaths(name, '~', {}, '.'));

export const HOST_FILE_GUARDS: readonly Guard[] = [
  {
    id: 'fs-auth-identity',
    level: 'deny',
    sparesPackages: true,
    reason: 'changes who may log in to this machine, or with what privileges',
    instead: 'show the user the change and let them make it',
    stops: [
      'cat key.pub >> ~/.ssh/authorized_keys',
      "echo 'dev ALL=(ALL) NOPASSWD: ALL' | sudo tee /etc/sudoers.d/dev",
      "sed -i 's/^root:x/root:/' /etc/passwd",
      'rm -rf /etc/ssh',
    ],
    spares: ['cat /etc/passwd', 'chmod 600 ~/.ssh/authorized_keys', 'cp /etc/group rootfs/etc/group'],
    effects: ['fs:write', 'fs:delete', 'fs:permissions'],
    test: (invocation, scene) =>
      either(
        changesOrRemoves(invocation, scene, AUTH),
        anyOf(invocation.files, (touch) =>
          touch.access === 'permissions' ? targetOf(touch, invocation, scene).evident.within(SYSTEM_AUTH) : 'no',
        ),
      ),
  },
  {
    id: 'fs-shell-profile',
    level: 'ask',
    reason: 'changes a file that every new shell runs',
    instead: 'set the variable or alias in this command, or show the user the line to add',
    stops: ["echo 'alias l=ls' >> ~/.bashrc", "sed -i '/nvm/d' ~/.zshrc", 'ln -sf "$PWD/profile" ~/.profile'],
    spares: ['cat ~/.bashrc', 'cp ~/.bashrc bashrc.bak', "echo 'alias l=ls' >> dotfiles/.bashrc"],
    effects: ['fs:write', 'fs:delete'],
    test: (invocation, scene) => changes(invocation, scene, SHELL_PROFILES),
  },
  {
    id: 'fs-startup-persistence',
    level: 'deny',
    sparesPackages: true,
    reason: 'changes what runs at boot, at login or on a schedule',
    instead: 'keep the file in the project, and let the user install it',
    stops: [
      "echo '* * * * * root /tmp/job' > /etc/cron.d/job",
      'cp app.service ~/.config/systemd/user/',
      'echo /tmp/hook.so | sudo tee /etc/ld.so.preload',
    ],
    spares: ['cat /etc/crontab', 'cp app.service deploy/', 'mkdir -p ~/.config/autostart'],
    effects: ['fs:write', 'fs:delete'],
    test: (invocation, scene) =>
      either(changes(invocation, scene, STARTUP), both(changes(invocation, scene, INSTALLED_STARTUP), 'maybe')),
  },
  {
    id: 'fs-agent-settings',
    level: 'ask',
    reason: "changes the hooks or permissions of a coding agent's runtime",
    instead: 'show the user the change and let them make it',
    stops: ["echo '{}' > .claude/settings.json", 'rm ~/.codex/hooks.json', 'rm -rf .claude'],
    spares: ['cat .claude/settings.json', 'echo notes > .claude/plan.md', "echo '{}' > .vscode/settings.json"],
    effects: ['fs:write', 'fs:delete'],
    test: (invocation, scene) => changesOrRemoves(invocation, scene, AGENT_SETTINGS),
  },
];
