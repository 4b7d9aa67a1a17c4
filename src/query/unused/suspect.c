#include "query/unused/suspect.h"

#include "base/path.h"
#include "match/glob.h"
#include "query/core/subject.h"

/* What suspects are made in. */
typedef struct {
    VEC(EntityKey) keys;
    Strs names;
    Strs paths;
    FileIds reach;
    Buffer label;
} Draft;

static bool is_c(const Language *language)
{
    return language_family(language) != FAMILY_OTHER;
}

/* A makefile or a generator's input is read by a tool, which may take any name in it. */
static bool spells_its_uses(const Language *language)
{
    return is_c(language) || (language && language->dialect);
}

static bool is_entry_point(const Site *site)
{
    return str_equal(site->name, STR("main")) && str_equal(site->kind, kind_name(KIND_FUNCTION));
}

/* Does its language, or a tool of that, use it without spelling its name? */
static bool is_implied(Buffer *scratch, const Site *site)
{
    const Language *language = site->source->language;
    if (!language || !language->implied)
        return false;
    scratch->len = 0;
    buffer_printf(scratch, "%.*s/%.*s/%.*s", STR_ARG(path_base(site->source->path)),
                  STR_ARG(site->kind), STR_ARG(site->name));
    for (Str rest = str_of(language->implied); rest.len;)
        if (glob_matches(str_take(&rest, ' '), buffer_str(scratch)))
            return true;
    return false;
}

/* Does it override a method of a base outside the tree, whose callers cannot be seen? `bases` are
 * the methods that it overrides inside. */
static bool overrides_outside(Resolver *resolver, const Entity *entity, Entities bases)
{
    for (size_t i = 0; i < bases.len; i++)
        if (resolve_says_override(resolver, &bases.items[i]) &&
            resolve_overridden(resolver, &bases.items[i]).len == 0)
            return true;
    return bases.len == 0 && resolve_says_override(resolver, entity);
}

static void add_name(Draft *draft, Str name)
{
    vec_each (Str, known, &draft->names)
        if (str_equal(*known, name))
            return;
    if (name.len)
        vec_push(&draft->names, name);
}

/* Returns whether any file might refer to one of them. */
static bool add_entities(Draft *draft, Resolver *resolver, Entities entities)
{
    bool is_anywhere = false;
    for (size_t i = 0; i < entities.len; i++) {
        vec_push(&draft->keys, entities.items[i].key);
        add_name(draft, entities.items[i].name);
        is_anywhere |= !resolve_reach(resolver, &entities.items[i], &draft->paths);
    }
    return is_anywhere;
}

static void *copy_items(Arena *arena, const void *items, size_t bytes)
{
    return bytes ? arena_copy(arena, items, bytes) : NULL;
}

Suspect *suspect_copy(const Suspect *suspect, Arena *arena)
{
    Suspect *copy = arena_copy(arena, suspect, sizeof *suspect);
    copy->row.name = arena_str(arena, suspect->row.name);
    copy->row.kind = arena_str(arena, suspect->row.kind);
    copy->row.scope = arena_str(arena, suspect->row.scope);
    copy->row.in = arena_str(arena, suspect->row.in);
    copy->row.in_place.path = arena_str(arena, suspect->row.in_place.path);
    copy->alternative = arena_str(arena, suspect->alternative);
    copy->keys = copy_items(arena, suspect->keys, suspect->key_count * sizeof(EntityKey));
    copy->reach = copy_items(arena, suspect->reach, suspect->reach_count * sizeof(FileId));
    Str *names = arena_new(arena, Str, suspect->name_count);
    for (size_t i = 0; i < suspect->name_count; i++)
        names[i] = arena_str(arena, suspect->names[i]);
    copy->names = names;
    return copy;
}

static Suspect *make_suspect(Worker *worker, Draft *draft, Arena *arena, const Site *site,
                             const Entity *entity, Entities bases)
{
    Resolver *resolver = worker->resolver;
    const Language *language = site->source->language;
    Suspect suspect = {.row = row_of_site(&worker->maker, site),
                       .home = site->source->file,
                       .language = language,
                       .kind = entity->kind,
                       .member_sort = resolve_member_sort(resolver, entity),
                       .is_conditional = resolve_is_conditional(site),
                       .alternative = resolve_alternative(resolver, entity)};
    row_set_entity(&suspect.row, entity);
    /* A name that a macro pastes together may be used in the same way. */
    suspect.row.sure = site->length == site->name.len && spells_its_uses(language) &&
                       !resolve_may_override_outside(resolver, entity);

    draft->keys.len = draft->names.len = draft->paths.len = draft->reach.len = 0;
    suspect.is_anywhere = add_entities(draft, resolver, (Entities){.items = entity, .len = 1});
    suspect.is_anywhere |= add_entities(draft, resolver, resolve_typedefs(resolver, site));
    suspect.is_anywhere |= add_entities(draft, resolver, bases);
    /* Kconfig defines as FOO what C knows as CONFIG_FOO. */
    if (entity->kind == KIND_OTHER || entity->kind == KIND_MACRO)
        add_name(draft, language_alias(language, entity->name, arena));
    for (size_t i = 0; !suspect.is_anywhere && i < draft->paths.len; i++)
        vec_push(&draft->reach, snapshot_find_file(worker->run->snapshot, draft->paths.items[i]));

    suspect.keys = draft->keys.items;
    suspect.key_count = draft->keys.len;
    suspect.names = draft->names.items;
    suspect.name_count = draft->names.len;
    suspect.reach = draft->reach.items;
    suspect.reach_count = draft->reach.len;
    return suspect_copy(&suspect, arena);
}

