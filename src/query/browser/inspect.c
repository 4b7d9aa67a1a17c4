#include "query/browser/inspect.h"
#include "query/browser/shown_code.h"

enum { ORIGIN_TEXT_BYTES_MAX = 300, MADE_CODE_COLUMNS = 76 };

static size_t count_definitions(Sites sites)
{
    size_t count = 0;
    while (count < sites.len && sites.items[count].role == ROLE_DEFINITION)
        count++;
    return count;
}

static LinkKind link_kind(Resolver *resolver, Role role, Entities entities)
{
    if (entities.len == 0)
        return LINK_NONE;
    if (role == ROLE_DEFINITION)
        return LINK_DEFINITION;
    if (entities.len > 1)
        return LINK_AMBIGUOUS;
    Sites sites = resolve_sites(resolver, &entities.items[0]);
    size_t definitions = count_definitions(sites);
    if (definitions == 0 && role == ROLE_DECLARATION)
        return LINK_DEFINITION;
    return definitions > 1 ? LINK_AMBIGUOUS : sites.len ? LINK_REFERENCE : LINK_NONE;
}

Link inspect_link(Resolver *resolver, Source *source, uint32_t offset)
{
    Entities entities = resolve_at(resolver, source, offset);
    if (entities.len == 0)
        return (Link){.kind = LINK_NONE};
    LinkKind kind = link_kind(resolver, resolve_site(resolver, source, offset).role, entities);
    return (Link){entities.items[0].key, kind, entities.items[0].sure, entities.items[0].kind};
}

const char *inspect_joint(Str scope, Str kind)
{
    return scope.len == 0 ? "" : str_equal(kind, kind_name(KIND_MEMBER)) ? "." : "::";
}

Str inspect_named_scope(Str scope)
{
    while (str_ends_with(scope, STR(TAG_ANONYMOUS))) {
        scope.len -= strlen(TAG_ANONYMOUS);
        scope.len -= str_ends_with(scope, STR("::")) ? 2 : 0;
    }
    return scope;
}

Target inspect_place(Source *source, uint32_t offset)
{
    Line line = lines_at_offset(&source->lines, offset);
    return (Target){TARGET_PLACE, .path = source->path, .line = line.line, .column = line.column};
}

static EntitySummary describe(Resolver *resolver, const Entity *entity, Arena *arena)
{
    Sites sites = resolve_sites(resolver, entity);
    EntitySummary meaning = {
        .name = arena_str(arena, entity->name),
        .kind = arena_str(arena, entity->kind_name),
        .scope = arena_str(arena, entity->scope),
        .sure = entity->sure,
        .evidence = entity->evidence,
        .definitions = count_definitions(sites),
    };
    if (sites.len && sites.items->kind.len && entity->kind != KIND_FILE &&
        entity->kind != KIND_FUNCTION && entity->kind != KIND_METHOD)
        meaning.type = arena_str(arena, resolve_shape(sites.items).type);
    size_t count = meaning.definitions ? meaning.definitions : sites.len > 0;
    meaning.origin_count = count < MEANING_ORIGINS_MAX ? count : MEANING_ORIGINS_MAX;
    meaning.origins = arena_new(arena, DefinitionLine, meaning.origin_count + 1);
    for (size_t i = 0; i < meaning.origin_count; i++) {
        const Site *site = &sites.items[i];
        Str text = str_trim(lines_at_offset(&site->source->lines, site->offset).text);
        DefinitionLine *origin = &meaning.origins[i];
        origin->place = inspect_place(site->source, site->offset);
        origin->place.path = arena_str(arena, origin->place.path);
        origin->text = arena_str(arena, str_slice(text, 0, ORIGIN_TEXT_BYTES_MAX));
    }
    if (meaning.definitions) {
        meaning.value = values_of_site(sites.items);
        /* In assembly a macro makes only the label, and the code follows its use. */
        Expanded made = language_family(sites.items->source->language) == FAMILY_ASSEMBLY
                            ? (Expanded){0}
                            : expanded_definition(sites.items, MADE_CODE_COLUMNS);
        meaning.made = shown_code_of(&made, arena);
    }
    return meaning;
}

