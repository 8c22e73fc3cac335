import type { CommandSpec, ProgramSpec } from '../../../spec.ts';
import { isKnown } from '../../../word.ts';
import { DRY_RUN, OPEN_CLIENT } from '../../shared/traits.ts';
import { answersGit } from '../command.ts';
import { API } from './api.ts';
import { changes, clientSpec, DELETES, DELETES_REPOSITORY, reads, resource, sends } from './client.ts';
import type { Client } from './settings.ts';

const CLIENT: Client = {
  defaultHost: 'github.com',
  hostVariables: ['GH_HOST', 'GH_REPO'],
  directory: ['gh', 'GH_CONFIG_DIR'],
  tools: {
    pager: ['GH_PAGER', 'PAGER'],
    editor: ['GH_EDITOR', 'GIT_EDITOR', 'VISUAL', 'EDITOR'],
    browser: ['GH_BROWSER', 'BROWSER'],
  },
};

const FORMAT = '--json=, -q --jq=, -t --template=';
const VIEW = `${FORMAT}, -w --web`;
const LIST = `${VIEW}, -L --limit=`;
const FILTERS = `${LIST}, -a --assignee=, -A --author=, -l --label=, -s --state=, -S --search=, --app=`;
const BODY = '-b --body=, -F --body-file=read';
const COMPOSE = `${BODY}, -t --title=, -a --assignee=, -l --label=, -m --milestone=, -p --project=, -T --template=,
  -e --editor, -w --web, --recover=`;
const EDIT = `${BODY}, -t --title=, -B --base=, -m --milestone=, --add-label=, --remove-label=, --add-assignee=,
  --remove-assignee=, --add-reviewer=, --remove-reviewer=, --add-project=, --remove-project=`;
const NOTES =
  '-n --notes=, -F --notes-file=read, -t --title=, -d --draft, -p --prerelease, --target=, --notes-start-tag=';
const OWNER = '-o --org=, -e --env=, -a --app=, -u --user';

const COMMENT = sends(`${BODY}, -e --editor, -w --web, --edit-last`);
const CHECKOUT: CommandSpec = {
  options: '-b --branch=, --detach, -f --force, --recurse-submodules',
  effects: ['network', 'git:write'],
};
const SEARCH =
  reads(`${LIST}, --owner=, --author=, --assignee=, --label=, --state=, --language=, --sort=, --order=, --match=,
    --created=, --updated=, --merged, --filename=, --extension=, --topic=, --stars=, --involves=, --review-requested=`);
const KEYS = resource({
  'list|ls': reads(),
  add: sends('-t --title=, --type=, -w --allow-write', 'read'),
  delete: DELETES,
});
const STORE = resource({
  'list|ls': reads(`${FORMAT}, ${OWNER}`),
  set: sends(`${OWNER}, -b --body=, -f --env-file=read, -r --repos=, -v --visibility=`),
  'delete|remove': { ...DELETES, options: OWNER },
});

