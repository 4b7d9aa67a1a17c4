#include "resolve/languages/internal.h"

static Str tag_kind_name(const Tag *tag)
{
    return kind_name(tag->kind).len > 0 ? kind_name(tag->kind) : tag->label;
}

static Str binding_kind_name(const NameBinding *binding)
{
    if (binding->tag)
        return tag_kind_name(binding->tag);
    return binding->label ? str_of(binding->label) : kind_name(binding->kind);
}

static Str binding_scope(Tagged *tagged, const Scopes *scopes, const NameBinding *binding)
{
    if (binding->tag)
        return binding->tag->scope;
    return binding_is_symbol(binding) ? scopes_path(scopes, binding->region, &tagged->arena)
                                      : (Str){0};
}

/* The region around `offset`, which may lie between lexemes. */
static uint32_t region_at(const Scopes *scopes, uint32_t offset)
{
    uint32_t before = scopes_lexeme_before(scopes, offset);
    const Lexeme *lexeme = scopes_lexeme(scopes, before);
    uint32_t after = scopes_lexeme(scopes, before + 1)->region;
    bool is_between = offset >= lexeme->offset + lexeme->length;
    return is_between && scopes->regions.items[lexeme->region].last == before &&
                   scopes->regions.items[after].first < before
               ? after
               : lexeme->region;
}

static void set_function(Site *site, const Scopes *scopes)
{
    const Region *regions = scopes->regions.items;
    uint32_t function = regions[region_at(scopes, site->offset)].function;
    const NameBinding *binding = scopes_binding_of_region(scopes, function);
    if (function && scopes_lexeme(scopes, binding->lexeme)->offset == site->offset) {
        function = regions[regions[function].parent].function;
        binding = scopes_binding_of_region(scopes, function);
    }
    if (!function)
        return;
    site->in = binding->name;
    site->in_source = site->source;
    site->in_offset = scopes_lexeme(scopes, binding->lexeme)->offset;
}

/* In `const p: Point = {x: 1}`, `x` defines nothing. */
static bool is_anothers_key(Tagged *tagged, TaggedFile *document, uint32_t at)
{
    const NameBinding *own = scopes_binding(&document->scopes, at);
    if (document->scopes.regions.items[own->body].kind == REGION_FUNCTION ||
        scopes_lexeme(&document->scopes, at)->use != USE_KEY)
        return false;
    Meanings meanings = tagged_look_up(tagged, document, at);
    return meanings.len > 0 && meanings.items[0].binding != own;
}

/* In `x: m.Disk = y` and Go's `var x Disk = y`, it is x that is written. */
static bool is_annotation(const Scopes *scopes, uint32_t at)
{
    while (at > 2 && scopes_is(scopes, at - 1, ". ::"))
        at -= 2;
    if (at < 3 || scopes_lexeme(scopes, at)->starts_line)
        return false;
    uint32_t variable = at - 1 - scopes_is(scopes, at - 1, ":");
    const Lexeme *lexeme = scopes_lexeme(scopes, variable);
    return !scopes_is(scopes, variable - 1, "as") &&
           (lexeme->binding ? scopes_binding(scopes, variable)->kind != KIND_LABEL
                            : lexeme->is_written && variable == at - 2);
}

static Site lexeme_site(Tagged *tagged, TaggedFile *document, uint32_t at)
{
    const Scopes *scopes = &document->scopes;
    const Lexeme *lexeme = scopes_lexeme(scopes, at);
    const NameBinding *binding = scopes_binding(scopes, at);
    Site site = {.source = document->source,
                 .offset = lexeme->offset,
                 .length = lexeme->length,
                 .name = scopes_text(scopes, at),
                 .role = lexeme->is_called                                  ? ROLE_CALL
                         : lexeme->is_written && !is_annotation(scopes, at) ? ROLE_WRITE
                                                                            : ROLE_USE};
    if (lexeme->binding && !(binding->flags & BINDING_IMPORT) &&
        !is_anothers_key(tagged, document, at)) {
        site.role = binding->flags & BINDING_DECLARATION ? ROLE_DECLARATION : ROLE_DEFINITION;
        site.kind = binding_kind_name(binding);
        site.scope = binding_scope(tagged, scopes, binding);
    }
    set_function(&site, scopes);
    return site;
}

