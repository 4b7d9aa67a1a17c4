#include "query/core/filter.h"

#include "match/glob.h"

static bool take_prefix(Str *term, Str prefix)
{
    if (!str_starts_with(*term, prefix))
        return false;
    *term = str_slice(*term, prefix.len, term->len);
    return true;
}

static bool is_capital(char byte)
{
    return byte >= 'A' && byte <= 'Z';
}

static bool holds(Str text, Str part)
{
    for (size_t i = 0; i < part.len; i++)
        if (is_capital(part.ptr[i]))
            return str_contains(text, part);
    for (size_t start = 0; start + part.len <= text.len; start++) {
        const char *rest = text.ptr + start;
        size_t same = 0;
        while (same < part.len &&
               (is_capital(rest[same]) ? rest[same] - 'A' + 'a' : rest[same]) == part.ptr[same])
            same++;
        if (same == part.len)
            return true;
    }
    return false;
}

static Str match_name(bool sure)
{
    return sure ? STR("sure") : STR("possible");
}

static bool fits(Str term, const FilteredRow *row)
{
    Str path = row->path;
    if (take_prefix(&term, STR("role:")))
        return str_starts_with(row_role_name(row->role), term);
    if (take_prefix(&term, STR("match:")))
        return str_starts_with(match_name(row->sure), term);
    if (take_prefix(&term, STR("when:")))
        return row->when.len && holds(row->when, term);
    if (take_prefix(&term, STR("is:")))
        return (row->is_left_out && str_starts_with(STR("off"), term)) ||
               (row->is_macro && str_starts_with(STR("macro"), term)) ||
               (row->is_test && str_starts_with(STR("test"), term));
    if (take_prefix(&term, STR("text:")))
        return holds(row->text, term);
    if (take_prefix(&term, STR("path:")) || str_contains(term, STR("/")) ||
        str_starts_with(term, STR("*.")))
        return str_contains(term, STR("*")) ? glob_matches(term, path) : holds(path, term);
    return holds(row->text, term) || holds(row->note, term) || holds(path, term) ||
           holds(row->name, term);
}

bool filter_keeps(Str filter, const FilteredRow *row)
{
    while (filter.len) {
        Str term = str_take(&filter, ' ');
        bool is_negated = take_prefix(&term, STR("!"));
        if (term.len && fits(term, row) == is_negated)
            return false;
    }
    return true;
}

bool filter_check(Str filter, Error *error)
{
    while (filter.len) {
        Str term = str_take(&filter, ' ');
        take_prefix(&term, STR("!"));
        if (take_prefix(&term, STR("role:"))) {
            Role role = ROLE_USE;
            while (role <= ROLE_MENTION && !str_starts_with(row_role_name(role), term))
                role++;
            if (role > ROLE_MENTION)
                return error_set(error,
                                 "A role is definition, declaration, call, write, use or mention");
        } else if (take_prefix(&term, STR("match:")) && !str_starts_with(match_name(true), term) &&
                   !str_starts_with(match_name(false), term)) {
            return error_set(error, "A match is sure or possible");
        } else if (take_prefix(&term, STR("is:")) && !str_starts_with(STR("off"), term) &&
                   !str_starts_with(STR("test"), term) && !str_starts_with(STR("macro"), term)) {
            return error_set(error, "A row can be is:macro, is:off or is:test");
        }
    }
    return true;
}
