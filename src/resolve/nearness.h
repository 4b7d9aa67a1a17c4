/* Which of several files is the likelier to be meant, by their paths alone. */
#ifndef WEND_RESOLVE_NEARNESS_H
#define WEND_RESOLVE_NEARNESS_H

#include "resolve/resolve.h"

/* How many leading folders two files' paths share. Deep ones are not counted. */
int nearness_shared(Str one, Str other);

/* How many folders lead to a file. */
static inline int nearness_depth(Str path)
{
    return nearness_shared(path, path);
}

/* The folder in `path` that is named for an architecture, or stands among such, or empty. */
Str nearness_architecture(Resolver *resolver, Str path);

/* The path that `path` stands in for: without its architecture's folder and the one above that. */
Str nearness_without_architecture(Resolver *resolver, Str path);

/* 1 if `path` is for the viewer's architecture, which is this machine's unless its path names
 * another; -1 if it is for another; else 0. */
int nearness_architecture_fit(Resolver *resolver, Str path);

/* 0 if no `prefer` glob matches; else higher for an earlier one. */
int nearness_preference(const Resolver *resolver, Str path);
enum { NEARNESS_MOST_PREFERRED = 3 };

/* Higher for a `path` that is likelier to be meant from the file at `from`, which may be empty.
 * Below NEARNESS_LIMIT, and not negative. */
int nearness_score(Resolver *resolver, Str from, Str path);
enum { NEARNESS_LIMIT = 1 << 12 };

/* The evidence for ranking `path` above `rival`. */
uint64_t nearness_evidence(Resolver *resolver, Str from, Str path, Str rival);

#endif
