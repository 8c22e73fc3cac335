#include "snapshot.h"

#include <asm/stat.h>
#include <linux/auxvec.h>

#include "system.h"

// V8 takes a snapshot only under the options that made it. Choosing a new hash seed and rehashing every table would
// be a sixth of the whole start, so the seed stays the one that was drawn for the snapshot.
// guard needs none of OpenSSL's settings.
static char *const OPTIONS[] = {
    "--no-rehash-snapshot", "--min-semi-space-size=2", "--v8-pool-size=1", "--openssl-config=/dev/null", "--snapshot-blob",
};

static uint64_t fnv1a(uint64_t hash, const void *bytes, size_t size) {
  for (const unsigned char *byte = bytes; size--; byte++) hash = (hash ^ *byte) * 0x100000001b3;
  return hash;
}

static size_t read_start(const char *path, void *bytes, size_t size) {
  long fd = sys(openat, AT_FDCWD, path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  long count = sys(read, fd, bytes, size);
  sys(close, fd);
  return count < 0 ? 0 : count;
}

#if defined(__x86_64__)
// The leaves that V8 probes. EBX of leaf 1 differs from core to core.
static uint64_t hash_cpu(uint64_t hash) {
  static const uint32_t LEAVES[][2] = {{1, 0}, {7, 0}, {7, 1}, {0x80000001, 0}};
  for (size_t i = 0; i < COUNT(LEAVES); i++) {
    uint32_t a = LEAVES[i][0], b, c = LEAVES[i][1], d;
    __asm__("cpuid" : "+a"(a), "=b"(b), "+c"(c), "=d"(d));
    uint32_t features[] = {a, LEAVES[i][0] == 1 ? 0 : b, c, d};
    hash = fnv1a(hash, features, sizeof features);
  }
  return hash;
}
#else
static uint64_t hash_cpu(uint64_t hash) {
  uint64_t entries[64][2];
  size_t count = read_start("/proc/self/auxv", entries, sizeof entries) / sizeof *entries;
  for (size_t i = 0; i < count; i++)
    if (entries[i][0] == AT_HWCAP || entries[i][0] == AT_HWCAP2) hash = fnv1a(hash, entries[i], sizeof *entries);
  return hash;
}
#endif

bool find_snapshot(struct snapshot *snapshot, char *node, char *dist, const char *name) {
  // The linker's build id lies within the first page.
  static char head[4096];
  struct stat file;
  if (sys(newfstatat, AT_FDCWD, node, &file) < 0) return false;
  if (read_start(node, head, sizeof head) != sizeof head || !starts_with(head, "\177ELF")) return false;
  uint64_t version[] = {file.st_size, file.st_mtime};
  uint64_t hash = hash_cpu(fnv1a(fnv1a(0xcbf29ce484222325, head, sizeof head), version, sizeof version));
  char *path = concatenate(concatenate(concatenate(dist, "/cli/cache/snapshot-"), name), "-0000000000000000");
  for (char *digit = path + length_of(path); hash; hash >>= 4) *--digit = "0123456789abcdef"[hash & 15];
  *snapshot = (struct snapshot){node, dist, (char *)name, path};
  return true;
}

char **from_snapshot(char *node, char *path, char **arguments) {
  char **argv = allocate((COUNT(OPTIONS) + count_strings(arguments) + 3) * sizeof *argv), **next = argv;
  *next++ = node;
  for (size_t i = 0; i < COUNT(OPTIONS); i++) *next++ = OPTIONS[i];
  *next++ = path;
  while (*arguments) *next++ = *arguments++;
  return argv;
}

// Nothing of the caller's environment or directory may find its way into a snapshot.
static bool succeeds(char **argv) {
  long pid = fork_process();
  if (pid == 0) {
    sys(chdir, "/");
    sys(execve, argv[0], argv, (char *[]){NULL});
    quit(GUARD_FAILED);
  }
  int status = -1;
  sys(wait4, pid, &status);
  return status == 0;
}

static long open_draft(const char *path, int flags) {
  return sys(openat, AT_FDCWD, concatenate(path, ".draft"), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC | flags, 0644);
}

bool make_snapshot(const struct snapshot *snapshot) {
  char *node = snapshot->node, *dist = snapshot->dist, *path = snapshot->path, *draft = concatenate(path, ".draft");
  char *fill[] = {"--no-warnings", "--build-snapshot", concatenate(dist, "/cli/snapshot.cjs"), node, dist, snapshot->name, NULL};
  char *trim[] = {node, concatenate(dist, "/cli/trim-snapshot.cjs"), draft, NULL};
  char *try[] = {concatenate(dist, "/cli/boot.cjs"), "--version", NULL};
  long fd = open_draft(path, 0);
  if (fd < 0) fail("cannot write a snapshot in guard's own directory", fd);
  bool is_made = succeeds(from_snapshot(node, draft, fill)) && succeeds(trim) && succeeds(from_snapshot(node, draft, try)) &&
                 sys(fsync, fd) == 0 && sys(renameat, AT_FDCWD, draft, AT_FDCWD, path) == 0;
  // An empty draft stays, as the record of an attempt.
  if (!is_made) sys(ftruncate, fd, 0);
  return is_made;
}

void make_snapshot_later(const struct snapshot *snapshot) {
  enum { LOWEST_PRIORITY = 19 };
  long fd = open_draft(snapshot->path, O_EXCL);
  if (fd < 0) return;
  sys(close, fd);
  long pid = fork_process();
  if (pid) {
    sys(wait4, pid);
    return;
  }
  // A grandchild, so that the supervisor never meets a child of its own. Node reopens closed streams on /dev/null.
  if (fork_process()) quit(0);
  sys(setsid);
  close_all_except((int[]){0}, 1);
  sys(close, 0);
  sys(setpriority, 0, 0, LOWEST_PRIORITY);
  quit(!make_snapshot(snapshot));
}
