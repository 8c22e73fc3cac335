// `guard` and `guard-bash`. It describes its caller to a supervisor written in TypeScript, then does as it is told.
// src/supervisor/launcher.ts is the other end of the protocol.
#include <asm/ioctls.h>
#include <asm/signal.h>
#include <asm/termbits.h>
#include <linux/fs.h>
#include <linux/poll.h>
#include <linux/prctl.h>
#include <linux/time.h>

#include "command.h"
#include "confinement.h"
#include "node.h"
#include "server.h"

enum order { WRITE = 1, READ, FORK, RELEASE, EXIT, UNREAD, CONFINE, ABANDON };
enum notice { HELLO = 1, REPLY, CANCELLED, ENDED, FORKED };
enum { TERMINAL = -1, AS_COMMAND = -1 };

// Followed by `size` bytes.
struct header {
  int32_t type, a, b;
  uint32_t size;
};

// The subcommands that need more than a plain Node, from the table in src/cli/commands.ts, which explains the fields.
static const struct route {
  const char *name, *action, *snapshot;
  bool launched, reads_input;
  enum { NONE, USES, STARTS, JOINS, PRIVATE } server;
} ROUTES[] = {SUBCOMMAND_ROUTES};

// A worker that has done nothing but read and fork is given up after this many seconds of silence.
enum { WORKER_PATIENCE = 5 };
enum { PIECE_SIZE = 65536 };

// All that a worker has read from the caller. A new supervisor can be told it again, and so take the call over.
static struct {
  bool is_whole;
  int fd;
  size_t size, position;
  char bytes[32 << 20];
} transcript;

static int channel;
static long supervisor;
static struct command command = {.signals = -1};
// A socket to the program that called the library. Its closing cancels the run.
static int host = -1;

static void send_bytes(const char *bytes, size_t size) {
  enum { MSG_NOSIGNAL = 0x4000 };
  for (long sent; size && (sent = sys(sendto, channel, bytes, size, MSG_NOSIGNAL)) > 0; size -= sent) bytes += sent;
}

static void notify(enum notice type, int a, int b, const char *payload, size_t size) {
  struct header header = {type, a, b, size};
  // One message wakes the supervisor once.
  static char frame[8192];
  size_t joined = size <= sizeof frame - sizeof header ? size : 0;
  send_bytes(frame, copy(copy(frame, (char *)&header, sizeof header), payload, joined) - frame);
  send_bytes(payload + joined, size - joined);
}

static size_t size_of_strings(char **strings) {
  size_t size = 0;
  while (*strings) size += length_of(*strings++) + 1;
  return size;
}

static char *copy_strings(char *to, char **strings) {
  for (; *strings; strings++) to = copy(to, *strings, length_of(*strings) + 1);
  return to;
}

// One byte with a bit for each standard stream that is a terminal, and a fourth if the whole input follows as a reply. Then as
// C strings: the directory, the one in which the supervisor may stay on as a worker, argv and envp.
static void say_hello(const char *stay_in, bool input_follows, char **argv, char **envp) {
  char *payload = allocate(1 + MAX_PATH + length_of(stay_in) + 1 + size_of_strings(argv) + size_of_strings(envp));
  struct termios modes;
  *payload = input_follows << 3;
  for (int fd = 0; fd <= 2; fd++) *payload |= (sys(ioctl, fd, TCGETS, &modes) == 0) << fd;
  long cwd_size = sys(getcwd, payload + 1, MAX_PATH);
  char *end = copy(payload + 1 + (cwd_size > 0 ? cwd_size : 1), stay_in, length_of(stay_in) + 1);
  end = copy_strings(copy_strings(end, argv), envp);
  notify(HELLO, sys(getpid), count_strings(argv), payload, end - payload);
}

static int descriptor(int fd) {
  static int terminal = -1;
  if (fd != TERMINAL) return fd;
  if (terminal < 0) terminal = above_stdio(sys(openat, AT_FDCWD, "/dev/tty", O_RDWR | O_CLOEXEC));
  return terminal;
}

