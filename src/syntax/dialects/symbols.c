#include "syntax/dialects/symbols.h"

#include "base/path.h"
#include "syntax/text/lines.h"

Str symbols_extended_name(const Scopes *scopes, const Region *region)
{
    Str name = scopes_text(scopes, region->extends);
    if (!lexeme_is_word(scopes_lexeme(scopes, region->extends)))
        return str_equal(name, STR("[")) ? STR("[]") : STR(CLUE_ANY_TYPE);
    const NameBinding *bound = scopes_visible(scopes, region->extends);
    bool is_any =
        (bound && (bound->flags & BINDING_GENERIC)) || scopes_is(scopes, region->extends - 1, "$");
    return is_any ? STR(CLUE_ANY_TYPE) : name;
}

Str symbols_default_name(Str path)
{
    Str base = path_base(path);
    Str stem = str_take(&base, '.');
    return stem.len == 0 || str_equal(stem, STR("index")) ? STR("index") : stem;
}

/* The name that an import's clue goes by; empty if that is the import's own. */
static Str imported_name(const Scopes *scopes, const NameBinding *import)
{
    const Lexeme *target = scopes_lexeme(scopes, import->target);
    if (target->use == USE_DEFAULT) {
        Str path = scopes_text(scopes, target->link);
        return symbols_default_name(str_slice(path, 1, path.len - 1));
    }
    Str name = scopes_text(scopes, import->target);
    bool is_renamed = target->kind == SPAN_NAME && !str_equal(name, import->name);
    return is_renamed ? name : (Str){0};
}

static void add_clue(Tags *tags, Map *added, Str name, Str scope, Str label)
{
    uint64_t key = str_hash(name, str_hash(scope, label.len));
    if (name.len > 0 && !map_get(added, key))
        vec_push(tags, (Tag){name, scope, label, .line = 1, .kind = KIND_USING});
    map_put(added, key, tags);
}

static void add_clues(const Scopes *scopes, Tags *tags)
{
    Map added = {0};
    vec_each (const NameBinding, binding, &scopes->bindings) {
        if (binding->flags & BINDING_IMPORT)
            add_clue(tags, &added, imported_name(scopes, binding), binding->name, STR(CLUE_ALIAS));
    }
    vec_each (const Region, region, &scopes->regions) {
        if (region->extends)
            add_clue(tags, &added, symbols_extended_name(scopes, region), (Str){0},
                     STR(CLUE_EXTENSION));
    }
    map_free(&added);
}

static int compare_places(const void *left, const void *right)
{
    const NameBinding *a = left;
    const NameBinding *b = right;
    return (a->lexeme > b->lexeme) - (a->lexeme < b->lexeme);
}

void symbols_complete(const Language *language, Str text, Arena *arena, Tags *tags)
{
    Scopes scopes = {0};
    scopes_read(&scopes, language, text, NULL);
    vec_reserve(tags, scopes.bindings.len); /* so that they stay where they are */
    Map tagged = {0};
    vec_each (Tag, tag, tags) {
        if (!symbols_is_stray(tag))
            map_put(&tagged, str_hash(tag->name, tag->line), tag);
    }
    VEC(NameBinding) symbols = {0};
    vec_each (const NameBinding, binding, &scopes.bindings) {
        const Region *home = &scopes.regions.items[binding->region];
        if (binding->lexeme && binding_is_symbol(binding) &&
            (!home->is_local || home->kind == REGION_TYPE))
            vec_push(&symbols, *binding);
    }
    vec_sort(&symbols, compare_places);
    LineCursor lines = {.text = text};
    vec_each (const NameBinding, binding, &symbols) {
        uint32_t line = lines_number_at(&lines, scopes_lexeme(&scopes, binding->lexeme)->offset);
        Tag *found = map_get(&tagged, str_hash(binding->name, line));
        /* ctags takes Java's `record A(...)` for a method. */
        if (found && (found->kind != KIND_METHOD || binding->kind != KIND_CLASS))
            continue;
        Tag tag = {binding->name, scopes_path(&scopes, binding->region, arena),
                   binding->label ? str_of(binding->label) : kind_name(binding->kind), line,
                   .kind = binding->kind};
        if (found)
            *found = tag;
        else
            vec_push(tags, tag);
    }
    add_clues(&scopes, tags);
    vec_free(&symbols);
    scopes_free(&scopes);
    map_free(&tagged);
}