export const GH: ProgramSpec = {
  name: 'gh',
  ...clientSpec(CLIENT, {
    api: API,
    pr: resource({
      view: reads(`${VIEW}, -c --comments`),
      'list|ls': reads(`${FILTERS}, -B --base=, -H --head=, -d --draft`),
      diff: reads('--color=, --name-only, --patch, -e --exclude=, -w --web'),
      checks: reads(`${VIEW}, --watch, -i --interval=, --required, --fail-fast`),
      status: reads(`${FORMAT}, -c --conflict-status`),
      'checkout|co': CHECKOUT,
      'create|new': {
        ...sends(`${COMPOSE}, -B --base=, -H --head=, -d --draft, -f --fill, -r --reviewer=, --dry-run`),
        when: DRY_RUN,
      },
      edit: sends(EDIT),
      comment: COMMENT,
      review: sends(`${BODY}, -a --approve, -c --comment, -r --request-changes`),
      merge: sends(`${BODY}, --admin, --auto, -d --delete-branch, -m --merge, -r --rebase, -s --squash, -t --subject=`),
      close: changes('-c --comment=, -d --delete-branch'),
    }),
    co: CHECKOUT,
    issue: resource({
      view: reads(`${VIEW}, -c --comments`),
      'list|ls': reads(`${FILTERS}, -m --milestone=, --mention=`),
      status: reads(FORMAT),
      'create|new': sends(COMPOSE),
      edit: sends(EDIT),
      comment: COMMENT,
      close: changes('-c --comment=, -r --reason='),
      delete: DELETES,
    }),
    repo: resource({
      view: reads(`${VIEW}, -b --branch=`),
      'list|ls': reads(`${LIST}, -l --language=, --topic=, --visibility=, --archived, --no-archived, --fork, --source`),
      clone: { effects: ['network', 'git:write'], options: '-u --upstream-remote-name=', operands: 'text mkdir' },
      'create|new': changes('--public, --private, --internal, -d --description=, -s --source=, --push, -c --clone'),
      sync: changes('-b --branch=, -s --source=, --force'),
      delete: DELETES_REPOSITORY,
      'deploy-key': KEYS,
      autolink: resource({ delete: DELETES }),
    }),
    run: resource({
      view: reads(`${VIEW}, -j --job=, --log, --log-failed, -v --verbose, -a --attempt=, --exit-status`),
      'list|ls': reads(`${FORMAT}, -L --limit=, -b --branch=, -w --workflow=, -u --user=, -s --status=, -e --event=,
        -c --commit=, --created=, -a --all`),
      watch: reads('--exit-status, -i --interval=, --compact'),
      download: changes('-D --dir=mkdir, -n --name=, -p --pattern='),
      delete: DELETES,
    }),
    workflow: resource({
      view: reads('-r --ref=, -y --yaml, -w --web'),
      'list|ls': reads(`${FORMAT}, -L --limit=, -a --all`),
      run: sends('-r --ref=, -f --raw-field=, -F --field=, --json'),
    }),
    release: resource({
      view: reads(VIEW),
      'list|ls': reads(`${FORMAT}, -L --limit=, --exclude-drafts, --exclude-pre-releases, -O --order=`),
      'create|new': sends(NOTES, 'text read...'),
      edit: sends(NOTES),
      upload: sends('--clobber', 'text read...'),
      download: changes('-D --dir=mkdir, -O --output=write, -p --pattern=, -A --archive=, --clobber, --skip-existing'),
      delete: DELETES,
      'delete-asset': DELETES,
    }),
    gist: resource({
      view: reads('-f --filename=, --files, -r --raw, -w --web'),
      'list|ls': reads('-L --limit=, --public, --secret'),
      'create|new': sends('-d --desc=, -f --filename=, -p --public, -w --web', 'read...'),
      edit: sends('-a --add=read, -d --desc=, -f --filename=', 'text read'),
      delete: DELETES,
    }),
    auth: resource({
      status: {
        ...reads('-h --hostname=, -t --show-token, -a --active'),
        when: { '--show-token': { harmless: false, effects: ['secrets:token'] } },
      },
      token: { options: '-h --hostname=, -u --user=', effects: ['secrets:token'] },
      'git-credential': { syntax: { anyOption: true }, refine: answersGit },
      login: {
        ...changes('-h --hostname=, -s --scopes=, -p --git-protocol=, -w --web, --with-token'),
        helpers: ['ssh-keygen'],
      },
    }),
    search: resource({ code: SEARCH, commits: SEARCH, issues: SEARCH, prs: SEARCH, repos: SEARCH }),
    label: resource({ 'list|ls': reads(`${LIST}, -S --search=, --sort=, --order=`), delete: DELETES }),
    cache: resource({ 'list|ls': reads(`${LIST}, -k --key=, -r --ref=`), delete: DELETES }),
    project: resource({ delete: DELETES, 'field-delete': DELETES, 'item-delete': DELETES }),
    'ruleset|rs': resource({ 'list|ls': reads(LIST), view: reads(VIEW), check: reads(VIEW) }),
    'codespace|cs': {
      ...resource({ delete: DELETES, cp: sends('-c --codespace=, -e --expand, -r --recursive', 'read... text') }),
      scope: 'open',
    },
    secret: STORE,
    variable: STORE,
    'ssh-key': KEYS,
    'gpg-key': KEYS,
    status: reads('-e --exclude=, -o --org='),
    org: resource({ 'list|ls': reads(LIST) }),
    attestation: resource({}),
    browse: changes('-n --no-browser, -b --branch='),
    config: {
      subcommands: {
        get: {
          options: '-h --host=',
          refine({ operands: [key] }, conduct): void {
            conduct.harmless = isKnown(key) && key !== 'oauth_token';
            if (key === 'oauth_token') conduct.effects.add('secrets:token');
          },
        },
        'list|ls': { harmless: true },
      },
    },
    alias: { subcommands: { 'list|ls': { harmless: true } } },
    'extension|extensions|ext': OPEN_CLIENT,
    completion: { harmless: true, options: '-s --shell=' },
    help: { harmless: true },
    version: { harmless: true },
  }),
};
