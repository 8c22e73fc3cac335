import type { ProgramSpec } from '../../../spec.ts';
import { DRY_RUN } from '../../shared/traits.ts';
import { answersGit } from '../command.ts';
import { API } from './api.ts';
import { changes, clientSpec, DELETES, DELETES_REPOSITORY, reads, resource, sends } from './client.ts';
import type { Client } from './settings.ts';

const CLIENT: Client = {
  defaultHost: 'gitlab.com',
  hostVariables: ['GITLAB_HOST', 'GL_HOST', 'GITLAB_URI', 'GITLAB_API_HOST', 'GITLAB_REPO'],
  directory: ['glab-cli', 'GLAB_CONFIG_DIR'],
  tools: { pager: ['GLAB_PAGER', 'PAGER'], editor: ['GLAB_EDITOR', 'VISUAL', 'EDITOR'], browser: ['BROWSER'] },
};

const PAGES = '-p --page=, -P --per-page=, -F --output=';
const VIEW = reads(`${PAGES}, -c --comments, -s --system-logs, -w --web`);
const LIST = reads(`${PAGES}, -A --all, -a --assignee=, --author=, -c --closed, -l --label=, -m --milestone=, --search=,
  -g --group=, -M --merged, -d --draft, -r --reviewer=, -s --source-branch=, -t --target-branch=`);
const COMPOSE = sends(
  '-t --title=, -d --description=, -l --label=, -a --assignee=, -m --milestone=, -y --yes, -w --web',
);
const NOTE = sends('-m --message=');
const RESOURCES = resource({ 'list|ls': reads(PAGES), 'delete|remove': DELETES });
const KEYS = resource({ list: reads(PAGES), add: sends('-t --title=, -e --expires-at=', 'read'), delete: DELETES });
const DISCUSSION = {
  'view|show': VIEW,
  'list|ls': LIST,
  'create|new': COMPOSE,
  'note|comment': NOTE,
  'delete|del': DELETES,
};

export const GLAB: ProgramSpec = {
  name: 'glab',
  ...clientSpec(CLIENT, {
    api: API,
    mr: resource({ ...DISCUSSION, diff: reads('--color=, --raw'), checkout: { effects: ['network', 'git:write'] } }),
    issue: resource(DISCUSSION),
    incident: resource(DISCUSSION),
    'repo|project': resource({
      view: reads('-b --branch=, -F --output=, -w --web'),
      'list|ls': reads(PAGES),
      clone: { effects: ['network', 'git:write'], operands: 'text mkdir' },
      delete: DELETES_REPOSITORY,
    }),
    'ci|pipe|pipeline': resource({
      list: reads(`${PAGES}, -s --status=, -r --ref=`),
      status: reads('-b --branch=, -c --compact, -l --live'),
      get: reads('-b --branch=, -p --pipeline-id=, -F --output=, -d --with-job-details'),
      trace: reads('-b --branch=, -p --pipeline-id='),
      delete: { ...DELETES, options: '--dry-run', when: DRY_RUN },
    }),
    release: resource({
      view: reads('-w --web'),
      'list|ls': reads(PAGES),
      create: sends('-n --name=, -N --notes=, -F --notes-file=read, -r --ref=, -m --milestone=', 'text read...'),
      upload: sends('-a --assets-links=', 'text read...'),
      delete: DELETES,
    }),
    snippet: resource({
      'create|new': sends('-t --title=, -d --description=, -f --filename=, -v --visibility=', 'read...'),
    }),
    'variable|var': resource({
      get: { effects: ['network', 'secrets:read'] },
      'export|ex': { effects: ['network', 'secrets:read'] },
      'set|new|create': sends('-v --value='),
      'delete|remove': DELETES,
    }),
    auth: resource({
      status: {
        ...reads('-h --hostname=, -t --show-token'),
        when: { '--show-token': { harmless: false, effects: ['secrets:token'] } },
      },
      'git-credential': { syntax: { anyOption: true }, refine: answersGit },
    }),
    label: RESOURCES,
    milestone: RESOURCES,
    'schedule|sched|skd': RESOURCES,
    securefile: RESOURCES,
    token: resource({ 'revoke|rm': DELETES }),
    'ssh-key': KEYS,
    'gpg-key': KEYS,
    'deploy-key': KEYS,
    user: changes(),
    'config|conf': {},
    alias: {},
    help: { harmless: true },
    'version|v': { harmless: true },
  }),
};
