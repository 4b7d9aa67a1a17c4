#include "resolve/languages/shapes.h"

#include "resolve/languages/ancestors.h"
#include "resolve/languages/calls.h"
#include "resolve/languages/infer.h"
#include "resolve/languages/tagged.h"
#include "syntax/dialects/marks.h"

/* The lexeme after `at`, or after the brackets that it opens. */
static uint32_t step(const Scopes *scopes, uint32_t at)
{
    const Lexeme *lexeme = scopes_lexeme(scopes, at);
    return (lexeme->opens && lexeme->link > at ? lexeme->link : at) + 1;
}

/* The last lexeme from `at` on, before a new line, the end of its brackets or one of `stops`. */
static uint32_t last_before(const Scopes *scopes, uint32_t at, const char *stops)
{
    for (at = step(scopes, at); at < scopes->lexemes.len; at = step(scopes, at)) {
        const Lexeme *lexeme = scopes_lexeme(scopes, at);
        bool goes_on = scopes_is(scopes, at - 1, "= => + | & && || ?\? \\") ||
                       scopes_is(scopes, at, ". ?. = | & && || ?\? ? :");
        if (lexeme->closes || scopes_is(scopes, at, stops) || (lexeme->starts_line && !goes_on))
            break;
    }
    return at < scopes->lexemes.len ? at - 1 : (uint32_t)scopes->lexemes.len - 1;
}

/* The lexemes as they are written, on one line. */
static Str text_of(Tagged *tagged, const Scopes *scopes, uint32_t first, uint32_t last)
{
    Buffer text = {0};
    for (uint32_t at = first; at <= last; at++) {
        const Lexeme *before = scopes_lexeme(scopes, at - 1);
        const Lexeme *lexeme = scopes_lexeme(scopes, at);
        if (at > first && !before->opens && !lexeme->closes &&
            before->offset + before->length < lexeme->offset)
            buffer_add(&text, STR(" "));
        buffer_add(&text, scopes_text(scopes, at));
    }
    Str copy = arena_str(&tagged->arena, buffer_str(&text));
    vec_free(&text);
    return copy;
}

/* The type of a variable or of a function's result; a type itself, for a type. */
static const Inferred *value_type(Tagged *tagged, const Referent *own)
{
    tagged_begin(tagged);
    const Inferred *type = own->binding->lexeme ? tagged_type_of(tagged, own) : NULL;
    return inferred_is(type, INFERRED_FUNCTION) ? tagged_result(tagged, type) : type;
}

/* As it is written, or else as it is inferred, if all of it is known. `mark` follows the name and
 * any parameters. */
static Str spelled_type(Tagged *tagged, const Referent *own, uint32_t mark)
{
    const Scopes *scopes = &own->document->scopes;
    const Region *body = &scopes->regions.items[own->binding->body];
    const Term *term = body->kind == REGION_FUNCTION ? body->result : own->binding->term;
    if (!term || binding_is_type(own->binding))
        return (Str){0};
    if (scopes_is(scopes, mark, ": ->") && !scopes_lexeme(scopes, mark + 1)->starts_line &&
        (body->declares_result || term->kind == TERM_TYPE_AT || term->kind == TERM_COMPLETED))
        return text_of(tagged, scopes, mark + 1, last_before(scopes, mark + 1, "= , ; { : where"));
    TermReader reader = tagged_terms(tagged, own->document, term->at);
    if (term->kind == TERM_TYPE_AT && !scopes_is(scopes, term->at, "func") &&
        terms_type(&reader)->kind != TERM_UNKNOWN)
        return text_of(tagged, scopes, term->at, reader.at - 1);
    Buffer text = {0};
    tagged_spell(value_type(tagged, own), &text);
    Str kept = arena_str(&tagged->arena, buffer_str(&text));
    vec_free(&text);
    return str_contains(kept, STR("?")) || str_equal(kept, STR("()")) ? (Str){0} : kept;
}

