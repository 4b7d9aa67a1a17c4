/* What a file or a function holds: definitions, calls, stored functions, #include lines. */
#include "resolve/answer.h"
#include "resolve/includes.h"
#include "resolve/macros.h"
#include "resolve/made.h"
#include "resolve/meaning.h"
#include "resolve/scopes.h"
#include "syntax/usage.h"

static void add_definition(Resolver *resolver, Decl *decl, SiteList *sites)
{
    if (decl->kind == KIND_USING || decl->kind == KIND_LOCAL ||
        (decl->kind == KIND_LABEL && !decl->unit->is_assembly))
        return;
    Site site = answer_site(resolver, decl);
    if (site.role == ROLE_DEFINITION && !str_equal(site.kind, kind_name(KIND_LOCAL)))
        scratch_push(resolver, sites, site);
}

/* Of all that a macro makes, an outline shows what its arguments name. */
static void add_made(Resolver *resolver, Decl *invocation, SiteList *sites)
{
    TokenRange inside =
        invocation->parameters ? token_inside(invocation->parameters) : (TokenRange){0};
    for (const Token *at = inside.first; at < inside.end; at = token_next(at)) {
        resolver_begin(resolver, file_of(invocation));
        Decl *made = token_is_word(at) ? meaning_declared(resolver, (Spot){invocation, at}) : NULL;
        if (made && made->kind != KIND_ARGUMENT)
            add_definition(resolver, made, sites);
    }
}

