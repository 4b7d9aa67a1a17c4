/* How near two paths are, and how much the user prefers one. */
#ifndef WEND_RESOLVE_INCLUDES_NEARNESS_H
#define WEND_RESOLVE_INCLUDES_NEARNESS_H

#include "config/settings.h"

/* How many leading folders two files' paths share. */
int nearness_shared(Str one, Str other);

/* How many folders lead to a file. */
static inline int nearness_depth(Str path)
{
    return nearness_shared(path, path);
}

/* 0 if no `prefer` glob matches; else higher for an earlier one. */
size_t nearness_preference(const Settings *settings, Str path);

#endif
