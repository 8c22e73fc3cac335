// Node start-up snapshots of the bundle, which src/cli/snapshot.ts fills. Node dies on one that another build of Node
// or another CPU made, so each is named for both. They are kept inside the install, beside the code they stand for.
#pragma once

#include <stdbool.h>

// Where the snapshot for this Node on this CPU belongs; NULL when `node` is no ELF file.
char *snapshot_path(const char *node, const char *dist);

// The argument vector that starts Node from the snapshot and gives it `arguments`.
char **from_snapshot(char *node, char *path, char **arguments);

// Makes the snapshot, and puts it in place once it has been seen to start.
bool make_snapshot(char *node, const char *dist, char *path);

// The same in a detached process, unless the install is read-only or that has been tried before.
void make_snapshot_later(char *node, const char *dist, char *path);
