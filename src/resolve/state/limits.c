#include "resolve/state/limits.h"

#include "syntax/c_parser/expander.h"

enum {
    MOST_DEPTH = 160,
    OVERFLOWS_PER_QUESTION = 20, /* so that a cycle is not walked again and again */
};

/* A notice is `before`, the number and `after`. The manual lists these under "Limits". */
static const struct {
    size_t most;
    const char *before;
    const char *after;
} limits[LIMIT_COUNT] = {
    [LIMIT_WORK] = {200000, "a lookup was given up after",
                    "steps: its types or macros nest too deep, or in a cycle"},
    [LIMIT_EXPANSION] = {EXPANDER_MOST_TOKENS,
                         "a macro expands too far to say what it defines: past", "tokens"},
    [LIMIT_MACRO_VARIANTS] = {12, "a macro was expanded in only",
                              "of the ways that #if arms allow"},
    [LIMIT_NEAREST_FILES] = {16, "nothing settles this name, and only the nearest",
                             "files that declare it were read"},
    [LIMIT_DEFINING_FILES] = {200, "over", "files define this, and only the nearest are listed"},
    [LIMIT_HOSTS] = {96, "a list was read at only", "of the places that include it"},
    [LIMIT_TEMPLATE_DEPTH] = {14, "templates were followed only", "deep"},
    [LIMIT_TAGGED_STEPS] = {50000, "a lookup was given up after",
                            "steps through imports and types"},
    [LIMIT_ANCESTORS] = {128, "only", "of a type's direct and indirect bases were read"},
    [LIMIT_OUTER_MODULES] = {24, "the root of a crate was sought only", "modules up"},
    [LIMIT_EXTENDED_SETTINGS] = {8, "only", "tsconfig files that extend each other were read"},
    [LIMIT_UNREADABLE] = {0, "this file cannot be read, so its rows are missing", ""},
    [LIMIT_LOOKING_AHEAD] = {0, "a file's statements are too long for all its scopes to be read",
                             ""},
    [LIMIT_DOUBTFUL_BASE] = {0, "a base is in doubt, so its members are not listed", ""},
    [LIMIT_OUTSIDE_METHODS] =
        {0, "a type that has all these methods from one outside the tree may be missing", ""},
};

size_t limits_most(Limit limit)
{
    return limits[limit].most;
}

void limits_meet(Resolver *resolver, LimitSet met)
{
    Budget *budget = &resolver->budget;
    budget->unreported |= met;
    budget->ticks++;
    for (int limit = 0; limit < LIMIT_COUNT; limit++)
        if (met & LIMIT_BIT(limit))
            budget->met_at[limit] = budget->ticks;
}

bool limits_allow(Resolver *resolver, Limit limit, size_t count)
{
    if (count > limits[limit].most)
        limits_meet(resolver, LIMIT_BIT(limit));
    return count <= limits[limit].most;
}

void limits_renew(Viewpoint *view)
{
    view->resolver->budget.fuel = (long)limits[LIMIT_WORK].most;
}

bool limits_spend(Viewpoint *view, long steps)
{
    Budget *budget = &view->resolver->budget;
    budget->fuel = limits_is_cancelled(view) ? 0 : budget->fuel - steps;
    if (budget->fuel <= 0)
        limits_meet(view->resolver, LIMIT_BIT(LIMIT_WORK));
    return budget->fuel > 0;
}

bool limits_enter(Viewpoint *view)
{
    Budget *budget = &view->resolver->budget;
    if (budget->depth >= MOST_DEPTH) {
        budget->fuel -= (long)limits[LIMIT_WORK].most / OVERFLOWS_PER_QUESTION;
        limits_meet(view->resolver, LIMIT_BIT(LIMIT_WORK));
        return false;
    }
    bool may_go_on = limits_spend(view, 1);
    budget->depth += may_go_on;
    return may_go_on;
}

bool limits_are_near(const Viewpoint *view)
{
    const Budget *budget = &view->resolver->budget;
    return budget->fuel <= 0 || budget->depth >= MOST_DEPTH / 2;
}

LimitSet limits_since(const Resolver *resolver, LimitMark mark)
{
    LimitSet met = 0;
    for (int limit = 0; resolver->budget.ticks > mark.ticks && limit < LIMIT_COUNT; limit++)
        met |= resolver->budget.met_at[limit] > mark.ticks ? LIMIT_BIT(limit) : 0;
    return met;
}

LimitSet limits_take(Resolver *resolver, LimitMark mark)
{
    resolver->budget.unreported = mark.unreported;
    return limits_since(resolver, mark);
}

bool limits_describe(const Resolver *resolver, Error *notice)
{
    const Budget *budget = &resolver->budget;
    if (!budget->unreported)
        return false;
    int limit = __builtin_ctz(budget->unreported);
    Buffer place = {0};
    if ((limit == LIMIT_EXPANSION || limit == LIMIT_UNREADABLE) && budget->file != FILE_NONE)
        buffer_printf(&place, "%s:%u: ", snapshot_file(resolver->snapshot, budget->file).path.ptr,
                      budget->line);
    buffer_add(&place, str_of(limits[limit].before));
    if (limits[limit].most)
        buffer_printf(&place, " %zu %s", limits[limit].most, limits[limit].after);
    error_set(notice, "%s", buffer_str(&place).ptr);
    vec_free(&place);
    return true;
}
