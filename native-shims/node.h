// Starts Node on guard's bundle, clean of the variables that would load the caller's code into it.
#pragma once

// The Node to try first, when the caller names one.
extern char *chosen_node;

// Becomes Node, for a subcommand that supervises nothing. It starts from the snapshot of this name, unless that is empty.
_Noreturn void become_node(char **argv, char **envp, const char *snapshot);

// Starts Node in a session of its own, with `socket` as its descriptor 3. Returns its pid.
long start_supervisor(int socket, char *subcommand, char **envp);
