/* The limits on the resolver's work. They stand in one table, and none is met in silence: the
 * answer's rows become possible, or its query says that it may be short. */
#ifndef WEND_RESOLVE_STATE_LIMITS_H
#define WEND_RESOLVE_STATE_LIMITS_H

#include "resolve/state/resolver.h"

typedef enum {
    LIMIT_WORK,
    LIMIT_EXPANSION,
    LIMIT_MACRO_VARIANTS,
    LIMIT_NEAREST_FILES,
    LIMIT_DEFINING_FILES,
    LIMIT_HOSTS,
    LIMIT_TEMPLATE_DEPTH,
    LIMIT_TAGGED_STEPS,
    LIMIT_ANCESTORS,
    LIMIT_OUTER_MODULES,
    LIMIT_EXTENDED_SETTINGS,
    /* The rest have no number. */
    LIMIT_UNREADABLE,    /* a file that the index has could not be read */
    LIMIT_LOOKING_AHEAD, /* see `is_cut_short` in scopes.h */
    LIMIT_DOUBTFUL_BASE, /* several types have the name of a base */
    LIMIT_OUTSIDE_METHODS,
    LIMIT_COUNT
} Limit;

#define LIMIT_BIT(limit) ((LimitSet)1 << (limit))

/* The number that stands in the table. */
size_t limits_most(Limit limit);

/* Is `count` within the limit? If not, the limit has been met. */
bool limits_allow(Resolver *resolver, Limit limit, size_t count);

void limits_meet(Resolver *resolver, LimitSet met);

/* Gives the question at hand a fresh allowance of work, as for the next of many candidates. */
void limits_renew(Viewpoint *view);

/* Takes `steps` off the allowance. False once it is used up. */
bool limits_spend(Viewpoint *view, long steps);

/* Guards a step that can recur, as `struct A : A {}` makes it: false once the question's depth or
 * allowance is used up. If it is true, limits_leave() follows. */
bool limits_enter(Viewpoint *view);

static inline void limits_leave(Viewpoint *view)
{
    view->resolver->budget.depth--;
}

/* Could a guard have cut short what has just been worked out? */
bool limits_are_near(const Viewpoint *view);

static inline bool limits_is_cancelled(const Viewpoint *view)
{
    return cancel_requested(view->resolver->cancel);
}

/* A moment, after which limits may be met. */
typedef struct {
    uint64_t ticks;
    LimitSet unreported;
} LimitMark;

static inline LimitMark limits_mark(const Resolver *resolver)
{
    return (LimitMark){resolver->budget.ticks, resolver->budget.unreported};
}

/* Those met since `mark`. */
LimitSet limits_since(const Resolver *resolver, LimitMark mark);

/* Likewise, for a caller that answers for them, so that the query need not report them. */
LimitSet limits_take(Resolver *resolver, LimitMark mark);

/* Words the first limit that nobody has answered for. False if there is none. */
bool limits_describe(const Resolver *resolver, Error *notice);

#endif