void suspects_find(Worker *worker, Source *source, Arena *arena, Suspects *out)
{
    Resolver *resolver = worker->resolver;
    Sites sites = resolve_outline(resolver, source);
    Draft draft = {0};
    for (size_t i = 0; i < sites.len && !run_is_over(worker->run); i++) {
        const Site *site = &sites.items[i];
        if (site->role != ROLE_DEFINITION || site->is_specialisation || is_entry_point(site) ||
            is_implied(&draft.label, site))
            continue;
        Entities entities = resolve_at(resolver, source, site->offset);
        const Entity *entity = entities.items;
        if (entities.len == 0 || subject_is_called_unnamed(entity))
            continue;
        Entities bases =
            entity->kind == KIND_METHOD ? resolve_overridden(resolver, entity) : (Entities){0};
        if (!overrides_outside(resolver, entity, bases))
            vec_push(out, make_suspect(worker, &draft, arena, site, entity, bases));
    }
    vec_free(&draft.keys);
    vec_free(&draft.names);
    vec_free(&draft.paths);
    vec_free(&draft.reach);
    vec_free(&draft.label);
}

static bool are_alike(const Language *a, const Language *b)
{
    return a == b || (is_c(a) && is_c(b)) || (a && b && a->dialect && a->dialect == b->dialect);
}

static bool can_name(const Language *language, const Suspect *suspect)
{
    if (language_has(language, LANGUAGE_PROSE))
        return false;
    if (are_alike(language, suspect->language))
        return true;
    /* A makefile or a linker script may name a function or a macro of C, but not a member. */
    if (is_c(suspect->language))
        return !suspect->member_sort && !spells_its_uses(language);
    return suspect->language && suspect->language->prefix;
}

bool suspect_is_seen_from(const Suspect *suspect, FileId file, const Language *language)
{
    bool is_reached = suspect->is_anywhere || file == suspect->home;
    for (size_t i = 0; !is_reached && i < suspect->reach_count; i++)
        is_reached = suspect->reach[i] == file;
    return is_reached && can_name(language, suspect);
}

static bool is_among(const Suspect *suspect, Entities meanings)
{
    for (size_t i = 0; i < meanings.len; i++)
        for (size_t j = 0; j < suspect->key_count; j++)
            if (meanings.items[i].key == suspect->keys[j])
                return true;
    return false;
}

/* Another build may have it in the place of `meant`: it stands in an arm of an #if, or in a source
 * file that `source` includes. */
static bool may_be_twin(const Suspect *suspect, const Source *source, const Entity *meant)
{
    bool is_included = !suspect->is_anywhere && source->file != suspect->home;
    return (suspect->is_conditional || is_included) && meant->kind == suspect->kind &&
           str_equal(meant->scope, suspect->row.scope);
}

static bool raises_doubt(const Suspect *suspect, Resolver *resolver, const Source *source,
                         Entities meanings)
{
    if (meanings.any_member || !are_alike(source->language, suspect->language))
        return false;
    /* A default is there for the builds in which its name means nothing else. */
    if (meanings.len == 0 || suspect->alternative.len)
        return true;
    const Entity *meant = meanings.items;
    return may_be_twin(suspect, source, meant) ||
           (!meant->sure && resolve_member_sort(resolver, meant) == suspect->member_sort);
}

void suspect_weigh(Suspect *suspect, Resolver *resolver, const Source *source, Entities meanings)
{
    if (is_among(suspect, meanings) || (meanings.any_member & suspect->member_sort) ||
        (suspect->alternative.len && meanings.len &&
         resolve_may_replace(resolver, suspect->alternative, source, meanings.items)))
        atomic_store(&suspect->is_used, true);
    else if (!atomic_load(&suspect->is_doubted) &&
             raises_doubt(suspect, resolver, source, meanings))
        atomic_store(&suspect->is_doubted, true);
}
