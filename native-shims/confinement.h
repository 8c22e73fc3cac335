// What the supervisor has ordered for the command besides its filter. src/supervisor/confinement.ts writes the payloads.
#pragma once

#include "system.h"

enum confinement { LANDLOCK, USER, VARIABLES, CONFINEMENTS };

// Keeps a copy of one payload, for the steps below. Each of them does nothing unless it was ordered.
void order_confinement(enum confinement kind, const char *payload, size_t size);
char **with_ordered_variables(char **envp);
void enter_landlock(void);
void become_user(void);
