#include "resolve/api/outline.h"

#include "resolve/api/at.h"
#include "resolve/api/resolve.h"
#include "resolve/api/roles.h"
#include "resolve/api/site.h"
#include "resolve/c/meaning.h"
#include "resolve/c/members.h"
#include "resolve/includes/includers.h"
#include "syntax/c_lexer/usage.h"
#include "syntax/c_parser/macro.h"

static void add_definition(Viewpoint *view, Decl *decl, SiteList *sites)
{
    view = viewpoint_begin(view->resolver, file_of(decl));
    if (members_is_attribute(view, decl) || decl->kind == KIND_USING || decl->kind == KIND_LOCAL ||
        (decl->kind == KIND_LABEL && !decl_is_file_label(decl)))
        return;
    Site site = site_of_decl(view, decl);
    if (!str_equal(site.kind, kind_name(KIND_LOCAL)))
        scratch_push(view, sites, site);
}

/* Of all that a macro makes, an outline shows what its arguments name. */
static void add_made(Viewpoint *view, Decl *invocation, SiteList *sites)
{
    TokenRange inside =
        invocation->parameters ? token_inside(invocation->parameters) : (TokenRange){0};
    for (const Token *at = inside.first; at < inside.end; at = token_next(at)) {
        view = viewpoint_begin(view->resolver, file_of(invocation));
        Decl *made = token_is_word(at) ? meaning_declared(view, (Spot){invocation, at}) : NULL;
        if (made && made->kind != KIND_ARGUMENT)
            add_definition(view, made, sites);
    }
}

static bool is_wanted(const File *file, const Decl *invocation, const OutlineFocus *focus)
{
    if (!focus || invocation->extent.first >= invocation->extent.end)
        return true;
    const Token *last =
        invocation->body ? token_partner(invocation->body) : invocation->extent.end - 1;
    return focus->wants(focus->context, file_offset(file, invocation->extent.first->text),
                        file_offset(file, last->text));
}

static Sites list_declared(Resolver *resolver, Source *source, const OutlineFocus *focus)
{
    Viewpoint *view = viewpoint_begin(resolver, file_of_source(source));
    Unit *unit = file_unit(view->file);
    SiteList sites = {0};
    vec_each (Decl *, decl, &unit->named)
        add_definition(view, *decl, &sites);
    for (size_t i = 0; i < unit->invocations.len && !limits_is_cancelled(view); i++)
        if (is_wanted(view->file, unit->invocations.items[i], focus))
            add_made(view, unit->invocations.items[i], &sites);
    vec_each (const Directive, line, &unit->directives)
        if (line->type == DIRECTIVE_DEFINE && line->subject.len)
            add_definition(view, unit_macro(unit, line), &sites);
    vec_sort(&sites, site_compare_offsets);
    return (Sites){.items = sites.items, .len = sites.len};
}

Sites outline_with_declarations(Resolver *resolver, Source *source)
{
    return list_declared(resolver, source, NULL);
}

Sites outline_of_file(Resolver *resolver, Source *source)
{
    return outline_in_focus(resolver, source, NULL);
}

Sites outline_in_focus(Resolver *resolver, Source *source, const OutlineFocus *focus)
{
    Sites all = list_declared(resolver, source, focus);
    Site *kept = (Site *)all.items;
    size_t count = 0;
    for (size_t i = 0; i < all.len; i++)
        if (all.items[i].role == ROLE_DEFINITION)
            kept[count++] = all.items[i];
    return (Sites){.items = kept, .len = count};
}

static void add_calls(Viewpoint *view, TokenRange tokens, SiteList *sites)
{
    Source *source = &view->file->source;
    bool is_cxx = view->file->unit->is_cxx;
    for (const Token *at = tokens.first; at < tokens.end && !limits_is_cancelled(view); at++) {
        uint32_t offset = file_offset(view->file, at->text);
        Site site = {0};
        if (at->type == TOKEN_NAME || at->type == TOKEN_OPERATOR) {
            site = site_at(view->resolver, source, offset);
            resolve_role(view->resolver, &site);
        } else if (is_cxx && at->length) {
            site = resolve_sign(view->resolver, source, offset);
            Entities called =
                site.name.len ? at_position(view->resolver, source, offset) : (Entities){0};
            site.name = called.len && !called.any_member ? called.items[0].name : (Str){0};
        }
        if (site.role == ROLE_CALL && site.name.len &&
            !(at[1].type == TOKEN_LESS && usage_is_cast_keyword(at)))
            scratch_push(view, sites, site);
    }
}

/* Each call stands where its name is spelled: in the macro's body, or among its arguments. */
static void add_made_calls(Viewpoint *view, Decl *function, const Site *definition, SiteList *sites)
{
    Decl *body = unit_block(function, function->body);
    for (const Token *at = body->extent.first; at < body->extent.end; at++) {
        limits_renew(view);
        if (at->type != TOKEN_NAME || roles_of_use(view, unit_descend(body, at)) != ROLE_CALL ||
            (at[1].type == TOKEN_LESS && usage_is_cast_keyword(at)))
            continue;
        Str spelled = macro_origin(at);
        File *file = file_holding(view->resolver, spelled.ptr);
        Site site = {definition->source,
                     definition->offset,
                     definition->length,
                     token_text(at),
                     ROLE_CALL,
                     .in = function->name,
                     .in_source = definition->source,
                     .in_offset = definition->offset};
        if (file) {
            site.source = &file->source;
            site.offset = file_offset(file, spelled.ptr);
            site.length = (uint32_t)spelled.len;
        }
        scratch_push(view, sites, site);
    }
}

Sites outline_calls(Resolver *resolver, const Site *definition)
{
    Viewpoint *view = viewpoint_begin(resolver, file_of_source(definition->source));
    Decl *decl = meaning_spot_of(definition).scope;
    SiteList sites = {0};
    Decl *made = definition->decl;
    if (made && file_is_expanded(made) && kind_is_function(made->kind) && made->body &&
        !(decl && decl->body && decl->body->text == made->body->text)) {
        add_made_calls(view, made, definition, &sites);
    } else if (decl && !kind_is_tag(decl->kind) && decl->kind != KIND_NAMESPACE) {
        add_calls(view, decl->value, &sites);
        if (decl->body)
            add_calls(view, unit_block(decl, decl->body)->extent, &sites);
    }
    return (Sites){.items = sites.items, .len = sites.len};
}

Sites outline_includers(Resolver *resolver, Str path)
{
    Viewpoint *view = viewpoint_begin(resolver, NULL);
    FileId id = snapshot_find_file(view->snapshot, path);
    SiteList sites = {0};
    const Inclusions *inclusions = id == FILE_NONE ? &(Inclusions){0} : includers_of(view, id);
    for (size_t i = 0; i < inclusions->len && !limits_is_cancelled(view); i++) {
        File *file = file_by_id(view, inclusions->items[i].file);
        Str line =
            file ? lines_at_number(&file->source.lines, inclusions->items[i].line).text : (Str){0};
        const char *hash = line.len ? memchr(line.ptr, '#', line.len) : NULL;
        Directive include =
            hash ? directive_read(hash, file->source.text.ptr + file->source.text.len)
                 : (Directive){0};
        if (include.type == DIRECTIVE_INCLUDE && include.subject.len)
            scratch_push(view, &sites,
                         (Site){&file->source, file_offset(file, include.subject.ptr),
                                (uint32_t)include.subject.len, .name = include.subject});
    }
    return (Sites){.items = sites.items, .len = sites.len};
}