static void transcribe(int fd, const char *bytes, size_t size) {
  transcript.is_whole &= (!transcript.size || transcript.fd == fd) && transcript.size + size <= sizeof transcript.bytes;
  if (!transcript.is_whole) return;
  copy(transcript.bytes + transcript.size, bytes, size);
  transcript.fd = fd;
  transcript.position = transcript.size += size;
}

// Takes what has come of standard input into the transcript, and never waits. True if that is all, which saves a worker
// from asking twice.
static bool read_ahead(void) {
  long count = -1;
  while (transcript.size < PIECE_SIZE && await_input(0, 0) && (count = sys(read, 0, transcript.bytes + transcript.size, PIECE_SIZE)) > 0)
    transcript.size += count;
  return count == 0 && transcript.size;
}

static void read_for_supervisor(int fd) {
  static char bytes[PIECE_SIZE];
  if (fd == transcript.fd && transcript.position < transcript.size) {
    notify(REPLY, transcript.size, 0, transcript.bytes, transcript.position = transcript.size);
    return;
  }
  long count;
  while ((count = sys(read, fd, bytes, sizeof bytes)) == -EAGAIN) sys(ppoll, (&(struct pollfd){fd, POLLIN, 0}), 1);
  notify(REPLY, count, 0, bytes, count > 0 ? count : 0);
  if (count > 0) transcribe(fd, bytes, count);
}

// Makes bytes that were read to the end of a descriptor readable again: a file is rewound, and anything else becomes a pipe.
static void unread(int fd, const char *bytes, size_t size) {
  if (sys(lseek, fd, -size, SEEK_CUR) >= 0) return;
  int ends[2];
  long result = sys(pipe2, ends, 0);
  if (result < 0) fail("cannot make a pipe", result);
  int reader = above_stdio(ends[0]), writer = above_stdio(ends[1]);
  // The pipe may hold less than all of it. Its writer has no filter, so the command must not be able to take it over.
  if (fork_process() == 0) {
    sys(prctl, PR_SET_DUMPABLE, 0);
    close_all_except(&writer, 1);
    quit(!write_all(writer, bytes, size));
  }
  sys(dup3, reader, fd, 0);
  sys(close, reader);
  sys(close, writer);
}

// The payload is the filter's size, the filter, then the path and argv as C strings.
static void fork_for_supervisor(const struct header *order, char *payload, char **envp) {
  struct program program = {.filter = payload + sizeof(uint64_t), .filter_size = *(uint64_t *)payload, .envp = with_ordered_variables(envp)};
  char **strings = allocate((order->size + 1) * sizeof *strings), **next = strings;
  for (char *at = (char *)program.filter + program.filter_size; at < payload + order->size; at += length_of(at) + 1) *next++ = at;
  program.path = strings[0];
  program.argv = strings + 1;
  fork_command(&command, &program, order->a, order->b);
  notify(FORKED, command.pid, 0, NULL, 0);
}

static void release(int host_socket) {
  host = host_socket;
  release_command(&command);
  // Whoever is at the other end of a pipe must notice when the command closes it.
  close_all_except((int[]){2, channel, host, command.signals}, 4);
}

static _Noreturn void finish(int code, bool supervisor_stays) {
  if (code != AS_COMMAND) kill_command(&command);
  await_command(&command);
  // Left to itself it would become a zombie wherever PID 1 reaps nothing.
  if (!supervisor_stays) sys(wait4, supervisor);
  if (code == AS_COMMAND) end_as_command(&command);
  quit(code);
}

// False when a worker has died, and another supervisor can take over.
static bool obey(char **envp) {
  struct header order;
  char *payload = NULL;
  if (!read_exactly(channel, &order, sizeof order) || !read_exactly(channel, payload = allocate(order.size), order.size)) {
    if (transcript.is_whole) return false;
    complain(command.signals >= 0 ? "the supervisor died, and the command was killed with it" : "the supervisor did not start, so nothing was run", 0);
    finish(GUARD_FAILED, false);
  }
  transcript.is_whole &= order.type == READ || order.type == FORK;
  switch (order.type) {
    case WRITE: {
      bool written = write_all(descriptor(order.a), payload, order.size);
      if (order.b) notify(REPLY, written, 0, NULL, 0);
      break;
    }
    case READ: read_for_supervisor(descriptor(order.a)); break;
    case UNREAD: unread(order.a, payload, order.size); break;
    case CONFINE: order_confinement(order.a, payload, order.size); break;
    case FORK: fork_for_supervisor(&order, payload, envp); break;
    case ABANDON: abandon_command(&command); break;
    case RELEASE: release(order.a); break;
    case EXIT: finish(order.a, order.b);
  }
  sys(munmap, payload, order.size + 1);
  return true;
}

