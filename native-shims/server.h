// Finds a warm supervisor. src/cli/server/ is the other end.
#pragma once

#include "system.h"

struct worker {
  // Negative when there is none to be had.
  int socket;
  long pid;
  // Workers are there, but all were busy.
  bool crowded;
};

// Where this user's workers listen. Empty when the environment names no place, or turns them off.
const char *server_directory(char **envp);

// Connects to an idle worker that this process can trust, and that has agreed to serve it.
struct worker find_worker(const char *directory);
