import type { Call } from '../../../call.ts';
import type { ProgramSpec } from '../../../spec.ts';
import { showWord } from '../../../word.ts';
import { DRY_RUN, group } from '../../shared/traits.ts';
import { readSql } from './databases.ts';

/** `wipes` is matched against the subcommand and the operands, joined by spaces. */
function migrationTool(name: string, options: string, wipes: RegExp, alsoWipes?: (call: Call) => boolean): ProgramSpec {
  return {
    name,
    options: `--help, --pretend --dry-run, ${options}`,
    syntax: { noAbbreviations: true },
    scope: 'open',
    when: DRY_RUN,
    ...group(),
    refine(call, conduct, surroundings): void {
      const words = [...call.subcommands, ...call.operands].map(showWord).join(' ');
      // The test database is rebuilt on every run.
      const environments = [surroundings.env('RAILS_ENV'), surroundings.env('MIX_ENV')];
      if (environments.includes('test') || call.argv.includes('RAILS_ENV=test')) return;
      if (wipes.test(words) || alsoWipes?.(call)) conduct.effects.add('database:wipe');
      if (/^(db execute|dbshell|dbconsole)\b/.test(words)) readSql(call, conduct, surroundings);
    },
  };
}

const RAILS_WIPES =
  /(^| )db:(drop|reset|purge|truncate_all|migrate:reset|seed:replant|s\w+:load|migrate VERSION=0)(:| |$)/;

export const MIGRATION_TOOLS: readonly ProgramSpec[] = [
  migrationTool('prisma', '-h --help, --schema=, --url=, --file=read', /^migrate reset\b/, (call) =>
    call.has('--accept-data-loss', '--force-reset'),
  ),
  migrationTool('drizzle-kit', '-h --help, --config=', /^drop\b/, (call) => call.has('--force')),
  migrationTool('alembic', '-h --help, -c --config=, -n --name=, -x=, -m --message=, --sql --dry-run', /^downgrade\b/),
  migrationTool('flask', '-A --app=, -e --env-file=', /^db downgrade\b/),
  migrationTool('rails|rake', '-h --help, -n -T --tasks --dry-run, -f --rakefile=', RAILS_WIPES),
  migrationTool(
    'django-admin|manage.py|django',
    '-h --help, --settings=, --database=, --pythonpath=, -v --verbosity=, --plan --dry-run',
    /^(flush|reset_db|reset_schema|migrate \S+ zero)( |$)/,
  ),
  migrationTool('artisan', '-h --help, --env=, --database=', /^(migrate:(fresh|reset|refresh)|db:wipe)( |$)/),
  migrationTool(
    'sequelize|sequelize-cli',
    '--env=, --config=, --url=',
    /^db:(drop|migrate:undo:all|seed:undo:all)( |$)/,
  ),
  migrationTool('knex', '-h --help, --env=, --knexfile=', /^migrate:reset\b/, (call) => call.has('--all')),
  migrationTool(
    'typeorm|typeorm-ts-node-commonjs|typeorm-ts-node-esm|mikro-orm',
    '-h --help, -d --dataSource=',
    /^(schema:(drop|fresh)|migration:fresh)( |$)/,
  ),
  { ...migrationTool('flyway', '-h --help', /(^| )clean( |$)/), syntax: { singleDash: true } },
  migrationTool('dotnet-ef', '-h --help, -p --project=, -c --context=', /^database (drop|update 0)( |$)/),
  migrationTool('mix', '-r --repo=', /^(do (.* )?)?ecto\.(drop|reset)\b/),
  migrationTool('console', '-h --help, -e --env=', /^doctrine:(database|schema):drop( |$)/),
  migrationTool('liquibase', '-h --help, --url=, --changelog-file=, --defaults-file=', /^drop-?all( |$)/i),
  migrationTool(
    'dbmate|sqlx|diesel',
    '-h --help, -u --url=, --database-url=',
    /^(drop|(database|db) (drop|reset))( |$)/,
  ),
];
