// The supervised child: the steps between fork and exec, and standing in for it towards the caller.
#pragma once

#include "system.h"

struct command {
  long pid;
  // The child waits for a byte on this socket, and gives up if it closes first.
  int gate;
  // Reads the signals sent to the launcher.
  int signals;
  long supervisor;
  bool ended;
  int status;
};

struct program {
  // A seccomp filter. Empty when an outer guard's is already in force.
  void *filter;
  size_t filter_size;
  char *path;
  // `argv[-1]` is free for use.
  char **argv;
  char **envp;
};

// Returns once the child may be seized by `supervisor`. The child does not inherit `private_fd`. Nothing has been decided
// yet, so the launcher still takes signals as its own, and its death is the child's.
void fork_command(struct command *command, const struct program *program, long supervisor, int private_fd);
// Lets the child exec. From here on the launcher stands in for it.
void release_command(struct command *command);
// Undoes `fork_command`.
void abandon_command(struct command *command);
// Takes one signal: passes it on, or mirrors the change in the child that it announces.
void handle_signal(struct command *command);
void kill_command(struct command *command);
void await_command(struct command *command);
_Noreturn void end_as_command(const struct command *command);
