#include "node.h"

#include <asm/stat.h>

#include "snapshot.h"
#include "system.h"

enum { SUPERVISOR_SOCKET = 3, READABLE = 4 };

char *chosen_node;

static const char *const HIDDEN_PREFIXES[] = {"NODE_", "LD_", "UV_", "OPENSSL_", "SSL_CERT_", "GCONV_PATH=", "GLIBC_TUNABLES=", "GUARD_HIDDEN_"};

// Node copies a snapshot three times as it loads it. With these, glibc serves that from a few huge pages, not thousands of small ones.
// Each further arena would have a huge page cleared for it.
static char MALLOC_SETTINGS[] = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.arena_max=1:glibc.malloc.top_pad=0x400000:glibc.malloc.mmap_threshold=0x2000000";

// From scripts/snapshots.ts.
static const char *const SNAPSHOTS[] = {SNAPSHOT_NAMES};

// How Node is to be started, wherever it is found. The first of `argv` is left for its path.
struct start {
  char **argv, **envp;
  const char *snapshot;
};

// src/cli/process-caller.ts undoes the renaming.
static char **hide_variables(char **envp) {
  size_t count = count_strings(envp);
  char **hidden = allocate((count + 2) * sizeof *hidden);
  for (size_t i = 0; i < count; i++) {
    hidden[i] = envp[i];
    for (size_t j = 0; j < COUNT(HIDDEN_PREFIXES); j++)
      if (starts_with(envp[i], HIDDEN_PREFIXES[j])) hidden[i] = concatenate("GUARD_HIDDEN_", envp[i]);
  }
  hidden[count] = MALLOC_SETTINGS;
  return hidden;
}

static char *find_dist(void) {
  static char self[MAX_PATH];
  if (*self) return self;
  long end = sys(readlinkat, AT_FDCWD, "/proc/self/exe", self, sizeof self - 1);
  if (end < 0) fail("cannot read /proc/self/exe; is /proc mounted?", 0);
  for (int slashes = 0; end > 0 && slashes < 2; self[end] = 0) slashes += self[--end] == '/';
  return self;
}

static bool ends_with(const char *text, const char *suffix) {
  return length_of(text) >= length_of(suffix) && equals(text + length_of(text) - length_of(suffix), suffix);
}

static void make_snapshots(char *node) {
  struct snapshot snapshot;
  for (size_t i = 0; i < COUNT(SNAPSHOTS); i++) {
    if (!find_snapshot(&snapshot, node, find_dist(), SNAPSHOTS[i])) return;
    if (!make_snapshot(&snapshot)) quit(GUARD_FAILED);
  }
  quit(0);
}

static void try_snapshot(char *node, const struct start *start) {
  struct snapshot snapshot;
  if (!*start->snapshot || !find_snapshot(&snapshot, node, find_dist(), start->snapshot)) return;
  if (sys(faccessat, AT_FDCWD, snapshot.path, READABLE) < 0) make_snapshot_later(&snapshot);
  else sys(execve, node, from_snapshot(node, snapshot.path, start->argv + 1), start->envp);
}

static void try_node(char *node, const struct start *start) {
  if (start->argv[2] && equals(start->argv[2], "--snapshot")) make_snapshots(node);
  try_snapshot(node, start);
  start->argv[0] = node;
  sys(execve, node, start->argv, start->envp);
}

// Relative entries are skipped: they name whatever directory the command happens to run in.
static void try_directories(const char *list, const struct start *start) {
  while (*list) {
    size_t size = 0;
    while (list[size] && list[size] != ':') size++;
    if (*list == '/') {
      char *node = allocate(size + sizeof "/node");
      copy(copy(node, list, size), "/node", sizeof "/node");
      try_node(node, start);
    }
    list += size + (list[size] == ':');
  }
}

static _Noreturn void exec_node(char **arguments, char **envp, const char *snapshot) {
  size_t count = count_strings(arguments);
  char **argv = allocate((count + 3) * sizeof *argv);
  char *dist = find_dist();
  argv[1] = concatenate(dist, "/cli/boot.cjs");
  for (size_t i = 0; i < count; i++) argv[i + 2] = arguments[i];
  struct start start = {argv, hide_variables(envp), snapshot};

  if (chosen_node) try_node(chosen_node, &start);
  // The Node that built guard comes next, if this machine has it: the code cache fits it, and no PATH can replace it.
  struct stat file;
  if (sys(newfstatat, AT_FDCWD, BUILD_NODE, &file) == 0 && file.st_size == BUILD_NODE_SIZE) try_node(BUILD_NODE, &start);
  for (char **entry = envp; *entry; entry++)
    if (starts_with(*entry, "PATH=")) try_directories(*entry + length_of("PATH="), &start);
  try_directories("/usr/local/bin:/usr/bin", &start);
  // A global install under nvm and its kin is in PREFIX/lib/node_modules, and their Node is on no agent's PATH for certain.
  if (ends_with(dist, "/lib/node_modules/exec-guard/dist")) try_node(concatenate(dist, "/../../../../bin/node"), &start);
  fail("cannot find node on PATH; guard needs Node 20 or later", 0);
}

void become_node(char **argv, char **envp, const char *snapshot) { exec_node(argv + 1, envp, snapshot); }

long start_supervisor(int socket, char *subcommand, char **envp) {
  long pid = fork_process();
  if (pid) return pid;
  sys(setsid);
  sys(chdir, "/");
  if (socket == SUPERVISOR_SOCKET) sys(fcntl, socket, F_SETFD, 0);
  else sys(dup3, socket, SUPERVISOR_SOCKET);
  // Node opens /dev/null on a closed standard stream. Descriptor 2 stays for now, in case Node cannot start.
  close_all_except((int[]){2, SUPERVISOR_SOCKET}, 2);
  exec_node((char *[]){"--launched", subcommand, NULL}, envp, SUPERVISORS_SNAPSHOT);
}