static bool is_name_byte(const Source *source, size_t offset)
{
    if (offset >= source->text.len)
        return false;
    char byte = source->text.ptr[offset];
    return byte == '$' ? !language_has(source->language, LANGUAGE_SIGILS)
                       : str_is_name_byte((unsigned char)byte);
}

Site tagged_site(Resolver *resolver, Source *source, uint32_t offset)
{
    Tagged *tagged = resolver->tagged;
    TaggedFile *document = tagged_document(tagged, source);
    uint32_t at = scopes_lexeme_at(&document->scopes, offset);
    SpanKind kind = scopes_lexeme(&document->scopes, at)->kind;
    if (kind == SPAN_NAME || kind == SPAN_KEYWORD)
        return lexeme_site(tagged, document, at);

    uint32_t start = offset;
    uint32_t end = offset;
    while (is_name_byte(source, end))
        end++;
    while (end > offset && start > 0 && is_name_byte(source, start - 1))
        start--;
    Site site = {.source = source,
                 .offset = start,
                 .length = end - start,
                 .name = str_slice(source->text, start, end),
                 .role = start < end ? ROLE_MENTION : ROLE_USE};
    set_function(&site, &document->scopes);
    return site;
}

/* A tag tells no more than the line, so that must do for a key. The names of a language with a
 * prefix are the same all over the tree. */
static EntityKey symbol_key(Tagged *tagged, const Language *language, Str path, Str name,
                            uint32_t line)
{
    if (!language || !language->prefix)
        return map_key(str_hash(path, line), str_hash(name, 0));
    Str alias = language_alias(language, name, &tagged->arena);
    return str_hash(alias.len < name.len ? alias : name, str_hash(str_of(language->name), 0));
}

TaggedPlace tagged_binding_place(Tagged *tagged, TaggedFile *document, const NameBinding *binding)
{
    const Scopes *scopes = &document->scopes;
    Source *source = document->source;
    const Region *region = &scopes->regions.items[binding->region];
    uint32_t entity = binding->flags & BINDING_CONSTRUCTOR ? region->binding : binding->first;
    uint32_t first = scopes_lexeme(scopes, scopes->bindings.items[entity].lexeme)->offset;
    uint32_t first_line = lines_number_at(&source->lines, first);
    uint32_t offset = scopes_lexeme(scopes, binding->lexeme)->offset;
    const Region *outer = &scopes->regions.items[region->parent];
    bool is_self = binding->flags & BINDING_SELF;
    bool callers_name_it = binding->kind == KIND_ARGUMENT && !outer->is_local && !is_self &&
                           document_has(document, DIALECT_NAMED_ARGUMENTS);
    return (TaggedPlace){
        .key = binding_is_symbol(binding)
                   ? symbol_key(tagged, source->language, source->path, binding->name, first_line)
                   : str_hash(source->path, first),
        .name = binding->name,
        .kind = binding->kind,
        .kind_name = binding_kind_name(binding),
        .scope = binding_scope(tagged, scopes, binding),
        .path = source->path,
        .line = lines_number_at(&source->lines, offset),
        .offset = offset,
        .is_declaration = binding->flags & BINDING_DECLARATION,
        .unindexed = callers_name_it                     ? UNINDEXED_PARAMETER
                     : binding->flags & BINDING_UNLISTED ? UNINDEXED_KEY
                                                         : 0,
        .is_local =
            !callers_name_it && !(binding->flags & BINDING_UNLISTED) &&
            (!binding_is_symbol(binding) || (region->is_local && region->kind != REGION_TYPE)),
    };
}

TaggedPlace tagged_tag_place(Tagged *tagged, const StoredTag *stored)
{
    FileInfo file = snapshot_file(tagged->snapshot, stored->file);
    const Tag *tag = &stored->tag;
    return (TaggedPlace){.key = symbol_key(tagged, file.language, file.path, tag->name, tag->line),
                         .name = tag->name,
                         .kind = tag->kind,
                         .kind_name = tag_kind_name(tag),
                         .scope = tag->scope,
                         .path = file.path,
                         .line = tag->line,
                         .is_declaration = tag->flags & TAG_DECLARATION};
}

