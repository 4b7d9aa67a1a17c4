/* The uses that may write without assigning: `read_into(&x)`, `strcpy(name, s)` and `x.part = 1`.
 */
#include "resolve/api/resolve.h"
#include "resolve/api/roles.h"
#include "resolve/c/call.h"
#include "resolve/c/meaning.h"
#include "resolve/c/standard_library.h"
#include "resolve/macros/bodies.h"
#include "resolve/macros/expansions.h"
#include "resolve/macros/in_force.h"
#include "syntax/c_lexer/usage.h"
#include "syntax/c_parser/macro.h"

static Type type_at(Viewpoint *view, Spot spot)
{
    Matches found = meaning_of(view, spot);
    bool is_data = found.len && found.items[0].decl->kind != KIND_MACRO &&
                   !kind_is_function(found.items[0].decl->kind);
    return is_data ? type_of_decl(view, found.items[0].decl, found.items[0].bindings) : (Type){0};
}

/* As in `x.part = 1` and `x[0]++`. What a pointer points at is no part of it. */
static bool has_written_part(Viewpoint *view, Spot spot)
{
    const Token *last = usage_part_end(spot.token);
    if (last == spot.token || !(roles_use_of(view, (Spot){spot.scope, last}) & ARGUMENT_WRITTEN))
        return false;
    Type type = spot.token[1].type == TOKEN_DOT ? (Type){0} : type_at(view, spot);
    return spot.token[1].type == TOKEN_DOT || type.is_array ||
           (type_is_known(type) && !type.pointers);
}

/* How a value reaches a call. */
typedef enum { PASSED_ITSELF, PASSED_BY_ADDRESS } Passing;

static bool may_write_parameter(Viewpoint *view, Match function, size_t index, Passing passing)
{
    DeclList parameters = call_parameters(function.decl);
    /* After a format, only `scanf` and its kin write. */
    if (index >= parameters.len)
        return passing == PASSED_BY_ADDRESS &&
               (!parameters.len || !(parameters.items[parameters.len - 1]->flags & DECL_CONST) ||
                str_contains(function.decl->name, STR("scan")));
    Decl *parameter = parameters.items[index];
    Type type = type_of_decl(view, parameter, function.bindings);
    if (passing == PASSED_ITSELF)
        return (parameter->flags & DECL_REFERENCE) &&
               !(parameter->flags & DECL_CONST && !parameter->pointers);
    return !type.is_const || type.pointers > 1;
}

static bool may_write_at(Viewpoint *view, Spot spot, bool is_array);

/* The word is followed to each place where the macro puts it. */
static bool macro_may_write(Viewpoint *view, Spot macro, const Token *word, bool is_array)
{
    if (!limits_enter(view))
        return true;
    Decl *block = expansions_statements(view, macro);
    bool may_write = false;
    for (const Token *at = block->extent.first; at < block->extent.end && !may_write; at++)
        may_write =
            at->text == word->text &&
            (usage_of(at).is_written || may_write_at(view, unit_descend(block, at), is_array));
    limits_leave(view);
    return may_write;
}

static bool may_write_at(Viewpoint *view, Spot spot, bool is_array)
{
    Usage usage = usage_of(spot.token);
    if (!usage.call || usage.call[-1].type == TOKEN_TYPEOF)
        return false;
    Passing passing = usage.is_address || is_array ? PASSED_BY_ADDRESS : PASSED_ITSELF;
    Spot callee = {spot.scope, usage.call - 1};
    if (callee.token->type != TOKEN_NAME)
        return passing == PASSED_BY_ADDRESS;
    if (!file_is_expanded(spot.scope) && in_force_invoked(view, callee, false).len)
        return (passing == PASSED_BY_ADDRESS ||
                (bodies_argument_use(view, (Spot){spot.scope, usage.call}, spot.token) &
                 ARGUMENT_MAY_BE_WRITTEN)) &&
               macro_may_write(view, callee, spot.token, is_array);
    if (passing == PASSED_ITSELF && !spot.scope->unit->is_cxx)
        return false;
    size_t index = token_item_index(usage.call, spot.token, SPLIT_VALUES);
    Matches found = meaning_of(view, callee);
    if (!matches_are_seen(found))
        return passing == PASSED_BY_ADDRESS &&
               !standard_library_only_reads(token_text(callee.token), index);
    vec_each (Match, match, &found)
        if (match->decl->parameters && match->decl->kind != KIND_MACRO
                ? may_write_parameter(view, *match, index, passing)
                : passing == PASSED_BY_ADDRESS)
            return true;
    return false;
}

bool resolve_may_write(Resolver *resolver, const Site *use)
{
    Viewpoint *view = viewpoint_begin(resolver, file_of_source(use->source));
    Spot spot = meaning_spot_of(use);
    if (!spot.token || spot.token->type != TOKEN_NAME || spot.scope->type == spot.token)
        return false;
    LimitMark mark = limits_mark(resolver);
    bool may_write =
        has_written_part(view, spot) ||
        (usage_of(spot.token).call && may_write_at(view, spot, type_at(view, spot).is_array));
    (void)limits_take(resolver, mark);
    return may_write;
}
