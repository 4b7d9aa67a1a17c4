#include "query/browser/inspect.h"
#include "query/core/subject.h"

/* Beyond these, a proof would load the machine for the sake of one dim word. */
enum { PROOF_FILES_MAX = 48, PROOF_OCCURRENCES_MAX = 200 };
enum { ORIGIN_TEXT_BYTES_MAX = 300 };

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
    return (Link){entities.items[0].key, kind, entities.items[0].sure};
}

static bool may_mean(Entities entities, EntityKey key)
{
    for (size_t i = 0; i < entities.len; i++)
        if (entities.items[i].key == key)
            return true;
    return false;
}

static bool may_be_used_in(Resolver *resolver, Source *source, const Entity *entity)
{
    WordScanner *scanner = word_scanner_new(entity->name, NULL);
    Offsets offsets = {0};
    bool used = !scanner || !word_scan(scanner, source->text, &offsets, NULL);
    for (size_t i = 0; !used && i < offsets.len; i++) {
        Role role = resolve_site(resolver, source, offsets.items[i]).role;
        used = i == PROOF_OCCURRENCES_MAX ||
               (role != ROLE_MENTION && !role_declares(role) &&
                may_mean(resolve_at(resolver, source, offsets.items[i]), entity->key));
    }
    vec_free(&offsets);
    word_scanner_free(scanner);
    return used;
}

/* An override is called by the name of its base. */
static bool is_used_unnamed(Resolver *resolver, const Entity *entity)
{
    return subject_is_called_unnamed(entity) || resolve_says_override(resolver, entity) ||
           (entity->kind == KIND_METHOD && resolve_overridden(resolver, entity).len > 0);
}

bool inspect_may_be_unreferenced(Resolver *resolver, const Snapshot *snapshot, Source *source,
                                 uint32_t offset)
{
    Entities entities = resolve_at(resolver, source, offset);
    const Entity *entity = entities.items;
    if (entities.len != 1 || may_be_used_in(resolver, source, entity) ||
        is_used_unnamed(resolver, entity))
        return false;
    /* A tag is used by way of its typedef. */
    Site site = resolve_site(resolver, source, offset);
    if (resolve_typedefs(resolver, &site).len)
        return false;
    Strs reach = {0};
    FileIds holders = {0};
    if (!resolve_reach(resolver, entity, &reach))
        snapshot_files_holding(snapshot, entity->name, &holders);
    bool is_cheap = reach.len + holders.len <= PROOF_FILES_MAX;
    vec_free(&reach);
    vec_free(&holders);
    return is_cheap;
}

typedef struct {
    bool is_declared;
    bool is_used;
} UseCount;

static bool note_usage(void *context, const Row *row)
{
    UseCount *usage = context;
    usage->is_declared |= role_declares(row->role);
    usage->is_used |= !role_declares(row->role);
    return !usage->is_used;
}

bool inspect_is_unreferenced(const Snapshot *snapshot, const Settings *settings, Target definition,
                             const Cancel *cancel)
{
    Query query = {
        .kind = QUERY_REFERENCES, .target = definition, .start = snapshot_root(snapshot)};
    UseCount usage = {0};
    return query_run(snapshot, settings, &query, note_usage, &usage, cancel, NULL) &&
           !cancel_requested(cancel) && usage.is_declared && !usage.is_used;
}

const char *inspect_joint(Str scope, Str kind)
{
    return scope.len == 0 ? "" : str_equal(kind, kind_name(KIND_MEMBER)) ? "." : "::";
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
    return meaning;
}

Insight inspect_position(Resolver *resolver, Source *source, uint32_t offset, size_t limit,
                         Arena *arena)
{
    Insight insight = {.enclosing = arena_str(arena, resolve_enclosing(resolver, source, offset))};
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
