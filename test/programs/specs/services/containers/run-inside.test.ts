import { expect, it } from 'vitest';
import { interpretArgv } from '../../../../support/interpret.ts';

it.each([
  ['docker run --rm -it -e A=1 --name x -h box alpine ls -l', 'ls -l'],
  ['docker container exec -u root db dropdb shop', 'dropdb shop'],
  ['docker compose -f a.yml exec -T db psql -h x', 'psql -h x'],
  ['docker-compose run --entrypoint rm app -r a', 'rm -r a'],
  ['docker run hashicorp/terraform:1.9 destroy', 'terraform destroy'],
  ['docker run -v /:/host alpine rm -rf /host/etc /hostile', 'rm -rf /etc /hostile'],
  ['docker run -v ./data:/data:rw alpine rm -r /data', 'rm -r /repo/data'],
  ['docker run --mount type=bind,src=/home/dev,dst=/h alpine rm -r /h', 'rm -r /home/dev'],
  ['docker run -v named:/data alpine ls /data', 'ls /data'],
  ['kubectl -n prod exec -it web -c app -- rm -rf a', 'rm -rf a'],
])('%s', (command, inner) => {
  const { runs, conduct } = interpretArgv(command);
  expect(runs).toEqual([inner]);
  expect(conduct.runs[0]?.remote).toBe(true);
});

it.each([
  'docker run postgres -c fsync=off',
  'docker run alpine',
  'docker exec -it web /bin/sh',
  'kubectl run web --image nginx',
])('names no command in %s', (command) => expect(interpretArgv(command).runs).toEqual([]));