/* Where on its line a name stands, in either spelling; or else the start of the line. */
static Site site_on_line(Tagged *tagged, Source *source, Str name, uint32_t number)
{
    Line line = lines_at_number(&source->lines, number);
    Str spelled = name;
    size_t column = scopes_find_word(line.text, spelled);
    if (column == line.text.len) {
        spelled = language_alias(source->language, name, &tagged->arena);
        column = spelled.len > 0 ? scopes_find_word(line.text, spelled) : column;
    }
    bool is_found = column < line.text.len;
    return (Site){.source = source,
                  .offset = (uint32_t)(line.start + (is_found ? column : 0)),
                  .length = is_found ? (uint32_t)spelled.len : 0};
}

Site tagged_place_site(Tagged *tagged, const TaggedPlace *place)
{
    TaggedFile *document = tagged_open(tagged, place->path);
    if (!document)
        return (Site){0};
    const Scopes *scopes = &document->scopes;
    Site site = {.source = document->source, .offset = place->offset};
    if (place->offset > 0)
        site.length = scopes_lexeme(scopes, scopes_lexeme_at(scopes, place->offset))->length;
    else if (place->kind != KIND_FILE)
        site = site_on_line(tagged, document->source, place->name, place->line);
    bool is_import = place->is_local && place->kind == KIND_OTHER;
    site.name = place->name;
    site.role = place->is_declaration || is_import ? ROLE_DECLARATION : ROLE_DEFINITION;
    site.kind = place->kind_name;
    site.scope = place->scope;
    set_function(&site, scopes);
    return site;
}

static Sites keep_sites(Tagged *tagged, SiteList *list)
{
    vec_sort(list, site_compare_offsets);
    Sites sites = {0};
    if (list->len > 0)
        sites = (Sites){.items = arena_copy(&tagged->arena, list->items, list->len * sizeof(Site)),
                        .len = list->len};
    vec_free(list);
    return sites;
}

Sites tagged_outline(Resolver *resolver, Source *source)
{
    Tagged *tagged = resolver->tagged;
    TaggedFile *document = tagged_document(tagged, source);
    SiteList sites = {0};
    for (size_t i = 1; i < document->scopes.bindings.len; i++) {
        const NameBinding *binding = &document->scopes.bindings.items[i];
        if (!binding->tag && binding_is_symbol(binding) &&
            !is_anothers_key(tagged, document, binding->lexeme))
            vec_push(&sites, lexeme_site(tagged, document, binding->lexeme));
    }
    const char *prefix = source->language ? source->language->prefix : NULL;
    vec_each (const Tag, tag, &document->tags) {
        TaggedPlace place = tagged_tag_place(tagged, &(StoredTag){*tag, source->file});
        if (!prefix || !str_starts_with(tag->name, str_of(prefix)))
            vec_push(&sites, tagged_place_site(tagged, &place));
    }
    return keep_sites(tagged, &sites);
}

Sites tagged_calls(Resolver *resolver, const Site *definition)
{
    Tagged *tagged = resolver->tagged;
    Referent function = tagged_defined_at(tagged, definition->source, definition->offset);
    TaggedFile *document = function.document;
    const Scopes *scopes = &document->scopes;
    const Region *body = &scopes->regions.items[function.binding->body];
    SiteList sites = {0};
    for (uint32_t at = body->inside; body->kind == REGION_FUNCTION && at <= body->last; at++) {
        const Lexeme *lexeme = scopes_lexeme(scopes, at);
        if (lexeme->is_called && lexeme->kind == SPAN_NAME && !lexeme->binding)
            vec_push(&sites, lexeme_site(tagged, document, at));
    }
    return keep_sites(tagged, &sites);
}

Str tagged_enclosing(Resolver *resolver, Source *source, uint32_t offset)
{
    Tagged *tagged = resolver->tagged;
    Referent own = tagged_defined_at(tagged, source, offset);
    const Scopes *scopes = &own.document->scopes;
    const Region *regions = scopes->regions.items;
    uint32_t region = regions[own.binding->body].kind == REGION_BLOCK ? 0 : own.binding->body;
    if (!region)
        region = regions[region_at(scopes, offset)].owner;
    if (regions[region].kind == REGION_FUNCTION && regions[region].function)
        region = regions[region].function;
    if (!region)
        return (Str){0};
    Str path = scopes_path(scopes, region, &tagged->arena);
    return regions[region].function == region ? arena_printf(&tagged->arena, "%s()", path.ptr)
                                              : path;
}