// Returns only when a worker has failed, and another supervisor can take over.
static void serve(char **envp) {
  for (int silent_seconds = 0;;) {
    struct pollfd watched[] = {{channel, POLLIN, 0}, {command.signals, POLLIN, 0}, {host, POLLRDHUP, 0}};
    if (sys(ppoll, watched, COUNT(watched), (&(struct timespec){1, 0})) <= 0) {
      bool is_hung = transcript.is_whole && ++silent_seconds == WORKER_PATIENCE;
      // A supervisor that someone has stopped would hold the command up for ever.
      sys(kill, supervisor, is_hung ? SIGKILL : SIGCONT);
      if (is_hung) return;
      continue;
    }
    if (watched[2].revents) {
      host = -1;
      notify(CANCELLED, 0, 0, NULL, 0);
      kill_command(&command);
    }
    if (watched[1].revents) {
      bool had_ended = command.ended;
      handle_signal(&command);
      if (command.ended && !had_ended) notify(ENDED, command.status, 0, NULL, 0);
    }
    if (watched[0].revents && !obey(envp)) return;
  }
}

static const struct route *route_of(char **argv) {
  size_t count = count_strings(argv);
  for (const struct route *route = ROUTES; count > 1 && route < ROUTES + COUNT(ROUTES); route++)
    if (equals(argv[1], route->name) && (!*route->action || (count > 3 && equals(argv[3], route->action)))) return route;
  return NULL;
}

static void call_worker(const struct worker *worker, bool reads_input, char **argv, char **envp) {
  channel = worker->socket;
  supervisor = worker->pid;
  transcript.is_whole = true;
  bool has_input = reads_input && read_ahead();
  say_hello("", has_input, argv, envp);
  if (has_input) read_for_supervisor(0);
  serve(envp);
  // It died or hung, and has not touched the caller or started anything.
  sys(close, channel);
  abandon_command(&command);
  transcript.is_whole = false;
  transcript.position = 0;
}

// `guard-bash ARGUMENTS` is `guard bash -- ARGUMENTS`, under whatever name a link gives it.
static char **as_bash_subcommand(char **argv) {
  size_t count = count_strings(argv);
  char **longer = allocate((count + 5) * sizeof *longer);
  longer[0] = count ? argv[0] : "";
  char **next = longer + 1;
  *next++ = "bash";
  if (IS_SANDBOXED) *next++ = "--sandbox";
  *next++ = "--";
  for (size_t i = 1; i < count; i++) *next++ = argv[i];
  return longer;
}

void launch(char **argv, char **envp) {
  if (IS_GUARD_BASH) argv = as_bash_subcommand(argv);
  if (argv[0] && argv[1] && starts_with(argv[1], "--node=")) chosen_node = *++argv + length_of("--node=");
  const struct route *route = route_of(argv);
  if (!route) become_node(argv, envp, "");

  const char *directory = route->server == NONE ? "" : route->server != PRIVATE ? server_directory(envp) : argv[2] ? argv[2] : "";
  struct worker worker = route->server == JOINS ? (struct worker){.socket = -1} : find_worker(directory);
  if (worker.socket >= 0) call_worker(&worker, route->reads_input, argv, envp);
  if (route->server == USES && !worker.crowded) directory = "";
  if (!route->launched && !*directory && !transcript.size) become_node(argv, envp, route->snapshot);

  int ends[2];
  socket_pair(ends);
  supervisor = start_supervisor(ends[1], argv[1], envp);
  sys(close, ends[1]);
  channel = ends[0];
  say_hello(directory, false, argv, envp);
  for (;;) serve(envp);
}
