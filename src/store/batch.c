#include "store/batch.h"

#include "base/map.h"
#include "base/memory.h"
#include "base/path.h"
#include "store/coding.h"
#include "store/words.h"

enum { INSERTION_SORT_BELOW = 12 };

typedef struct {
    FileInfo info;
    Str details;
} BatchedFile;

typedef struct {
    uint64_t key;    /* for sorting: eight bytes of the name */
    uint32_t offset; /* in `tag_bytes`: its name, and then as text its file's number and the rest */
    uint16_t name_bytes;
    uint8_t kind;
} BatchTag;

typedef VEC(BatchTag) BatchTags;

struct Batch {
    Arena arena;
    VEC(BatchedFile) files;
    BatchTags tags[TABLE_COUNT];
    Buffer tag_bytes;
    Buffer scratch;
    Words words;
};

Batch *batch_new(void)
{
    return memory_new(1, sizeof(Batch));
}

void batch_free(Batch *batch)
{
    if (!batch)
        return;
    arena_free(&batch->arena);
    vec_free(&batch->files);
    for (TableId table = 0; table < TABLE_COUNT; table++)
        vec_free(&batch->tags[table]);
    vec_free(&batch->tag_bytes);
    vec_free(&batch->scratch);
    vec_free(&batch->words.postings);
    free(batch);
}

size_t batch_file_count(const Batch *batch)
{
    return batch->files.len;
}

size_t batch_memory_bytes(const Batch *batch)
{
    size_t tags = 0;
    for (TableId table = 0; table < TABLE_COUNT; table++)
        tags += batch->tags[table].len;
    size_t postings_while_sorted = 2 * batch->words.postings.len;
    return batch->arena.held_bytes + batch->files.len * sizeof(BatchedFile) + batch->tag_bytes.len +
           tags * sizeof(BatchTag) + postings_while_sorted * sizeof(uint64_t);
}

void batch_add_words(Batch *batch, Str text)
{
    words_add_text(&batch->words, text, (uint32_t)batch->files.len, words_best_method());
}

static void add_key(Batch *batch, KeyKind kind, Str text)
{
    words_add_hash(&batch->words, words_hash_key(kind, text), (uint32_t)batch->files.len);
}

static TableId table_for(const Tag *tag, const FileInfo *file)
{
    if (tag->kind == KIND_MACRO_PIECE)
        return TABLE_PIECES;
    return file->flags & FILE_ONLY_MACROS ? TABLE_MACRO_NAMES : TABLE_NAMES;
}

static void add_tag(Batch *batch, TableId table, const Tag *tag)
{
    vec_push(&batch->tags[table], (BatchTag){.key = key_start(tag->name),
                                             .offset = (uint32_t)batch->tag_bytes.len,
                                             .name_bytes = (uint16_t)tag->name.len,
                                             .kind = tag->kind});
    batch->scratch.len = 0;
    bytes_put_number(&batch->scratch, (uint32_t)batch->files.len);
    coding_put_tag(&batch->scratch, tag);
    buffer_add(&batch->tag_bytes, tag->name);
    bytes_put_text(&batch->tag_bytes, bytes_of(&batch->scratch));
}

static int compare_by_line(const void *left, const void *right)
{
    const Tag *a = left;
    const Tag *b = right;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    /* Of two on one line, the outer comes first. */
    if (a->scope.len != b->scope.len)
        return a->scope.len < b->scope.len ? -1 : 1;
    return str_compare(a->name, b->name);
}

/* Keeps the tags that a file's own list holds, in line order. */
static void keep_listed_tags(Tags *tags, const Language *language)
{
    Family family = language_family(language);
    size_t kept = 0;
    for (size_t i = 0; i < tags->len && (family == FAMILY_OTHER || family == FAMILY_ASSEMBLY); i++)
        if (tags->items[i].label.len > 0 || family == FAMILY_OTHER)
            tags->items[kept++] = tags->items[i];
    tags->len = kept;
    vec_sort(tags, compare_by_line);
}

void batch_add_file(Batch *batch, FileInfo info, Str reason, const Includes *includes, Tags *tags)
{
    vec_each (Tag, tag, tags) {
        if (tag->name.len > KEY_MAX_BYTES || tag->scope.len > KEY_MAX_BYTES) {
            reason = STR("a name or its scope is longer than 1,000 bytes");
            continue;
        }
        if (tag->name.len > 0)
            add_tag(batch, table_for(tag, &info), tag);
        info.definitions += tag_is_definition(tag);
    }
    add_key(batch, KEY_PATH, info.path);
    add_key(batch, KEY_BASE_NAME, path_base(info.path));
    vec_each (const Include, include, includes)
        add_key(batch, KEY_INCLUDED_NAME, path_base(include->path));
    if (reason.len > 0)
        add_key(batch, KEY_SKIPPED, STR(""));

    keep_listed_tags(tags, info.language);
    batch->scratch.len = 0;
    coding_put_details(&batch->scratch, reason, includes, tags);
    info.path = arena_str(&batch->arena, info.path);
    vec_push(&batch->files,
             (BatchedFile){info, arena_str(&batch->arena, bytes_of(&batch->scratch))});
}

