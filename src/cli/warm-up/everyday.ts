/**
 * Analysed, never run. Between them they use the syntax and the programs of most calls. Code that fewer than one call
 * in ten needs costs less to compile then than to load every time.
 */
export const EVERYDAY_COMMANDS = [
  'git status --short && git log --oneline -5 | head -3; git diff HEAD~1 -- src | tail -n 20',
  `git add -A && git commit -m "$(cat <<'EOF'\nText\nEOF\n)" && git push origin feature`,
  'cd src && ls -la ~ *.ts; grep -rn "x" . 2>/dev/null | sort | uniq -c | wc -l || true',
  `find . -name '*.ts' -type f | xargs cat; sed -n '1,5p' README.md > /tmp/out 2>&1`,
  'for f in a "$PWD"/*; do if [ -f "$f" ]; then echo "$f: $?"; fi; done; export A=1; B=2 env true',
  'mkdir -p build/a && cp README.md build/a && rm -rf build; cat README.md | grep -n x',
];
