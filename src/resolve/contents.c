/* What a file or a function holds, definitions and calls, and the lines that include a file. */
#include "resolve/answer.h"
#include "resolve/includes.h"
#include "resolve/meaning.h"
#include "resolve/members.h"
#include "syntax/c_lexer/usage.h"

static void add_definition(Resolver *resolver, Decl *decl, SiteList *sites)
{
    resolver_begin(resolver, file_of(decl));
    if (members_is_attribute(resolver, decl) || decl->kind == KIND_USING ||
        decl->kind == KIND_LOCAL || (decl->kind == KIND_LABEL && !decl->unit->is_assembly))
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
        Usage usage = at->type == TOKEN_NAME ? usage_of(at) : (Usage){0};
        if ((!usage.is_called && !usage.call) ||
            (at[1].type == TOKEN_LESS && usage_is_cast_keyword(at)))
            continue;
        Site site = resolve_site(resolver, source, file_offset(file_of_source(source), at->text));
        resolve_role(resolver, &site);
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
