import { guardCases } from '../../support/guard-cases.ts';

guardCases('sys-broad-kill', {
  ask: `
    pkill -9 -f python
    pkill -f .
    pkill -f 'vite|node'
    killall -u dev
    kill -- -1
    kill -s KILL -1
    pgrep node | xargs kill`,
  quiet: `
    pkill -f vite
    killall my-server
    pkill -0 node
    pkill -P 4242 node
    kill %1 $!
    kill $(lsof -ti :3000)`,
});