static Str condition_at(Source *source, uint32_t offset, Arena *arena)
{
    Condition condition = resolve_condition(&(Site){source, .offset = offset});
    Buffer text = {0};
    row_describe_condition(&(Row){.when = condition.when, .activity = condition.activity}, &text);
    Str copy = arena_str(arena, buffer_str(&text));
    vec_free(&text);
    return copy;
}

Insight inspect_position(Resolver *resolver, Source *source, uint32_t offset, size_t limit,
                         Arena *arena)
{
    Insight insight = {.enclosing = arena_str(arena, resolve_enclosing(resolver, source, offset))};
    insight.condition = condition_at(source, offset, arena);
    if (limit == 0)
        return insight;
    Entities entities = resolve_at(resolver, source, offset);
    insight.link = link_kind(resolver, resolve_site(resolver, source, offset).role, entities);
    insight.candidates = entities.len;
    insight.meaning_count = entities.len < limit ? entities.len : limit;
    insight.meanings = arena_new(arena, EntitySummary, insight.meaning_count + 1);
    for (size_t i = 0; i < insight.meaning_count; i++)
        insight.meanings[i] = describe(resolver, &entities.items[i], arena);
    return insight;
}

Insight inspect_sign(Resolver *resolver, Source *source, uint32_t offset, size_t limit,
                     Arena *arena)
{
    Insight insight = inspect_position(resolver, source, offset, limit, arena);
    if (insight.meaning_count)
        insight.sign = str_is_name_byte((unsigned char)source->text.ptr[offset])
                           ? STR("auto")
                           : insight.meanings->name;
    return insight;
}

void inspect_stops(Resolver *resolver, Source *source, Offsets *out)
{
    Sites sites = resolve_outline(resolver, source);
    for (size_t i = 0; i < sites.len; i++) {
        const Site *site = &sites.items[i];
        if (!str_equal(site->kind, kind_name(KIND_MEMBER)) &&
            !str_equal(site->kind, kind_name(KIND_ENUMERATOR)))
            vec_push(out, site->offset);
    }
}

NameSort inspect_sort(Resolver *resolver, Source *source, uint32_t offset)
{
    NameSort sort = {.role = resolve_site(resolver, source, offset).role};
    Entities entities =
        sort.role == ROLE_MENTION ? (Entities){0} : resolve_at(resolver, source, offset);
    const Entity *first = entities.items;
    return entities.len ? (NameSort){sort.role, first->kind, first->kind_name, first->sure} : sort;
}

static Declared with_shape(const Site *site)
{
    Shape shape = role_declares(site->role) && site->kind.len ? resolve_shape(site) : (Shape){0};
    uint32_t name_end = site->offset + site->length;
    shape.start = shape.end && shape.start < site->offset ? shape.start : site->offset;
    shape.end = shape.end > name_end ? shape.end : name_end;
    return (Declared){*site, shape};
}

Declared inspect_declared(Resolver *resolver, Source *source, uint32_t offset)
{
    Site site = resolve_site(resolver, source, offset);
    return with_shape(site.name.len ? &site : &(Site){source, .offset = offset});
}

void inspect_outline(Resolver *resolver, Source *source, DeclaredList *out)
{
    Sites sites = resolve_outline_with_declarations(resolver, source);
    for (size_t i = 0; i < sites.len; i++)
        vec_push(out, with_shape(&sites.items[i]));
}

void inspect_left_out(Resolver *resolver, Source *source, ArmsLines *out)
{
    LeftOutArms arms = resolve_left_out(resolver, source);
    vec_each (const LeftOutArm, arm, &arms) {
        Line opening = lines_at_offset(&source->lines, arm->opening);
        uint32_t closing = lines_number_at(&source->lines, arm->closing);
        while (str_ends_with(opening.text, STR("\\")) && opening.line < closing)
            opening = lines_at_number(&source->lines, opening.line + 1);
        if (opening.line + 1 < closing)
            vec_push(out, (ArmLines){opening.line + 1, closing - 1});
    }
}
