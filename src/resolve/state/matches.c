#include "resolve/state/matches.h"

void matches_append(Viewpoint *view, Matches *out, Matches more, uint64_t evidence)
{
    vec_each (Match, match, &more)
        scratch_push(view, out, (Match){match->decl, match->bindings, match->evidence | evidence});
}

Matches matches_copy(Viewpoint *view, Matches found, uint64_t evidence)
{
    Matches copy = {
        .doubtful = found.doubtful, .any_member = found.any_member, .outside = found.outside};
    matches_append(view, &copy, found, evidence);
    return copy;
}

void matches_note(Matches *matches, size_t first, uint64_t evidence)
{
    for (size_t i = first; i < matches->len; i++)
        matches->items[i].evidence |= evidence;
}

bool matches_hold(Matches matches, const Decl *decl)
{
    vec_each (Match, match, &matches)
        if (match->decl == decl)
            return true;
    return false;
}
