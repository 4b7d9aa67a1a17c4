#include "resolve/api/roles.h"

#include "resolve/api/resolve.h"
#include "resolve/c/constructions.h"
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
    if (spot.token->type == TOKEN_OPERATOR && meaning_call(spot.token))
        return ROLE_CALL;
    if (spot.token->type != TOKEN_NAME || is_type || is_instantiation(spot))
        return ROLE_USE;
    Usage usage = usage_of(spot.token);
    return usage.is_called ? ROLE_CALL : usage.is_written ? ROLE_WRITE : ROLE_USE;
}

unsigned roles_use_of(Viewpoint *view, Spot spot)
{
    Usage usage = usage_of(spot.token);
    if (!usage.call)
        return usage.is_written ? ARGUMENT_WRITTEN : 0;
    return usage.is_address ? 0
                            : bodies_argument_use(view, (Spot){spot.scope, usage.call}, spot.token);
}

static bool constructs(Viewpoint *view, Spot spot)
{
    Matches found = constructions_may_stand_at(spot) ? meaning_of(view, spot) : (Matches){0};
    return found.len && constructions_at_name(view, spot, found.items[0]).len;
}

void resolve_role(Resolver *resolver, Site *site)
{
    Viewpoint *view = viewpoint_begin(resolver, file_of_source(site->source));
    Spot spot = site->role == ROLE_USE ? meaning_spot_of(site) : (Spot){0};
    if (!spot.token || spot.token->type != TOKEN_NAME)
        return;
    LimitMark mark = limits_mark(resolver);
    unsigned use = spot.scope->type == spot.token ? 0 : roles_use_of(view, spot);
    if (use & ARGUMENT_WRITTEN)
        site->role = ROLE_WRITE;
    else if ((use & ARGUMENT_CALLED) || constructs(view, spot))
        site->role = ROLE_CALL;
    (void)limits_take(resolver, mark);
}
