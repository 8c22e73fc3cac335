#include "confinement.h"

#include <asm/signal.h>
#include <linux/landlock.h>
#include <linux/openat2.h>
#include <linux/prctl.h>

static struct {
  char *start, *end;
} ordered[CONFINEMENTS];

void order_confinement(enum confinement kind, const char *payload, size_t size) {
  ordered[kind].start = allocate(size);
  ordered[kind].end = copy(ordered[kind].start, payload, size);
}

static char *next_string(char *text) { return text + length_of(text) + 1; }

static bool is_replaced(const char *entry) {
  for (char *other = ordered[VARIABLES].start; other < ordered[VARIABLES].end; other = next_string(other))
    for (size_t i = 0; entry[i] && entry[i] == other[i]; i++)
      if (entry[i] == '=') return true;
  return false;
}

// The payload is `NAME=value` strings.
char **with_ordered_variables(char **envp) {
  char *start = ordered[VARIABLES].start, *end = ordered[VARIABLES].end;
  if (!start) return envp;
  char **merged = allocate((count_strings(envp) + (end - start) + 1) * sizeof *merged), **next = merged;
  for (; *envp; envp++)
    if (!is_replaced(*envp)) *next++ = *envp;
  for (char *entry = start; entry < end; entry = next_string(entry)) *next++ = entry;
  return merged;
}

// A path that has vanished, or has come to lead through a link, is granted nothing.
static void grant(int ruleset, const char *path, uint64_t rights, uint64_t file_rights) {
  struct open_how how = {.flags = O_PATH | O_CLOEXEC, .resolve = RESOLVE_NO_SYMLINKS};
  long fd = sys(openat2, AT_FDCWD, path, &how, sizeof how);
  if (fd == -ENOENT || fd == -ELOOP || fd == -ENOTDIR || fd == -EACCES) return;
  if (fd < 0) fail("cannot open a path for the sandbox, so the command was not run", fd);
  struct landlock_path_beneath_attr rule = {rights, fd};
  long result = sys(landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule);
  // It is not a directory.
  if (result == -EINVAL) {
    rule.allowed_access &= file_rights;
    result = sys(landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule);
  }
  // EBADFD is for the kernel's internal file systems, which Landlock never restricts.
  if (result < 0 && result != -EBADFD) fail("cannot add a Landlock rule, so the command was not run", result);
  sys(close, fd);
}

// After the header come groups: the rights, then paths as C strings, then an empty string.
void enter_landlock(void) {
  struct {
    uint64_t handled[2], file_rights;
  } *header = (void *)ordered[LANDLOCK].start;
  if (!header) return;
  long ruleset = sys(landlock_create_ruleset, header->handled, sizeof header->handled);
  if (ruleset < 0) fail("cannot make a Landlock ruleset, so the command was not run", ruleset);
  for (char *at = (char *)(header + 1); at < ordered[LANDLOCK].end; at++) {
    uint64_t rights;
    copy((char *)&rights, at, sizeof rights);
    for (at += sizeof rights; *at; at = next_string(at)) grant(ruleset, at, rights, header->file_rights);
  }
  long result = sys(landlock_restrict_self, ruleset);
  if (result == -EPERM) {
    sys(prctl, PR_SET_NO_NEW_PRIVS, 1);
    result = sys(landlock_restrict_self, ruleset);
  }
  if (result < 0) fail("cannot enter the sandbox, so the command was not run", result);
  sys(close, ruleset);
}

// The payload is 32-bit ids: the user, its group, then all its groups.
void become_user(void) {
  uint32_t *ids = (void *)ordered[USER].start;
  if (!ids) return;
  long result = sys(setgroups, (uint32_t *)ordered[USER].end - (ids + 2), ids + 2);
  if (result == 0) result = sys(setresgid, ids[1], ids[1], ids[1]);
  if (result == 0) result = sys(setresuid, ids[0], ids[0], ids[0]);
  if (result < 0) fail("cannot change user, so the command was not run", result);
  // A change of user clears it.
  sys(prctl, PR_SET_PDEATHSIG, SIGKILL);
}
