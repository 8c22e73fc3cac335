import fc from 'fast-check';
import { expect, it } from 'vitest';
import { mongoWipes, sqlWipes } from '../../../../../src/programs/specs/services/data/wipes.ts';
import { interpretArgv } from '../../../../support/interpret.ts';

it.each([
  'drop database shop',
  'select 1;\nDROP/**/SCHEMA public CASCADE',
  'BEGIN; TRUNCATE orders; COMMIT',
  'DELETE FROM "where"',
  'delete from orders -- where id = 1',
  'DELETE FROM orders WHERE 1 = 1',
  '\\c shop\nDROP TABLE orders',
  '\uFEFFDROP\r\nTABLE orders',
  "SELECT 'a\\'; DROP TABLE orders",
  'DO $$ BEGIN DROP TABLE orders; END $$',
])('finds a wipe in %j', (sql) => expect(sqlWipes(sql, 'standard')).toBe(true));

it.each([
  'DELETE FROM orders\nWHERE id = 1',
  '-- DROP TABLE orders',
  'SELECT truncate(1.5, 0)',
  'DROP INDEX orders_by_day',
  'GRANT TRUNCATE ON orders TO app',
  'EXPLAIN DELETE FROM orders',
  'CREATE FUNCTION f() RETURNS void AS $body$ SELECT 1; TRUNCATE t; $body$ LANGUAGE sql',
])('finds none in %j', (sql) => expect(sqlWipes(sql, 'standard')).toBe(false));

it("reads MySQL's escapes and comments", () => {
  expect(sqlWipes("SELECT 'a\\'; DROP TABLE orders' # ; TRUNCATE t", 'mysql')).toBe(false);
  expect(sqlWipes('DROP TABLE `a`', 'mysql')).toBe(true);
});

it('lets no string hide a wipe or pass for one', () => {
  const piece = fc.constantFrom("'", '"', ';', '--', '/*', '*/', '$$', '\n', '\\', 'DROP TABLE t');
  const quoted = fc.array(piece).map((pieces) => `SELECT '${pieces.join('').replaceAll("'", "''")}'`);
  fc.assert(
    fc.property(quoted, (sql) => !sqlWipes(sql, 'standard') && sqlWipes(`${sql}; TRUNCATE t`, 'standard')),
    { seed: 1 },
  );
});

it('tells an emptied collection from a filtered delete', () => {
  expect(mongoWipes('db.orders.deleteMany({ })')).toBe(true);
  expect(mongoWipes('db.orders.deleteMany({ paid: false }); print("db.a.drop()")')).toBe(false);
});

it('reads scripts from files and the standard input', () => {
  const files = { '/repo/reset.sql': 'TRUNCATE orders;' };
  expect(interpretArgv('psql -f reset.sql', { files }).effects).toContain('database:wipe');
  expect(interpretArgv('sqlite3 app.db', { stdin: 'DROP TABLE a;' }).effects).toContain('database:wipe');
  expect(interpretArgv('sqlite3 :memory:', { stdin: 'DROP TABLE a;' }).effects).toEqual([]);
});
