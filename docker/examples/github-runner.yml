# guard around one step on a hosted runner. The variable GUARD_PACKAGE is the URL of guard's tarball or git repository.
name: test
on: [push, pull_request]
permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm install --global "$GUARD_PACKAGE"
        env:
          GUARD_PACKAGE: ${{ vars.GUARD_PACKAGE }}
      - run: guard run --report "$RUNNER_TEMP/guard.jsonl" -- 'npm ci && npm test'
      - if: always()
        run: guard report "$RUNNER_TEMP/guard.jsonl" --format markdown >>"$GITHUB_STEP_SUMMARY"
