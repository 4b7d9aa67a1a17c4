#include "resolve/api/site.h"

#include "resolve/api/entities.h"
#include "resolve/api/resolve.h"
#include "resolve/api/roles.h"
#include "resolve/c/constructions.h"
#include "resolve/c/entity.h"
#include "resolve/c/meaning.h"
#include "resolve/c/operator_uses.h"
#include "resolve/c/owners.h"
#include "resolve/includes/fragments.h"
#include "resolve/macros/expansions.h"
#include "resolve/state/scope_path.h"
#include "syntax/c_lexer/precedence.h"
#include "syntax/c_lexer/usage.h"

/* For a position that may lie between tokens, or in a directive. */
static Spot spot_around(File *file, uint32_t offset)
{
    const char *position = file->source.text.ptr + offset;
    Spot spot = unit_spot_in_code(file_unit(file), position);
    if (!spot.token || position < spot.token->text + spot.token->length)
        return spot;
    return unit_spot_after(spot);
}

static void set_function(Viewpoint *view, Site *site, Spot spot)
{
    Decl *function = owners_function(view, spot);
    Decl *invocation = spot.scope;
    if (!function && (invocation->flags & DECL_INVOCATION) && invocation->body && site->kind.len &&
        str_equal(site->kind, kind_name(KIND_ARGUMENT)))
        function = expansions_function(view, invocation);
    if (!function)
        return;
    site->in = function->name;
    site->in_source = &file_of(function)->source;
    site->in_offset = file_offset(file_of(function), file_spelling(function).ptr);
}

static void set_declared(Viewpoint *view, Site *site, Decl *decl)
{
    /* A static member without a value is defined outside its class. */
    bool is_promised =
        decl->kind == KIND_MEMBER && (decl->flags & DECL_STATIC) && !decl->value.first;
    site->decl = decl;
    site->name = decl->name;
    site->role =
        (decl->flags & DECL_ONLY_DECLARES) || is_promised ? ROLE_DECLARATION : ROLE_DEFINITION;
    site->is_template_parameter = (decl->flags & DECL_TEMPLATE_PARAMETER) != 0;
    site->is_specialisation = (decl->flags & DECL_SPECIALISATION) != 0;
    site->kind = kind_name(owners_kind(view, decl));
    site->scope = owners_display(view, decl);
}

Site site_of_decl(Viewpoint *view, Decl *decl)
{
    File *file = file_of(decl);
    Str spelled = file_spelling(decl);
    Site site = {&file->source, file_offset(file, spelled.ptr), .length = (uint32_t)spelled.len};
    view = viewpoint_begin(view->resolver, file);
    set_declared(view, &site, decl);
    if (decl->kind == KIND_MACRO || owners_is_local(view, decl))
        set_function(view, &site, spot_around(file, site.offset));
    return site;
}

static Site site_of_mention(Viewpoint *view, File *file, uint32_t offset)
{
    Str text = file->source.text;
    size_t start = offset < text.len ? offset : text.len;
    size_t end = start;
    while (end < text.len && str_is_name_byte((unsigned char)text.ptr[end]))
        end++;
    while (end > offset && start > 0 && str_is_name_byte((unsigned char)text.ptr[start - 1]))
        start--;
    Site site = {.source = &file->source, .offset = (uint32_t)start};
    if (end > start && (text.ptr[start] < '0' || text.ptr[start] > '9'))
        site = (Site){&file->source, (uint32_t)start, (uint32_t)(end - start),
                      str_slice(text, start, end), .role = ROLE_MENTION};
    set_function(view, &site, spot_around(file, (uint32_t)start));
    return site;
}

void site_add_declared(Resolver *resolver, Site *site)
{
    Viewpoint *view = viewpoint_begin(resolver, file_of_source(site->source));
    Spot spot = site->role == ROLE_MENTION ? (Spot){0} : meaning_spot_of(site);
    Decl *decl = spot.token ? meaning_declared(view, spot) : NULL;
    if (decl)
        set_declared(view, site, decl);
}

Site site_at(Resolver *resolver, Source *source, uint32_t offset)
{
    File *file = file_of_source(source);
    Viewpoint *view = viewpoint_begin(resolver, file);
    Spot spot = meaning_spot(file, offset);
    if (!spot.token)
        return site_of_mention(view, file, offset);
    Site site = {source, file_offset(file, spot.token->text), spot.token->length,
                 .name = meaning_name(view, spot.token)};
    Decl *decl = meaning_declared(view, spot);
    if (decl)
        set_declared(view, &site, decl);
    else
        site.role = roles_of_use(view, spot);
    bool is_in_directive = unit_directive_at(file->unit, spot.token->text) != NULL;
    set_function(view, &site, is_in_directive ? spot_around(file, offset) : spot);
    return site;
}

