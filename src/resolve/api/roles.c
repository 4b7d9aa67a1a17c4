#include "resolve/api/roles.h"

#include "resolve/api/resolve.h"
#include "resolve/c/meaning.h"
#include "resolve/macros/bodies.h"
#include "syntax/c_lexer/usage.h"

/* `template void f<int>(int);` looks like a call, and stands in no declaration. */
static bool is_instantiation(Spot spot)
{
    if (spot.scope->parent && spot.scope->kind != KIND_NAMESPACE)
        return false;
    for (const Token *at = spot.token; at->type != TOKEN_SEMICOLON && at->type != TOKEN_END &&
                                       !token_opens(at) && at->type != TOKEN_CLOSE_BRACE;
         at--)
        if (at->type == TOKEN_TEMPLATE)
            return at[1].type != TOKEN_LESS;
    return false;
}

Role roles_of_use(Viewpoint *view, Spot spot)
{
    if (meaning_is_initialised(spot)) {
        Matches found = meaning_of(view, spot);
        return found.len && kind_is_type(found.items[0].decl->kind) ? ROLE_CALL : ROLE_WRITE;
    }
    bool is_type = spot.scope->type == spot.token || token_is_record_key(spot.token - 1);
    if (spot.token->type != TOKEN_NAME || is_type || is_instantiation(spot))
        return ROLE_USE;
    Usage usage = usage_of(spot.token);
    return usage.is_called ? ROLE_CALL : usage.is_written ? ROLE_WRITE : ROLE_USE;
}

/* What is done with the thing that ends at `spot`, as ARGUMENT_ bits, be it through a macro. */
static unsigned use_of(Viewpoint *view, Spot spot)
{
    Usage usage = usage_of(spot.token);
    if (!usage.call)
        return usage.is_written ? ARGUMENT_WRITTEN : 0;
    return usage.is_address ? ARGUMENT_MAY_BE_WRITTEN
                            : bodies_argument_use(view, (Spot){spot.scope, usage.call}, spot.token);
}

/* As in `x.part = 1` and `x[0]++`. What a pointer points at is no part of it. */
static bool has_written_part(Viewpoint *view, Spot spot)
{
    const Token *last = usage_part_end(spot.token);
    if (last == spot.token || !(use_of(view, (Spot){spot.scope, last}) & ARGUMENT_WRITTEN))
        return false;
    if (spot.token[1].type == TOKEN_DOT)
        return true;
    Matches found = meaning_of(view, spot);
    if (found.len == 0 || found.items[0].decl->kind == KIND_MACRO)
        return false;
    Type type = type_of_decl(view, found.items[0].decl, found.items[0].bindings);
    return !type.pointers || type.is_array;
}

void resolve_role(Resolver *resolver, Site *site)
{
    Viewpoint *view = viewpoint_begin(resolver, file_of_source(site->source));
    Spot spot = site->role == ROLE_USE ? meaning_spot_of(site) : (Spot){0};
    if (!spot.token || spot.token->type != TOKEN_NAME || spot.scope->type == spot.token)
        return;
    unsigned use = use_of(view, spot);
    if (use & ARGUMENT_WRITTEN)
        site->role = ROLE_WRITE;
    else if (use & ARGUMENT_CALLED)
        site->role = ROLE_CALL;
    site->may_write = (use & ARGUMENT_MAY_BE_WRITTEN) || has_written_part(view, spot);
}
