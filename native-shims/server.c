#include "server.h"

#include <asm/socket.h>
#include <asm/stat.h>
#include <linux/time.h>
#include <linux/un.h>

#ifndef SO_PEERPIDFD
#define SO_PEERPIDFD 77
#endif

// In milliseconds. A worker that took a call this recently is likely to be free sooner than Node could start.
enum { FRESH_CALL = 20, QUEUE_PAUSE = 1, MAX_WAIT = 250 };
enum { STATUS_SIZE = 8192 };
enum attempt { ABSENT, BUSY, WELCOMED };

// A worker's orders are obeyed, so it must be no more confined than its caller. These lines of /proc/PID/status tell.
static const char *const SHARED_STATUS[] = {
    "\nTracerPid:", "\nUid:", "\nGid:", "\nCapEff:", "\nNoNewPrivs:", "\nSeccomp:", "\nSeccomp_filters:",
};

static char own_status[STATUS_SIZE];

static const char *variable(char **envp, const char *prefix) {
  for (; *envp; envp++)
    if (starts_with(*envp, prefix)) return *envp + length_of(prefix);
  return "";
}

// src/cli/server/directory.ts gives the same answers.
const char *server_directory(char **envp) {
  const char *chosen = variable(envp, "GUARD_SERVER="), *state = variable(envp, "XDG_STATE_HOME="), *home = variable(envp, "HOME=");
  if (*chosen) return *chosen == '/' ? chosen : "";
  if (*state == '/') return concatenate(state, "/guard/server");
  return *home == '/' ? concatenate(home, "/.local/state/guard/server") : "";
}

static char *put_text(char *to, const char *text) { return copy(to, text, length_of(text)); }

static char *put_number(char *to, long number) {
  if (number >= 10) to = put_number(to, number / 10);
  *to = '0' + number % 10;
  return to + 1;
}

static long now(void) {
  struct timespec time;
  sys(clock_gettime, CLOCK_REALTIME, &time);
  return time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

static bool read_status(long pid, char *status) {
  char path[32];
  *put_text(put_number(put_text(path, "/proc/"), pid), "/status") = 0;
  long fd = sys(openat, AT_FDCWD, path, O_RDONLY), size = sys(read, fd, status, STATUS_SIZE);
  sys(close, fd);
  if (size <= 0 || size == STATUS_SIZE) return false;
  status[size] = 0;
  return true;
}

// What follows `start` in the text. It is empty on a kernel that has no such line.
static const char *after(const char *text, const char *start) {
  for (; *text; text++)
    if (*text == *start && starts_with(text, start)) return text + length_of(start);
  return text;
}

static bool same_line(const char *a, const char *b) {
  while (*a && *a != '\n' && *a == *b) a++, b++;
  return *a == *b;
}

// The pid of the process that listens, if it is this user's own, untraced and as free as this one. Otherwise 0.
static long trusted_peer(int socket) {
  struct {
    int32_t pid, uid, gid;
  } peer;
  static char status[STATUS_SIZE];
  if (sys(getsockopt, socket, SOL_SOCKET, SO_PEERCRED, &peer, &(int){sizeof peer}) < 0 || peer.uid != sys(geteuid)) return 0;
  if (!read_status(peer.pid, status) || !starts_with(after(status, "\nTracerPid:"), "\t0\n")) return 0;
  if (!*own_status && !read_status(sys(getpid), own_status)) return 0;
  for (size_t i = 0; i < COUNT(SHARED_STATUS); i++)
    if (!same_line(after(status, SHARED_STATUS[i]), after(own_status, SHARED_STATUS[i]))) return 0;

  // Had the listener exited, that status could be a stranger's. Linux 6.5 and later can say.
  int process;
  long result = sys(getsockopt, socket, SOL_SOCKET, SO_PEERPIDFD, &process, &(int){sizeof process});
  if (result < 0) return result == -ENOPROTOOPT ? peer.pid : 0;
  bool has_exited = await_input(process, 0);
  sys(close, process);
  return has_exited ? 0 : peer.pid;
}

// A busy worker keeps its queue full, so that connecting fails at once. An idle one greets with 1, or declines with 0.
static enum attempt greet(struct worker *worker, int socket, const struct sockaddr_un *address) {
  long result = sys(connect, socket, address, sizeof *address);
  if (result < 0) return result == -EAGAIN ? BUSY : ABSENT;
  char greeting;
  if (!(worker->pid = trusted_peer(socket))) return ABSENT;
  if (!await_input(socket, MAX_WAIT) || !read_exactly(socket, &greeting, 1)) return BUSY;
  sys(fcntl, socket, F_SETFL, 0);
  return greeting ? WELCOMED : ABSENT;
}

// One pass over the slots. Returns whether another is worth making.
static bool try_slots(struct worker *worker, int directory) {
  static struct sockaddr_un address = {.sun_family = AF_UNIX};
  // The directory's own path may be too long for an address.
  char *name = put_text(put_number(put_text(address.sun_path, "/proc/self/fd/"), directory), "/");
  bool may_free_soon = false;
  for (int slot = 0; slot < SERVER_SLOTS; slot++) {
    struct stat file;
    *put_number(name, slot) = 0;
    if (sys(newfstatat, directory, name, &file) < 0) continue;
    int socket = above_stdio(sys(socket, AF_UNIX, SOCK_STREAM | O_CLOEXEC | O_NONBLOCK));
    enum attempt attempt = greet(worker, socket, &address);
    if (attempt == WELCOMED) return worker->socket = socket, false;
    sys(close, socket);
    if (attempt == ABSENT) continue;
    worker->crowded = true;
    // A worker touches its socket as it takes a call.
    may_free_soon |= now() - (long)(file.st_mtime * 1000 + file.st_mtime_nsec / 1000000) < FRESH_CALL;
  }
  return may_free_soon;
}

struct worker find_worker(const char *path) {
  struct worker worker = {.socket = -1};
  struct stat file;
  int directory = above_stdio(sys(openat, AT_FDCWD, path, O_PATH | O_DIRECTORY));
  if (directory < 0) return worker;
  if (sys(fstat, directory, &file) == 0 && file.st_uid == sys(geteuid) && !(file.st_mode & 077))
    for (long start = now(); try_slots(&worker, directory) && (unsigned long)(now() - start) < MAX_WAIT;) await_input(-1, QUEUE_PAUSE);
  sys(close, directory);
  return worker;
}
