# The variable GUARD_IMAGE names the runtime image, or one built from it.
test:
  image:
    name: $GUARD_IMAGE
    # The runner needs a shell, and the image starts guard.
    entrypoint: [""]
  script:
    - guard run --report guard.jsonl -- 'npm ci && npm test'
  after_script:
    - guard report guard.jsonl --output guard.html
  artifacts:
    when: always
    paths: [guard.jsonl, guard.html]
