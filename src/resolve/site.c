/* A name where it stands: its role, what it declares, and the function around it. */
#include "resolve/answer.h"
#include "resolve/entity.h"
#include "resolve/macros.h"
#include "resolve/made.h"
#include "resolve/meaning.h"
#include "resolve/scopes.h"
#include "syntax/c_lexer/usage.h"

/* For a position that may lie between tokens, or in a directive. */
static Spot spot_around(File *file, uint32_t offset)
{
    const char *position = file->source.text.ptr + offset;
    Spot spot = unit_spot_in_code(file->unit, position);
    if (!spot.token || position < spot.token->text + spot.token->length)
        return spot;
    return unit_spot_after(spot);
}

static void set_function(Resolver *resolver, Site *site, Spot spot)
{
    Decl *function = scopes_function(resolver, spot);
    Decl *invocation = spot.scope;
    if (!function && (invocation->flags & DECL_INVOCATION) && invocation->body && site->kind.len &&
        str_equal(site->kind, kind_name(KIND_ARGUMENT)))
        function = made_function(resolver, invocation);
    if (!function)
        return;
    site->in = function->name;
    site->in_source = &file_of(function)->source;
    site->in_offset = file_offset(file_of(function), made_spelling(function).ptr);
}

static void set_declared(Resolver *resolver, Site *site, Decl *decl)
{
    /* A static member without a value is defined outside its class. */
    bool is_promised =
        decl->kind == KIND_MEMBER && (decl->flags & DECL_STATIC) && !decl->value.first;
    site->name = decl->name;
    site->role =
        (decl->flags & DECL_ONLY_DECLARES) || is_promised ? ROLE_DECLARATION : ROLE_DEFINITION;
    site->is_template_parameter = (decl->flags & DECL_TEMPLATE_PARAMETER) != 0;
    site->is_specialisation = (decl->flags & DECL_SPECIALISATION) != 0;
    site->kind = kind_name(scopes_kind(resolver, decl));
    site->scope = scopes_display(resolver, decl);
}

Site answer_site(Resolver *resolver, Decl *decl)
{
    File *file = file_of(decl);
    Str spelled = made_spelling(decl);
    Site site = {&file->source, file_offset(file, spelled.ptr), .length = (uint32_t)spelled.len};
    resolver_begin(resolver, file);
    set_declared(resolver, &site, decl);
    if (decl->kind == KIND_MACRO || scopes_is_local(resolver, decl))
        set_function(resolver, &site, spot_around(file, site.offset));
    return site;
}

static Site site_of_mention(Resolver *resolver, File *file, uint32_t offset)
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
    set_function(resolver, &site, spot_around(file, (uint32_t)start));
    return site;
}

static Site site_in_assembly(Resolver *resolver, File *file, uint32_t offset)
{
    Site site = tagged_site(resolver->tagged, &file->source, offset);
    Spot spot = site.role == ROLE_MENTION ? (Spot){0} : meaning_spot(file, offset);
    Decl *decl = spot.token ? meaning_declared(resolver, spot) : NULL;
    if (decl)
        set_declared(resolver, &site, decl);
    return site;
}

/* `template void f<int>(int);` looks like a call, and stands in no declaration. */
static bool is_instantiation(Spot spot)
{
    enum { MOST_TOKENS_BACK = 32 };
    if (spot.scope->parent && spot.scope->kind != KIND_NAMESPACE)
        return false;
    const Token *at = spot.token;
    for (int i = 0; i < MOST_TOKENS_BACK && at->type != TOKEN_SEMICOLON && at->type != TOKEN_END;
         i++, at--)
        if (at->type == TOKEN_TEMPLATE)
            return at[1].type != TOKEN_LESS;
    return false;
}

/* Of a word that declares nothing. */
static Role role_of_use(Resolver *resolver, Spot spot)
{
    if (meaning_is_initialised(spot)) {
        Matches found = meaning_of(resolver, spot);
        return found.len && kind_is_type(found.items[0].decl->kind) ? ROLE_CALL : ROLE_WRITE;
    }
    bool is_type = spot.scope->type == spot.token || token_is_record_key(spot.token - 1);
    if (spot.token->type != TOKEN_NAME || is_type || is_instantiation(spot))
        return ROLE_USE;
    Usage usage = usage_of(spot.token);
    return usage.is_called ? ROLE_CALL : usage.is_written ? ROLE_WRITE : ROLE_USE;
}

Site resolve_site(Resolver *resolver, Source *source, uint32_t offset)
{
    File *file = file_of_source(source);
    if (!file_unit(file))
        return tagged_site(resolver->tagged, source, offset);
    resolver_begin(resolver, file);
    if (file->unit->is_assembly)
        return site_in_assembly(resolver, file, offset);
    Spot spot = meaning_spot(file, offset);
    if (!spot.token)
        return site_of_mention(resolver, file, offset);
    Site site = {source, file_offset(file, spot.token->text), spot.token->length,
                 .name = token_text(spot.token)};
    Decl *decl = meaning_declared(resolver, spot);
    if (decl)
        set_declared(resolver, &site, decl);
    else
        site.role = role_of_use(resolver, spot);
    bool is_in_directive = unit_directive_at(file->unit, spot.token->text) != NULL;
    set_function(resolver, &site, is_in_directive ? spot_around(file, offset) : spot);
    return site;
}

