// Node start-up snapshots of the bundle, which src/cli/snapshot.ts fills. Node dies on one that another build of Node
// or another CPU made, so each is named for both. They are kept inside the install, beside the code they stand for.
#pragma once

#include <stdbool.h>

struct snapshot {
  char *node, *dist, *name, *path;
};

// Says where the snapshot of this name belongs, for this Node on this CPU. False when `node` is no ELF file.
bool find_snapshot(struct snapshot *snapshot, char *node, char *dist, const char *name);

// The argument vector that starts Node from the snapshot and gives it `arguments`.
char **from_snapshot(char *node, char *path, char **arguments);

// Makes the snapshot, and puts it in place once it has been seen to start.
bool make_snapshot(const struct snapshot *snapshot);

// The same in a detached process, unless the install is read-only or that has been tried before.
void make_snapshot_later(const struct snapshot *snapshot);