Shape shapes_of_site(Resolver *resolver, const Site *site)
{
    Tagged *tagged = resolver->tagged;
    Referent own = tagged_defined_at(tagged, site->source, site->offset);
    const Scopes *scopes = &own.document->scopes;
    const NameBinding *binding = own.binding;
    uint32_t name = binding->lexeme;
    if (!name)
        return (Shape){0};
    uint32_t last = binding->body ? scopes->regions.items[binding->body].last
                                  : last_before(scopes, name, ", ;");
    const Lexeme *end = scopes_lexeme(scopes, last < scopes->lexemes.len ? last : name);
    Shape shape = {site->offset, end->offset + end->length, .type = {0}};
    if (scopes->dialect->typing && binding_is_symbol(binding))
        shape.start = scopes_lexeme(scopes, marks_start(scopes, name))->offset;
    if (binding->tag && binding->tag->end_line) {
        Line line = lines_at_number(&site->source->lines, binding->tag->end_line);
        shape.end = (uint32_t)(line.start + line.text.len);
    } else if (binding->tag && !binding->body && binding->kind == KIND_FUNCTION) {
        return (Shape){0};
    }
    uint32_t after = scopes_is(scopes, name + 1, "<") ? step(scopes, name + 1) : name + 1;
    bool is_function = binding->kind == KIND_FUNCTION || binding->kind == KIND_METHOD;
    if (is_function && scopes_is(scopes, after, "(")) {
        shape.signature = text_of(tagged, scopes, after, step(scopes, after) - 1);
        after = step(scopes, after);
    }
    shape.type = spelled_type(tagged, &own, after);
    return shape;
}

static Site first_site(Resolver *resolver, const Entity *entity)
{
    Sites sites = tagged_frontend.sites(resolver, entity);
    return sites.len ? sites.items[0] : (Site){0};
}

Entities shapes_types(Resolver *resolver, const Entity *entity)
{
    Tagged *tagged = resolver->tagged;
    Site site = first_site(resolver, entity);
    if (!site.source)
        return (Entities){0};
    Referent own = tagged_defined_at(tagged, site.source, site.offset);
    const Inferred *type = value_type(tagged, &own);
    if (own.binding->lexeme && binding_is_type(own.binding) &&
        !inferred_is(type, INFERRED_DECLARED))
        return tagged_frontend.at(resolver, site.source, site.offset);
    /* `[]Item`, `Option<Box<Item>>` and `map[string]Item` lead to Item. */
    while (inferred_is(type, INFERRED_OUTSIDE) && type->count > 0)
        type = type->arguments[type->count == 2 && !inferred_is_named(type, "Result")];
    if (!inferred_is(type, INFERRED_DECLARED) || !type->binding)
        return (Entities){0};
    uint32_t offset = scopes_lexeme(&type->document->scopes, type->binding->lexeme)->offset;
    return tagged_frontend.at(resolver, type->document->source, offset);
}

typedef struct {
    Resolver *resolver;
    SiteList sites;
    Map visited;
    Map hidden; /* by name, and where methods overload, by place */
} TaggedWalk;

static uint64_t place_key(const Site *site)
{
    return str_hash(site->source->path, site->offset);
}

static void add_region(TaggedWalk *walk, TaggedFile *document, uint32_t region)
{
    const Scopes *scopes = &document->scopes;
    vec_each (const NameBinding, binding, &scopes->bindings) {
        if (binding->region != region || !binding->lexeme || !binding_is_symbol(binding) ||
            (scopes->regions.items[binding->body].kind == REGION_TYPE &&
             binding->kind != KIND_ENUMERATOR && binding->kind != KIND_MEMBER))
            continue;
        if ((binding->flags & BINDING_CONSTRUCTOR) && walk->visited.len > 1) /* not inherited */
            continue;
        uint32_t offset = scopes_lexeme(scopes, binding->lexeme)->offset;
        Site site = tagged_site(walk->resolver, document->source, offset);
        if (!map_get(&walk->hidden, str_hash(site.name, 0)) &&
            !map_get(&walk->hidden, place_key(&site)))
            scratch_push(tagged_view(walk->resolver->tagged), &walk->sites, site);
    }
}