/* What is done with the thing that ends at `spot`, as ARGUMENT_ bits, be it through a macro. */
static unsigned use_of(Resolver *resolver, Spot spot)
{
    Usage usage = usage_of(spot.token);
    if (!usage.call)
        return usage.is_written ? ARGUMENT_WRITTEN : 0;
    return usage.is_address
               ? ARGUMENT_MAY_BE_WRITTEN
               : macros_argument_use(resolver, (Spot){spot.scope, usage.call}, spot.token);
}

/* As in `x.part = 1` and `x[0]++`. What a pointer points at is no part of it. */
static bool has_written_part(Resolver *resolver, Spot spot)
{
    const Token *last = usage_part_end(spot.token);
    if (last == spot.token || !(use_of(resolver, (Spot){spot.scope, last}) & ARGUMENT_WRITTEN))
        return false;
    if (spot.token[1].type == TOKEN_DOT)
        return true;
    Matches found = meaning_of(resolver, spot);
    if (found.len == 0 || found.items[0].decl->kind == KIND_MACRO)
        return false;
    Type type = type_of_decl(resolver, found.items[0].decl, found.items[0].bindings);
    return !type.pointers || type.is_array;
}

void resolve_role(Resolver *resolver, Site *site)
{
    Spot spot = site->role == ROLE_USE ? meaning_begin_at(resolver, site) : (Spot){0};
    if (!spot.token || spot.token->type != TOKEN_NAME || spot.scope->type == spot.token)
        return;
    unsigned use = use_of(resolver, spot);
    if (use & ARGUMENT_WRITTEN)
        site->role = ROLE_WRITE;
    else if (use & ARGUMENT_CALLED)
        site->role = ROLE_CALL;
    site->may_write = (use & ARGUMENT_MAY_BE_WRITTEN) || has_written_part(resolver, spot);
}

Entities resolve_typedefs(Resolver *resolver, const Site *definition)
{
    enum { MOST_TOKENS_AFTER = 32 };
    File *file = file_of_source(definition->source);
    if (!file_unit(file) || file->unit->is_assembly)
        return (Entities){0};
    Spot spot = meaning_begin_at(resolver, definition);
    Decl *record = spot.token ? meaning_declared(resolver, spot) : NULL;
    if (!record || !kind_is_tag(record->kind) || !record->body || made_by_macro(record))
        return (Entities){0};
    Matches found = {0};
    const Token *at = token_next(record->body);
    for (int i = 0; i < MOST_TOKENS_AFTER && at->type != TOKEN_SEMICOLON && at->type != TOKEN_END;
         i++, at = token_next(at)) {
        spot = at->type == TOKEN_NAME ? meaning_spot(file, file_offset(file, at->text)) : (Spot){0};
        Decl *decl = spot.token ? meaning_declared(resolver, spot) : NULL;
        if (decl && decl->kind == KIND_TYPEDEF && decl->record == record)
            scratch_push(resolver, &found, (Match){.decl = decl});
    }
    return answer_all(resolver, found);
}

bool resolve_is_conditional(const Site *site)
{
    Unit *unit = file_unit(file_of_source(site->source));
    return unit &&
           directives_is_conditional(&unit->directives, site->source->text.ptr + site->offset);
}

bool resolve_says_override(Resolver *resolver, const Entity *entity)
{
    Decl *method = entity->kind == KIND_METHOD ? answer_decl(entity) : NULL;
    if (!method)
        return false;
    resolver_begin(resolver, file_of(method));
    method = entity_in_class(resolver, method);
    if (!(method->flags & DECL_VIRTUAL) || !method->parameters)
        return false;
    for (const Token *at = method->parameters; at < method->extent.end; at = token_next(at))
        if (token_spells(at, "override") || token_spells(at, "final"))
            return true;
    return false;
}

Str resolve_enclosing(Resolver *resolver, Source *source, uint32_t offset)
{
    File *file = file_of_source(source);
    if (!file_unit(file) || file->unit->is_assembly)
        return tagged_enclosing(resolver->tagged, source, offset);
    resolver_begin(resolver, file);
    Spot spot = spot_around(file, offset < source->text.len ? offset : (uint32_t)source->text.len);
    for (Decl *scope = spot.scope; scope; scope = scopes_outside(resolver, scope).scope) {
        Decl *named = (scope->flags & DECL_INVOCATION) && scope->body
                          ? made_function(resolver, scope)
                          : scope;
        bool is_function = named && kind_is_function(named->kind);
        if (!named || !named->name.len ||
            !(is_function || kind_is_tag(named->kind) || named->kind == KIND_NAMESPACE))
            continue;
        Str path = scopes_join(resolver, scopes_display(resolver, named), named->name);
        return is_function ? arena_printf(&resolver->scratch, "%.*s()", STR_ARG(path)) : path;
    }
    return (Str){0};
}
