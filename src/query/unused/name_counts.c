#include "query/unused/name_counts.h"

#include "query/core/sweep.h"
#include "store/contents.h"
#include "syntax/text/spans.h"

enum {
    COUNT_MAX = 255,
    COUNTED_SPANS = 1 << SPAN_NAME | 1 << SPAN_TYPE | 1 << SPAN_KEYWORD | 1 << SPAN_DIRECTIVE,
};

/* A map holds pointers, so a count is kept as the address of that entry. */
static const char numbers[COUNT_MAX + 1];

static size_t count_of(const Map *counts, uint64_t key)
{
    const char *number = map_get(counts, key);
    return number ? (size_t)(number - numbers) : 0;
}

static void add_count(Map *counts, uint64_t key, size_t more)
{
    size_t count = count_of(counts, key);
    if (count < COUNT_MAX)
        map_put(counts, key, (char *)&numbers[count + more < COUNT_MAX ? count + more : COUNT_MAX]);
}

static bool count_file(void *context, Worker *worker, Str path)
{
    NameCounts *counts = context;
    const Snapshot *snapshot = worker->run->snapshot;
    const Language *language = snapshot_file(snapshot, snapshot_find_file(snapshot, path)).language;
    Buffer buffer = {0};
    Spans spans = {0};
    Map own = {0};
    if (contents_read(snapshot, path, &buffer, NULL))
        spans_scan(language, buffer_str(&buffer), COUNTED_SPANS, &spans);
    bool is_c = language_family(language) != FAMILY_OTHER;
    bool follows_define = false;
    vec_each (const Span, span, &spans) {
        Str word = span_text((Str){buffer.items, buffer.len}, span);
        if (!follows_define && span->kind != SPAN_DIRECTIVE)
            add_count(&own, str_hash(word, 0), 1);
        follows_define = is_c && span->kind == SPAN_DIRECTIVE && str_ends_with(word, STR("define"));
    }
    pthread_mutex_lock(&counts->lock);
    for (const MapSlot *slot = own.slots; slot && slot < own.slots + own.capacity; slot++)
        if (slot->value)
            add_count(&counts->counts, slot->key, (size_t)((const char *)slot->value - numbers));
    pthread_mutex_unlock(&counts->lock);
    map_free(&own);
    vec_free(&spans);
    vec_free(&buffer);
    return true;
}

bool name_counts_take(Run *run, NameCounts *counts)
{
    *counts = (NameCounts){0};
    pthread_mutex_init(&counts->lock, NULL);
    Strs paths = {0};
    for (FileId id = 0; id < snapshot_file_limit(run->snapshot); id++) {
        FileInfo file = snapshot_file(run->snapshot, id);
        if (snapshot_file_is_live(run->snapshot, id) &&
            !(file.flags & (FILE_BINARY | FILE_SKIPPED)) &&
            !language_has(file.language, LANGUAGE_PROSE))
            vec_push(&paths, file.path);
    }
    bool done = sweep_run(run, &(Sweep){&paths, counts, count_file, NULL});
    vec_free(&paths);
    return done;
}

static size_t count_declarations(const Snapshot *snapshot, Str name)
{
    StoredTags tags = {0};
    snapshot_tags_named(snapshot, name, &tags);
    size_t count = 0;
    vec_each (const StoredTag, stored, &tags)
        count += !kind_is_clue(stored->tag.kind) &&
                 (stored->tag.kind != KIND_MACRO ||
                  language_family(snapshot_file(snapshot, stored->file).language) == FAMILY_OTHER);
    vec_free(&tags);
    return count;
}

bool name_counts_has(const NameCounts *counts, Str name)
{
    return count_of(&counts->counts, str_hash(name, 0)) > 0;
}

static bool has_spelled_alias(const NameCounts *counts, const Site *definition)
{
    Arena arena = {0};
    Str alias = language_alias(definition->source->language, definition->name, &arena);
    bool is_spelled = alias.len && name_counts_has(counts, alias);
    arena_free(&arena);
    return is_spelled;
}

NameSpelled name_counts_judge(const NameCounts *counts, const Snapshot *snapshot,
                              const Site *definition)
{
    size_t count = count_of(&counts->counts, str_hash(definition->name, 0));
    bool is_counted = language_family(definition->source->language) == FAMILY_OTHER ||
                      !str_equal(definition->kind, kind_name(KIND_MACRO));
    if (count == COUNT_MAX || has_spelled_alias(counts, definition))
        return SPELLED_USED;
    if (count <= (size_t)is_counted)
        return definition->length == definition->name.len ? SPELLED_ONCE : SPELLED_DECLARED;
    return count > count_declarations(snapshot, definition->name) ? SPELLED_USED : SPELLED_DECLARED;
}

void name_counts_free(NameCounts *counts)
{
    map_free(&counts->counts);
    pthread_mutex_destroy(&counts->lock);
}