static Str tag_name(const Batch *batch, const BatchTag *tag)
{
    return (Str){batch->tag_bytes.items + tag->offset, tag->name_bytes};
}

static void swap_tags(BatchTag *a, BatchTag *b)
{
    BatchTag first = *a;
    *a = *b;
    *b = first;
}

static void sort_few_tags(const Batch *batch, BatchTag *tags, size_t count)
{
    for (size_t i = 1; i < count; i++)
        for (BatchTag *tag = &tags[i]; tag > tags; tag--) {
            if (tag[-1].key != tag->key
                    ? tag[-1].key < tag->key
                    : str_compare(tag_name(batch, tag - 1), tag_name(batch, tag)) <= 0)
                break;
            swap_tags(tag - 1, tag);
        }
}

/* Moves the tags whose key is below `limit` to the front, and returns their number. */
static size_t partition_tags(BatchTag *tags, size_t count, uint64_t limit)
{
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_below = tags[i].key < limit;
        swap_tags(&tags[below], &tags[i]);
        below += is_below;
    }
    return below;
}

/* Loads the keys at `depth`. False if every name has ended before it. */
static bool load_keys(const Batch *batch, BatchTag *tags, size_t count, size_t depth)
{
    bool any_left = false;
    for (size_t i = 0; i < count; i++) {
        tags[i].key = key_start(str_slice(tag_name(batch, &tags[i]), depth, SIZE_MAX));
        any_left = any_left || tags[i].name_bytes > depth;
    }
    return any_left;
}

/* Sorts names that agree in their first `depth` bytes. A quicksort on eight bytes at a time, since
 * generated names share long prefixes that qsort() would compare over and over. */
static void sort_tags(const Batch *batch, BatchTag *tags, size_t count, size_t depth)
{
    while (count >= INSERTION_SORT_BELOW) {
        uint64_t pivot = tags[map_key(count, tags[0].offset) % count].key;
        size_t below = partition_tags(tags, count, pivot);
        if (below > 0) {
            sort_tags(batch, tags, below, depth);
        } else {
            below = pivot == UINT64_MAX ? count : partition_tags(tags, count, pivot + 1);
            if (below > 1 && load_keys(batch, tags, below, depth + sizeof pivot))
                sort_tags(batch, tags, below, depth + sizeof pivot);
        }
        tags += below;
        count -= below;
    }
    sort_few_tags(batch, tags, count);
}

/* A name's value is the set of its kinds, and then each of its tags after its file's number. */
static void write_names(Batch *batch, BatchTags *tags, Draft *draft)
{
    const char *bytes_end = batch->tag_bytes.items + batch->tag_bytes.len;
    sort_tags(batch, tags->items, tags->len, 0);
    for (size_t start = 0, end = 0; start < tags->len; start = end) {
        Str name = tag_name(batch, &tags->items[start]);
        uint32_t kinds = 0;
        for (; end < tags->len && str_equal(name, tag_name(batch, &tags->items[end])); end++)
            kinds |= 1U << tags->items[end].kind;
        batch->scratch.len = 0;
        bytes_put_number(&batch->scratch, kinds);
        for (size_t i = start; i < end; i++) {
            ByteReader reader = {tag_name(batch, &tags->items[i]).ptr + name.len, bytes_end, false};
            buffer_add(&batch->scratch, reader_text(&reader));
            tags->items[i].key = key_start(name);
        }
        draft_add_entry(draft, name, bytes_of(&batch->scratch));
    }
}

/* A word's value is its files' numbers, each as the step from the one before. */
static void write_words(Batch *batch, Draft *draft)
{
    words_sort(&batch->words);
    const uint64_t *postings = batch->words.postings.items;
    size_t count = batch->words.postings.len;
    for (size_t i = 0; i < count;) {
        uint32_t hash = (uint32_t)(postings[i] >> 32);
        batch->scratch.len = 0;
        bytes_put_number(&batch->scratch, (uint32_t)postings[i]);
        for (i++; i < count && postings[i] >> 32 == hash; i++)
            if (postings[i] != postings[i - 1])
                bytes_put_number(&batch->scratch, (uint32_t)(postings[i] - postings[i - 1]));
        char key[WORD_KEY_BYTES];
        draft_add_entry(draft, words_table_key(hash, key), bytes_of(&batch->scratch));
    }
}

void batch_write(Batch *batch, Draft *draft)
{
    vec_each (BatchedFile, file, &batch->files)
        draft_add_file(draft, &file->info, file->details);
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        if (table == TABLE_WORDS)
            write_words(batch, draft);
        else if (batch->tags[table].len > 0)
            write_names(batch, &batch->tags[table], draft);
        draft_end_table(draft, table);
    }
}
