# guard as the shell of every step. The variable GUARD_IMAGE names the runtime image, or one built from it.
name: test
on: [push, pull_request]
permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    container:
      image: ${{ vars.GUARD_IMAGE }}
      # The hosted runner's user, who owns the workspace.
      options: --user 1001
    defaults:
      run:
        shell: guard-bash --noprofile --norc -eo pipefail {0}
    steps:
      - uses: actions/checkout@v4
      - run: npm ci
      - run: npm test