Entities resolve_typedefs(Resolver *resolver, const Site *definition)
{
    Viewpoint *view = viewpoint_begin(resolver, file_of_source(definition->source));
    File *file = file_of_source(definition->source);
    if (!file_unit(file) || file->unit->is_assembly)
        return (Entities){0};
    Spot spot = meaning_spot_of(definition);
    Decl *record = spot.token ? meaning_declared(view, spot) : NULL;
    if (!record || !kind_is_tag(record->kind) || !record->body || file_is_expanded(record))
        return (Entities){0};
    Matches found = {0};
    for (const Token *at = token_next(record->body); !token_ends_statement(at);
         at = token_next(at)) {
        spot = at->type == TOKEN_NAME ? meaning_spot(file, file_offset(file, at->text)) : (Spot){0};
        Decl *decl = spot.token ? meaning_declared(view, spot) : NULL;
        if (decl && decl->kind == KIND_TYPEDEF && decl->record == record)
            scratch_push(view, &found, (Match){.decl = decl});
    }
    return entities_all(view, found);
}

bool resolve_is_conditional(const Site *site)
{
    Unit *unit = file_unit(file_of_source(site->source));
    return unit &&
           directives_is_conditional(&unit->directives, site->source->text.ptr + site->offset);
}

bool resolve_says_override(Resolver *resolver, const Entity *entity)
{
    Decl *method = entity->kind == KIND_METHOD ? entities_decl(entity) : NULL;
    if (!method)
        return false;
    Viewpoint *view = entities_begin_at(resolver, entity);
    method = entity_in_class(view, method);
    if (!(method->flags & DECL_VIRTUAL) || !method->parameters)
        return false;
    for (const Token *at = method->parameters; at < method->extent.end; at = token_next(at))
        if (token_spells(at, "override") || token_spells(at, "final"))
            return true;
    return false;
}

Str site_enclosing(Resolver *resolver, Source *source, uint32_t offset)
{
    File *file = file_of_source(source);
    Viewpoint *view = viewpoint_begin(resolver, file);
    Spot spot = spot_around(file, offset < source->text.len ? offset : (uint32_t)source->text.len);
    for (Decl *scope = spot.scope; scope; scope = fragments_step_out(view, scope).scope) {
        Decl *named = (scope->flags & DECL_INVOCATION) && scope->body
                          ? expansions_function(view, scope)
                          : scope;
        bool is_function = named && kind_is_function(named->kind);
        if (!named || !named->name.len ||
            !(is_function || kind_is_tag(named->kind) || named->kind == KIND_NAMESPACE))
            continue;
        Str path = scope_path_join(view, owners_display(view, named), named->name);
        return is_function ? arena_printf(view->scratch, "%.*s()", STR_ARG(path)) : path;
    }
    return (Str){0};
}

Site resolve_sign(Resolver *resolver, Source *source, uint32_t offset)
{
    File *file = file_of_source(source);
    Viewpoint *view = viewpoint_begin(resolver, file);
    Spot spot = file_unit(file) ? meaning_token_at(file, offset) : (Spot){0};
    Site site = {source, offset, .role = ROLE_CALL};
    if (!spot.token || spot.token->text != source->text.ptr + offset)
        return site;
    site.name = constructions_is_bracket(spot) ? token_text(spot.token - 1)
                                               : operator_uses_name(view, spot);
    site.length = (uint32_t)precedence_sign(spot.token).len;
    if (site.name.len)
        set_function(view, &site,
                     unit_directive_at(file->unit, spot.token->text) ? spot_around(file, offset)
                                                                     : spot);
    return site;
}

/* `b` after `a` in `T a, b;`, or NULL. */
static const Decl *next_declarator(const Decl *decl)
{
    const Token *after = decl->extent.end;
    const Decl *next = decl_child_at(decl->parent, after + (after->type == TOKEN_COMMA));
    return next && next != decl && next->type == decl->type ? next : NULL;
}

void resolve_carriers(const Site *site, CarrierList *carriers)
{
    Spot spot = meaning_spot_of(site);
    const Decl *decl = spot.scope;
    if (!spot.token || !decl->unit->is_cxx ||
        (decl->kind != KIND_MEMBER && decl->kind != KIND_TYPEDEF) || !decl->type ||
        type_name_end(spot.token)->type == TOKEN_SCOPE ||
        usage_chain_start(spot.token) != decl->type)
        return;
    for (; decl; decl = next_declarator(decl))
        if (decl->name.len && !decl->pointers &&
            !(decl->flags & (DECL_REFERENCE | DECL_STATIC | DECL_TEMPLATE_PARAMETER)))
            vec_push(carriers, (Carrier){decl->name, decl->kind == KIND_MEMBER ? decl->parent->name
                                                                               : (Str){0}});
}
