#include "resolve/c/overload_sets.h"

#include "resolve/c/overloads.h"
#include "resolve/state/groups.h"

enum { TAKES_NO_CLASS = 0 };

/* By its name, which is all that is needed to rule others out. */
static uint64_t class_key(Type type)
{
    return type.form == TYPE_RECORD && !type.is_guess && !type.is_callable
               ? map_key(type.decl->hash, type.pointers)
               : TAKES_NO_CLASS;
}

static const void *grouped_by(Viewpoint *view, Matches found, size_t index)
{
    MEMO(bool, sets, MEMO_UNTIL_TRIM);
    uint64_t key = memo_key(found.items, NULL, index);
    const bool *set = memo_find(view, sets, key);
    if (set)
        return set;
    set = memo_begin(view, sets, key);
    vec_each (Match, match, &found) {
        limits_renew(view);
        DeclList parameters = call_parameters(match->decl);
        bool is_plain = index < parameters.len && !match->decl->templates &&
                        !(match->decl->flags & DECL_FRIEND);
        Type type = is_plain ? type_of_decl(view, parameters.items[index], NULL) : (Type){0};
        groups_add(view, set, class_key(type), *match);
    }
    return set;
}

Matches overload_sets_narrow(Viewpoint *view, Matches found, const Call *call)
{
    CallValues values =
        groups_are_worthwhile(found.len) ? call_values(view, call) : (CallValues){0};
    Matches fewest = found;
    for (size_t i = 0; i < values.count && i < 2 && !values.is_open; i++) {
        uint64_t key = class_key(call_value_type(&values, i));
        if (key == TAKES_NO_CLASS)
            continue;
        const void *set = grouped_by(view, found, i);
        Matches exact = groups_get(view, set, key);
        Matches others = groups_get(view, set, TAKES_NO_CLASS);
        if (exact.len + others.len >= fewest.len || groups_are_worthwhile(exact.len) ||
            !overloads_one_fits(view, exact, call))
            continue;
        fewest = matches_copy(view, exact, BECAUSE(ARGUMENT_TYPES));
        matches_append(view, &fewest, others, 0);
    }
    return fewest;
}
