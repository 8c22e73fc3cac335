// System calls and the few string routines that the launcher needs. It links no libc, whose start-up alone would
// cost more than everything the launcher does.
#pragma once

#include <asm/unistd.h>
#include <linux/errno.h>
#include <linux/fcntl.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { MAX_PATH = 4096, GUARD_FAILED = 125 };
enum { AF_UNIX = 1, SOCK_STREAM = 1 };

// Missing arguments are zero. A failure is returned as a negative errno.
#define sys(...) SYS_PADDED(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)
#define SYS_PADDED(name, a, b, c, d, e, f, ...) \
  system_call(__NR_##name, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))

long system_call(long number, long a, long b, long c, long d, long e, long f);

size_t length_of(const char *text);
bool starts_with(const char *text, const char *prefix);
bool equals(const char *a, const char *b);
// Returns the end of the copy.
char *copy(char *to, const char *from, size_t size);
// Zeroed memory that lasts as long as the process.
void *allocate(size_t size);
char *concatenate(const char *first, const char *second);
size_t count_strings(char **strings);

long fork_process(void);
// Moves a new descriptor above 2, so that a standard stream which the caller closed stays closed.
int above_stdio(long fd);
void socket_pair(int ends[2]);
void close_all_except(const int *kept, size_t count);
// False when the time passes first. A negative descriptor makes it a sleep.
bool await_input(int fd, long milliseconds);
bool read_exactly(int fd, void *bytes, size_t size);
bool write_all(int fd, const void *bytes, size_t size);

_Noreturn void quit(int code);
// Prints `guard: what`, with the meaning of `error` if that is negative.
void complain(const char *what, long error);
_Noreturn void fail(const char *what, long error);

_Noreturn void launch(char **argv, char **envp);
// When set, `fail` first waits for a byte there.
extern int failure_gate;
