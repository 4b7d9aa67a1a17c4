/* The index finds a name's scope, but not a scope's names. This finds those of a type. */
#ifndef WEND_QUERY_FINDERS_MEMBERS_H
#define WEND_QUERY_FINDERS_MEMBERS_H

#include "match/fuzzy.h"
#include "query/finders/ranking.h"
#include "resolve/api/resolve.h"

/* Appends the names that are declared in the types called `type`, in the files that define those.
 * A name may come twice. The text is the resolver's. */
void members_list(const Snapshot *snapshot, Resolver *resolver, Str type, Strs *names);

/* Is `part` the last part of this qualified scope? */
static inline bool members_scope_ends_in(Str scope, Str part)
{
    return str_equal(str_after_last(scope, ':'), part);
}

/* Adds the words that begin with `start` in the files that define such a type. Its members are
 * among them, those that are defined elsewhere too, and no file has to be parsed. */
void members_guess(const Snapshot *snapshot, Resolver *resolver, Str type, const Fuzzy *start,
                   Ranking *words);

#endif
