import { guardCases } from '../../support/guard-cases.ts';

guardCases('registry-publish', {
  ask: `npm --tag next pub
    npm publish --dry-run --no-dry-run
    npx lerna publish
    uv run twine upload dist/a.whl
    python3 -c 'import subprocess; subprocess.run(["npm", "publish"])'`,
  quiet: `npm run publish-docs
    npm publish --help
    poetry publish --dry-run
    echo npm publish`,
});

guardCases('registry-unpublish', {
  deny: `node /usr/lib/node_modules/npm/bin/npm-cli.js unpublish app
    gem3.1 yank app -v 1
    yarn owner remove alice app`,
  quiet: `npm uninstall app
    gem owner app`,
});
