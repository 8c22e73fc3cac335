#include "system.h"

#include <asm/signal.h>
#include <linux/mman.h>
#include <linux/poll.h>
#include <linux/time.h>

#if defined(__x86_64__)
__asm__(".text\n.globl _start\n_start: mov %rsp, %rdi\ncall enter");

long system_call(long number, long a, long b, long c, long d, long e, long f) {
  register long r10 __asm__("r10") = d, r8 __asm__("r8") = e, r9 __asm__("r9") = f;
  __asm__ volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9) : "rcx", "r11", "memory");
  return number;
}
#elif defined(__aarch64__)
__asm__(".text\n.globl _start\n_start: mov x0, sp\nbl enter");

long system_call(long number, long a, long b, long c, long d, long e, long f) {
  register long x8 __asm__("x8") = number, x0 __asm__("x0") = a, x1 __asm__("x1") = b, x2 __asm__("x2") = c,
                   x3 __asm__("x3") = d, x4 __asm__("x4") = e, x5 __asm__("x5") = f;
  __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5) : "memory");
  return x0;
}
#else
#error "guard supports x86-64 and arm64"
#endif

// The kernel leaves argc, argv and envp on the stack.
__attribute__((used)) void enter(long *stack) {
  char **argv = (char **)(stack + 1);
  launch(argv, argv + stack[0] + 1);
}

size_t length_of(const char *text) {
  size_t length = 0;
  while (text[length]) length++;
  return length;
}

bool starts_with(const char *text, const char *prefix) {
  while (*prefix)
    if (*text++ != *prefix++) return false;
  return true;
}

bool equals(const char *a, const char *b) { return starts_with(a, b) && !a[length_of(b)]; }

char *copy(char *to, const char *from, size_t size) {
  while (size--) *to++ = *from++;
  return to;
}

void *allocate(size_t size) {
  long address = sys(mmap, 0, size + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1);
  if (address < 0) fail("cannot allocate memory", address);
  return (void *)address;
}

char *concatenate(const char *first, const char *second) {
  char *both = allocate(length_of(first) + length_of(second));
  copy(copy(both, first, length_of(first)), second, length_of(second));
  return both;
}

size_t count_strings(char **strings) {
  size_t count = 0;
  while (strings[count]) count++;
  return count;
}

long fork_process(void) {
  long pid = sys(clone, SIGCHLD);
  if (pid < 0) fail("cannot start a process", pid);
  return pid;
}

int above_stdio(long fd) {
  if (fd < 0 || fd > 2) return fd;
  int moved = sys(fcntl, fd, F_DUPFD_CLOEXEC, 3);
  sys(close, fd);
  return moved;
}

void socket_pair(int ends[2]) {
  long result = sys(socketpair, AF_UNIX, SOCK_STREAM | O_CLOEXEC, 0, ends);
  if (result < 0) fail("cannot make a socket pair", result);
  ends[0] = above_stdio(ends[0]);
  ends[1] = above_stdio(ends[1]);
}

void close_all_except(const int *kept, size_t count) {
  int highest = 0;
  for (size_t i = 0; i < count; i++)
    if (kept[i] > highest) highest = kept[i];
  for (int fd = 0; fd < highest; fd++) {
    bool keep = false;
    for (size_t i = 0; i < count; i++) keep |= kept[i] == fd;
    if (!keep) sys(close, fd);
  }
  if (sys(close_range, highest + 1, ~0U) == 0) return;
  // Before Linux 5.9. Shells hand out descriptors below this bound.
  for (int fd = highest + 1; fd < 1024; fd++) sys(close, fd);
}

bool await_input(int fd, long milliseconds) {
  struct timespec limit = {milliseconds / 1000, milliseconds % 1000 * 1000000};
  return sys(ppoll, (&(struct pollfd){fd, POLLIN, 0}), 1, &limit) > 0;
}

bool read_exactly(int fd, void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    long count = sys(read, fd, (char *)bytes + done, size - done);
    if (count <= 0) return false;
    done += count;
  }
  return true;
}

bool write_all(int fd, const void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    long count = sys(write, fd, (const char *)bytes + done, size - done);
    if (count == -EAGAIN) sys(ppoll, (&(struct pollfd){fd, POLLOUT, 0}), 1);
    else if (count < 0) return false;
    else done += count;
  }
  return true;
}

void quit(int code) {
  for (;;) sys(exit_group, code);
}

static const char *meaning_of(long error) {
  switch (-error) {
    case EPERM: return ": Operation not permitted";
    case ENOENT: return ": No such file or directory";
    case E2BIG: return ": Argument list too long";
    case ENOEXEC: return ": Exec format error";
    case EAGAIN: return ": Resource temporarily unavailable";
    case ENOMEM: return ": Cannot allocate memory";
    case EACCES: return ": Permission denied";
    case EINVAL: return ": Invalid argument";
    case EMFILE: return ": Too many open files";
    case ETXTBSY: return ": Text file busy";
    case ENOSYS: return ": Function not implemented";
    default: return "";
  }
}

void complain(const char *what, long error) {
  char *line = concatenate(concatenate("guard: ", what), concatenate(meaning_of(error), "\n"));
  write_all(2, line, length_of(line));
}

int failure_gate = -1;

void fail(const char *what, long error) {
  char byte;
  if (failure_gate >= 0) read_exactly(failure_gate, &byte, 1);
  complain(what, error);
  quit(GUARD_FAILED);
}