/* `func (s *Store) Put()` and `impl Store { ... }` */
static void add_extensions(TaggedWalk *walk, TaggedFile *document, const Entity *type)
{
    const Scopes *scopes = &document->scopes;
    for (uint32_t region = 1; region < scopes->regions.len; region++) {
        uint32_t name = scopes->regions.items[region].extends;
        if (!name || !str_equal(scopes_text(scopes, name), type->name))
            continue;
        Entities meant = tagged_frontend.at(walk->resolver, document->source,
                                            scopes_lexeme(scopes, name)->offset);
        if (meant.len && meant.items[0].key == type->key)
            add_region(walk, document, region);
    }
}

static int by_path(const void *first, const void *second)
{
    return str_compare((*(TaggedFile *const *)first)->source->path,
                       (*(TaggedFile *const *)second)->source->path);
}

/* Its own file comes first. */
static void add_all_extensions(TaggedWalk *walk, TaggedFile *home, const Entity *type)
{
    TaggedFiles files = {0};
    tagged_extending_files(walk->resolver->tagged, home, type->name, (Str){0}, &files);
    if (files.len > 2)
        qsort(files.items + 1, files.len - 1, sizeof(TaggedFile *), by_path);
    vec_each (TaggedFile *, file, &files)
        add_extensions(walk, *file, type);
    vec_free(&files);
}

static void hide_overridden(TaggedWalk *walk, const Site *method)
{
    Resolver *resolver = walk->resolver;
    Entities own = tagged_frontend.at(resolver, method->source, method->offset);
    Entities above = own.len ? tagged_frontend.overridden(resolver, own.items) : own;
    for (size_t i = 0; i < above.len; i++) {
        Site site = first_site(resolver, &above.items[i]);
        if (site.source && above.items[i].sure)
            map_put(&walk->hidden, place_key(&site), walk);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): LIMIT_ANCESTORS bounds it. */
static void walk_type(TaggedWalk *walk, const Entity *type, size_t depth)
{
    Site site = first_site(walk->resolver, type);
    if (!site.source || map_get(&walk->visited, type->key) ||
        !limits_allow(walk->resolver, LIMIT_ANCESTORS, depth))
        return;
    map_put(&walk->visited, type->key, walk);
    Referent own = tagged_defined_at(walk->resolver->tagged, site.source, site.offset);
    size_t first = walk->sites.len;
    if (own.binding->body)
        add_region(walk, own.document, own.binding->body);
    add_all_extensions(walk, own.document, type);
    for (size_t i = first; i < walk->sites.len; i++) {
        const Site *member = &walk->sites.items[i];
        if (document_has(own.document, DIALECT_OVERLOADS) &&
            str_equal(member->kind, kind_name(KIND_METHOD)))
            hide_overridden(walk, member);
        else
            map_put(&walk->hidden, str_hash(member->name, 0), walk);
    }
    Entities bases = tagged_frontend.bases(walk->resolver, type);
    for (size_t i = 0; i < bases.len; i++) {
        if (bases.items[i].sure)
            walk_type(walk, &bases.items[i], depth + 1);
        else if (bases.items[i].kind != KIND_OTHER) /* else an import of what the tree lacks */
            limits_meet(walk->resolver, LIMIT_BIT(LIMIT_DOUBTFUL_BASE));
    }
}

MemberSites shapes_members(Resolver *resolver, const Entity *entity)
{
    Entities types = shapes_types(resolver, entity);
    if (types.len == 0)
        return (MemberSites){0};
    const Entity *type = &types.items[types.len - 1];
    TaggedWalk walk = {.resolver = resolver};
    walk_type(&walk, type, 0);
    map_free(&walk.visited);
    map_free(&walk.hidden);
    return (MemberSites){.sites = {.items = walk.sites.items, .len = walk.sites.len},
                         .owner = type->name,
                         .sure = type->sure};
}
