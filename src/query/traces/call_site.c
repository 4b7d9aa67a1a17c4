#include "query/traces/call_site.h"

#include "query/core/row.h"
#include "query/core/subject.h"

enum { INLINED_DEPTH_MAX = 3, CALLS_FOLLOWED_MAX = 200 };

typedef struct {
    const Site *call;
    const Site *outermost; /* the call in the frame's own function that has led to it */
    unsigned depth;
} FollowedCall;

typedef VEC(FollowedCall) FollowedCalls;

/* Queues the calls of a function. Returns the outermost call, if one of them is of `callee`. */
static const Site *add_calls(Resolver *resolver, const Site *definition, FollowedCall from,
                             Str callee, FollowedCalls *queue)
{
    Sites calls = resolve_calls(resolver, definition);
    for (size_t i = 0; i < calls.len; i++) {
        const Site *call = &calls.items[i];
        FollowedCall next = {call, from.outermost ? from.outermost : call, from.depth + 1};
        if (str_equal(call->name, callee))
            return next.outermost;
        if (next.depth <= INLINED_DEPTH_MAX && queue->len < CALLS_FOLLOWED_MAX)
            vec_push(queue, next);
    }
    return NULL;
}

/* The definition that a call leads to, if the compiler has it in sight; else NULL. */
static const Site *inlinable_target(Resolver *resolver, const Site *call, const Source *unit)
{
    Entities entities = resolve_at(resolver, call->source, call->offset);
    Sites sites = entities.len ? resolve_sites(resolver, entities.items) : (Sites){0};
    const Site *site = sites.len && sites.items[0].role == ROLE_DEFINITION ? sites.items : NULL;
    return site && (site->source == unit || !language_is_unit(site->source->path)) ? site : NULL;
}

void call_site_find(Resolver *resolver, Row *row, Str callee)
{
    Source *source = resolver_open(resolver, row->path, NULL);
    if (!source)
        return;
    Site definition = resolve_site(
        resolver, source, subject_offset(lines_at_number(&source->lines, row->line), row->column));
    FollowedCalls queue = {0};
    const Site *found = add_calls(resolver, &definition, (FollowedCall){0}, callee, &queue);
    /* An oops repeats its first frame, which is no sign of a cycle of calls. */
    for (size_t i = 0; !found && i < queue.len && !str_equal(row->name, callee); i++) {
        const Site *target = inlinable_target(resolver, queue.items[i].call, source);
        found = target ? add_calls(resolver, target, queue.items[i], callee, &queue) : NULL;
    }
    vec_free(&queue);
    if (!found)
        return;
    Row moved = row_of_site(&(RowMaker){0}, found);
    moved.remark = row->remark;
    moved.sure = row->sure;
    *row = moved;
}