static int by_offset(const void *one, const void *other)
{
    const Site *a = one;
    const Site *b = other;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

Sites resolve_outline(Resolver *resolver, Source *source)
{
    Unit *unit = file_unit(file_of_source(source));
    if (!unit)
        return tagged_outline(resolver->tagged, source);
    SiteList sites = {0};
    vec_each (Decl *, decl, &unit->named)
        add_definition(resolver, *decl, &sites);
    for (size_t i = 0; i < unit->invocations.len && !cancel_requested(resolver->cancel); i++)
        add_made(resolver, unit->invocations.items[i], &sites);
    vec_each (const Directive, line, &unit->directives)
        if (line->type == DIRECTIVE_DEFINE && line->subject.len)
            add_definition(resolver, unit_macro(unit, line), &sites);
    vec_sort(&sites, by_offset);
    return (Sites){.items = sites.items, .len = sites.len};
}

static void add_calls(Resolver *resolver, Source *source, TokenRange tokens, SiteList *sites)
{
    for (const Token *at = tokens.first; at < tokens.end; at++) {
        if (at->type != TOKEN_NAME || !usage_of(at).is_called ||
            (at[1].type == TOKEN_LESS && str_ends_with(token_text(at), STR("_cast")) &&
             language_lists("static_cast const_cast dynamic_cast reinterpret_cast",
                            token_text(at))))
            continue;
        Site site = resolve_site(resolver, source, file_offset(file_of_source(source), at->text));
        if (site.role == ROLE_CALL)
            scratch_push(resolver, sites, site);
    }
}

Sites resolve_calls(Resolver *resolver, const Site *definition)
{
    File *file = file_of_source(definition->source);
    if (!file_unit(file) || file->unit->is_assembly)
        return tagged_calls(resolver->tagged, definition);
    Decl *decl = meaning_spot(file, definition->offset).scope;
    SiteList sites = {0};
    if (decl && !kind_is_tag(decl->kind) && decl->kind != KIND_NAMESPACE) {
        add_calls(resolver, definition->source, decl->value, &sites);
        if (decl->body)
            add_calls(resolver, definition->source, unit_block(decl, decl->body)->extent, &sites);
    }
    return (Sites){.items = sites.items, .len = sites.len};
}

static Spot spot_of_site(Resolver *resolver, const Site *site)
{
    File *file = file_of_source(site->source);
    resolver_begin(resolver, file);
    return file_unit(file) ? meaning_spot(file, site->offset) : (Spot){0};
}

/* A name is stored if only casts, choices and macros stand between it and the `=`. */
static void add_stored(Resolver *resolver, Spot first, Matches *out)
{
    for (const Token *at = first.token;
         at->type != TOKEN_SEMICOLON && !token_ends_group(at) &&
         (at->type != TOKEN_COMMA || token_enclosing(at) == first.token - 1);
         at = token_next(at)) {
        Spot spot = {first.scope, at};
        if (at->type == TOKEN_OPEN_PAREN && resolver_enter(resolver)) {
            if (at[-1].type != TOKEN_NAME ||
                macros_invoked(resolver, (Spot){first.scope, at - 1}, false).len)
                add_stored(resolver, (Spot){first.scope, at + 1}, out);
            resolver_leave(resolver);
        }
        Matches found =
            at->type == TOKEN_NAME && !usage_call(at) ? meaning_of(resolver, spot) : (Matches){0};
        if (found.len && kind_is_function(found.items[0].decl->kind))
            scratch_push(resolver, out, found.items[0]);
        else if (found.len && found.items[0].decl->kind == KIND_MACRO && resolver_enter(resolver)) {
            Decl *block = macros_substitute(resolver, spot, found.items[0].decl);
            if (!found.items[0].decl->parameters)
                add_stored(resolver, (Spot){block, block->extent.first}, out);
            resolver_leave(resolver);
        }
    }
}

Entities resolve_stored(Resolver *resolver, const Site *write)
{
    Spot spot = spot_of_site(resolver, write);
    Usage usage = spot.token ? usage_of(spot.token) : (Usage){0};
    const Token *value = usage.sign                                   ? usage.sign + 1
                         : spot.token && meaning_is_initialised(spot) ? spot.token + 2
                         : usage.call                                 ? usage.call + 1
                                                                      : NULL;
    Matches found = {0};
    if (value)
        add_stored(resolver, (Spot){spot.scope, value}, &found);
    EntityList list = {0};
    answer_add_matches(resolver, found, file_of_source(write->source), &list);
    vec_each (Entity, entity, &list)
        entity->sure = true;
    return (Entities){list.items, list.len, false};
}

Entities resolve_stored_in(Resolver *resolver, const Site *use)
{
    enum { MOST_TOKENS_BACK = 24 };
    Spot spot = spot_of_site(resolver, use);
    if (!spot.token || usage_call(spot.token))
        return (Entities){0};
    const Token *at = spot.token - 1;
    for (int i = 0; i < MOST_TOKENS_BACK && at->type != TOKEN_ASSIGN; i++, at--) {
        at = at->type == TOKEN_CLOSE_PAREN ? token_partner(at) : at;
        bool is_argument = at->type == TOKEN_OPEN_PAREN && token_partner(at) > spot.token &&
                           at[-1].type == TOKEN_NAME &&
                           !macros_invoked(resolver, (Spot){spot.scope, at - 1}, false).len;
        if (at->type == TOKEN_END || at->type == TOKEN_SEMICOLON || at->type == TOKEN_COMMA ||
            at->type == TOKEN_OPEN_BRACE || at->type == TOKEN_CLOSE_BRACE || is_argument)
            return (Entities){0};
    }
    if (at->type != TOKEN_ASSIGN || at[-1].type != TOKEN_NAME)
        return (Entities){0};
    return resolve_at(resolver, use->source, file_offset(file_of_source(use->source), at[-1].text));
}

Sites resolve_includers(Resolver *resolver, Str path)
{
    FileId id = snapshot_find_file(resolver->snapshot, path);
    SiteList sites = {0};
    resolver_begin(resolver, NULL);
    const Inclusions *inclusions = id == FILE_NONE ? &(Inclusions){0} : includes_of(resolver, id);
    for (size_t i = 0; i < inclusions->len && !cancel_requested(resolver->cancel); i++) {
        File *file = file_by_id(resolver, inclusions->items[i].file);
        Str line =
            file ? lines_at_number(&file->source.lines, inclusions->items[i].line).text : (Str){0};
        const char *hash = line.len ? memchr(line.ptr, '#', line.len) : NULL;
        Directive include =
            hash ? directive_read(hash, file->source.text.ptr + file->source.text.len)
                 : (Directive){0};
        if (include.type == DIRECTIVE_INCLUDE && include.subject.len)
            scratch_push(resolver, &sites,
                         (Site){&file->source, file_offset(file, include.subject.ptr),
                                (uint32_t)include.subject.len, .name = include.subject});
    }
    return (Sites){.items = sites.items, .len = sites.len};
}
