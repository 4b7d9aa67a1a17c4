#include "query/unused/candidate.h"

#include "query/core/subject.h"

enum { ENTITY_SETS = 3 };

static bool is_c(const Language *language)
{
    return language_family(language) != FAMILY_OTHER;
}

/* A makefile or a generator's input is read by a tool, which may take any name in it. */
static bool spells_its_uses(const Language *language)
{
    return is_c(language) || (language && language->dialect);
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

/* The entity itself, its typedefs, and the methods that it overrides. */
static void find_equivalents(Resolver *resolver, const Site *site, const Entity *entity,
                             Entities sets[ENTITY_SETS])
{
    sets[0] = (Entities){.items = entity, .len = 1};
    sets[1] = resolve_typedefs(resolver, site);
    bool can_override =
        entity->kind == KIND_METHOD || (entity->kind == KIND_MEMBER && entity->tagged);
    sets[2] = can_override ? resolve_overridden(resolver, entity) : (Entities){0};
}

static UseReason first_reason(Resolver *resolver, const Site *site, const Entity *entity,
                              Entities bases)
{
    UnspelledUse unspelled = resolve_unspelled_use(resolver, site);
    if (unspelled == UNSPELLED_YES || subject_is_called_unnamed(entity) ||
        overrides_outside(resolver, entity, bases))
        return REASON_IMPLICIT;
    if (!entity->sure)
        return REASON_MISREAD;
    if (resolve_may_override_outside(resolver, entity))
        return REASON_MAY_OVERRIDE;
    if (unspelled == UNSPELLED_PERHAPS)
        return REASON_HANDED_OVER;
    if (bases.len && is_c(site->source->language))
        return REASON_VIRTUAL;
    if (!spells_its_uses(site->source->language))
        return REASON_READ_BY_TOOL;
    /* A name that a macro pastes together may be used in the same way. */
    return site->length == site->name.len ? REASON_NONE : REASON_MADE_BY_MACRO;
}

static void add_name(Str *names, size_t *count, Str name)
{
    for (size_t i = 0; i < *count; i++)
        if (str_equal(names[i], name))
            return;
    if (name.len)
        names[(*count)++] = name;
}

UnusedCandidate *candidate_new(Resolver *resolver, const Site *site, const Entity *entity,
                               Arena *arena)
{
    Entities sets[ENTITY_SETS];
    find_equivalents(resolver, site, entity, sets);
    size_t most = sets[0].len + sets[1].len + sets[2].len;
    EntityKey *keys = arena_new(arena, EntityKey, most);
    Strs imported = {0};
    resolve_imported_names(resolver, entity, &imported);
    Str *names = arena_new(arena, Str, most + imported.len + 1);
    UnusedCandidate *candidate = arena_new(arena, UnusedCandidate, 1);
    *candidate = (UnusedCandidate){.file = site->source->file,
                                   .offset = site->offset,
                                   .language = site->source->language,
                                   .kind = entity->kind,
                                   .scope = entity->scope.len ? entity->scope : site->scope,
                                   .member_sort = resolve_member_sort(resolver, entity),
                                   .is_conditional = resolve_is_conditional(site),
                                   .alternative = resolve_alternative(resolver, entity),
                                   .keys = keys,
                                   .names = names,
                                   .reason = first_reason(resolver, site, entity, sets[2])};
    for (size_t set = 0; set < ENTITY_SETS; set++) {
        for (size_t i = 0; i < sets[set].len; i++) {
            keys[candidate->key_count++] = sets[set].items[i].key;
            add_name(names, &candidate->name_count, sets[set].items[i].name);
        }
    }
    vec_each (const Str, name, &imported)
        add_name(names, &candidate->name_count, *name);
    vec_free(&imported);
    /* Kconfig defines as FOO what C knows as CONFIG_FOO. */
    if (entity->kind == KIND_OTHER || entity->kind == KIND_MACRO)
        add_name(names, &candidate->name_count,
                 language_alias(candidate->language, entity->name, arena));
    return candidate;
}

void candidate_find_reach(UnusedCandidate *candidate, Resolver *resolver, const Snapshot *snapshot,
                          const Site *site, const Entity *entity, Arena *arena)
{
    Entities sets[ENTITY_SETS];
    find_equivalents(resolver, site, entity, sets);
    Strs paths = {0};
    bool is_bounded = true;
    for (size_t set = 0; set < ENTITY_SETS; set++)
        for (size_t i = 0; is_bounded && i < sets[set].len; i++)
            is_bounded = resolve_reach(resolver, &sets[set].items[i], &paths);
    FileId *reach = is_bounded ? arena_new(arena, FileId, paths.len + 1) : NULL;
    for (size_t i = 0; reach && i < paths.len; i++)
        reach[candidate->reach_count++] = snapshot_find_file(snapshot, paths.items[i]);
    candidate->reach = reach;
    /* No string leads to a static function. */
    if (reach && is_c(candidate->language) && candidate_reason(candidate) <= REASON_EXPORTED)
        atomic_store(&candidate->reason, REASON_NONE);
    vec_free(&paths);
}

UnusedCandidate *candidate_copy(const UnusedCandidate *candidate, Arena *arena)
{
    UnusedCandidate *copy = arena_copy(arena, candidate, sizeof *candidate);
    copy->scope = arena_str(arena, candidate->scope);
    copy->alternative = arena_str(arena, candidate->alternative);
    copy->keys = arena_copy(arena, candidate->keys, candidate->key_count * sizeof(EntityKey));
    if (candidate->reach)
        copy->reach =
            arena_copy(arena, candidate->reach, (candidate->reach_count + 1) * sizeof(FileId));
    Str *names = arena_new(arena, Str, candidate->name_count + 1);
    for (size_t i = 0; i < candidate->name_count; i++)
        names[i] = arena_str(arena, candidate->names[i]);
    copy->names = names;
    return copy;
}

void candidate_raise_reason(atomic_uchar *strongest, UseReason reason)
{
    unsigned char known = atomic_load(strongest);
    while (known < reason &&
           !atomic_compare_exchange_weak(strongest, &known, (unsigned char)reason))
        continue;
}

bool candidate_is_symbol(const UnusedCandidate *candidate)
{
    return candidate->kind == KIND_FUNCTION || candidate->kind == KIND_METHOD ||
           candidate->kind == KIND_VARIABLE || candidate->kind == KIND_LABEL;
}

bool candidate_is_like(const UnusedCandidate *candidate, const Language *language)
{
    const Language *own = candidate->language;
    return own == language || (is_c(own) && is_c(language)) ||
           (own && language && own->dialect && own->dialect == language->dialect);
}

bool candidate_is_seen_in(const UnusedCandidate *candidate, const Language *language)
{
    if (language_has(language, LANGUAGE_PROSE))
        return false;
    if (candidate_is_like(candidate, language))
        return true;
    /* A makefile may name a function or a macro of C, and Python a function, but neither a member.
     */
    if (is_c(candidate->language))
        return !candidate->member_sort &&
               (!spells_its_uses(language) || candidate_is_symbol(candidate));
    return candidate->language && candidate->language->prefix;
}
