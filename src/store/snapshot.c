#include "store/snapshot.h"

#include "base/memory.h"
#include "base/path.h"
#include "store/coding.h"
#include "store/parts.h"
#include "store/table.h"
#include "store/unsaved.h"
#include "store/words.h"

static Snapshot *create(Str root, CompileCache *compile_cache, Repository *repository)
{
    Snapshot *snapshot = memory_new(1, sizeof *snapshot);
    snapshot->root = arena_str(&snapshot->arena, root);
    snapshot->compile_cache = compile_cache;
    snapshot->repository = repository;
    return snapshot_retain(snapshot);
}

Snapshot *snapshot_new(Str root, Str index_folder)
{
    return create(root, compile_cache_new(root, index_folder), repository_new(root));
}

Snapshot *snapshot_new_after(const Snapshot *earlier)
{
    Snapshot *snapshot = create(earlier->root, compile_cache_retain(earlier->compile_cache),
                                repository_retain(earlier->repository));
    snapshot->revision = earlier->revision;
    return snapshot;
}

CompileCache *snapshot_compile_cache(const Snapshot *snapshot)
{
    return snapshot->compile_cache;
}

Repository *snapshot_repository(const Snapshot *snapshot)
{
    return snapshot->repository;
}

const ObjectId *snapshot_revision(const Snapshot *snapshot)
{
    return &snapshot->revision;
}

Part *snapshot_add_part(Snapshot *snapshot, Segment *segment, const uint8_t *hidden)
{
    Part part = {.segment = segment_retain(segment), .first_file = snapshot->file_limit};
    if (hidden) {
        part.hidden = arena_copy(&snapshot->arena, hidden, part_hidden_bytes(&part));
        for (size_t i = 0; i < part_hidden_bytes(&part); i++)
            part.hidden_count += hidden[i] ? (uint32_t)__builtin_popcount(hidden[i]) : 0;
    }
    snapshot->file_limit += part_file_count(&part);
    vec_push(&snapshot->parts, part);
    return &vec_last(&snapshot->parts);
}

Part *snapshot_find_part(const Snapshot *snapshot, uint64_t segment_id)
{
    vec_each (Part, part, &snapshot->parts)
        if (part->segment->id == segment_id)
            return part;
    return NULL;
}

static Part *part_of_file(const Snapshot *snapshot, FileId file)
{
    Part *part = snapshot->parts.items;
    for (size_t count = snapshot->parts.len; count > 1; count -= count / 2)
        part += part[count / 2].first_file <= file ? count / 2 : 0;
    return part;
}

void snapshot_hide_file(Snapshot *snapshot, FileId file)
{
    Part *part = part_of_file(snapshot, file);
    file -= part->first_file;
    if (!part->hidden)
        part->hidden = arena_alloc(&snapshot->arena, part_hidden_bytes(part));
    part->hidden_count += !part_hides(part, file);
    part->hidden[file / 8] |= (uint8_t)(1U << file % 8);
}

Snapshot *snapshot_retain(Snapshot *snapshot)
{
    atomic_fetch_add(&snapshot->references, 1);
    return snapshot;
}

void snapshot_release(Snapshot *snapshot)
{
    if (!snapshot || atomic_fetch_sub(&snapshot->references, 1) > 1)
        return;
    vec_each (Part, part, &snapshot->parts)
        segment_release(part->segment);
    vec_free(&snapshot->parts);
    for (size_t i = 0; i < snapshot->unsaved.capacity; i++)
        unsaved_release(snapshot->unsaved.slots[i].value);
    map_free(&snapshot->unsaved);
    compile_cache_release(snapshot->compile_cache);
    repository_release(snapshot->repository);
    arena_free(&snapshot->arena);
    free(snapshot);
}

Str snapshot_root(const Snapshot *snapshot)
{
    return snapshot->root;
}

SnapshotSummary snapshot_summary(const Snapshot *snapshot)
{
    SnapshotSummary summary = {
        .complete = snapshot->complete, .segments = snapshot->parts.len, .ctags = snapshot->ctags};
    vec_each (Part, part, &snapshot->parts) {
        summary.index_bytes += part->segment->bytes.len;
        summary.damaged = summary.damaged || segment_is_damaged(part->segment);
    }
    return summary;
}

FileId snapshot_file_limit(const Snapshot *snapshot)
{
    return snapshot->file_limit;
}

bool snapshot_file_is_live(const Snapshot *snapshot, FileId file)
{
    if (file >= snapshot->file_limit)
        return false;
    const Part *part = part_of_file(snapshot, file);
    return !part_hides(part, file - part->first_file);
}

FileInfo snapshot_file(const Snapshot *snapshot, FileId file)
{
    const Part *part = part_of_file(snapshot, file);
    FileRecord record = segment_record(part->segment, file - part->first_file);
    return segment_file_info(part->segment, &record);
}

/* Is `file`, which was just read from `reader`, a live one? */
static bool accept_file(const Part *part, ByteReader *reader, uint32_t file)
{
    if (reader->failed || file >= part_file_count(part)) {
        reader_fail(reader);
        segment_mark_damaged(part->segment);
        return false;
    }
    return !part_hides(part, file);
}

static void add_part_files(const Part *part, uint32_t hash, FileIds *out)
{
    char room[WORD_KEY_BYTES];
    ByteReader reader =
        reader_of(table_find(part->segment, TABLE_WORDS, words_table_key(hash, room)));
    for (uint32_t file = 0; reader_has_more(&reader);) {
        file += reader_number(&reader);
        if (accept_file(part, &reader, file))
            vec_push(out, part->first_file + file);
    }
}

static void add_files_by_hash(const Snapshot *snapshot, uint32_t hash, FileIds *out)
{
    vec_each (Part, part, &snapshot->parts)
        add_part_files(part, hash, out);
}

FileId snapshot_find_file_outside(const Snapshot *snapshot, Str path, uint64_t series)
{
    FileIds files = {0};
    uint32_t hash = words_hash_key(KEY_PATH, path);
    vec_each (Part, part, &snapshot->parts)
        if (series == 0 || part->segment->series != series)
            add_part_files(part, hash, &files);
    FileId found = FILE_NONE;
    vec_each (FileId, file, &files)
        if (str_equal(snapshot_file(snapshot, *file).path, path))
            found = *file;
    vec_free(&files);
    return found;
}

FileId snapshot_find_file(const Snapshot *snapshot, Str path)
{
    return snapshot_find_file_outside(snapshot, path, 0);
}

void snapshot_files_named(const Snapshot *snapshot, Str base_name, FileIds *out)
{
    size_t kept = out->len;
    add_files_by_hash(snapshot, words_hash_key(KEY_BASE_NAME, base_name), out);
    for (size_t i = kept; i < out->len; i++)
        if (str_equal(path_base(snapshot_file(snapshot, out->items[i]).path), base_name))
            out->items[kept++] = out->items[i];
    out->len = kept;
}

void snapshot_files_holding(const Snapshot *snapshot, Str name, FileIds *out)
{
    Str word = words_longest(name);
    if (word.len > 0) {
        add_files_by_hash(snapshot, words_hash(word), out);
        return;
    }
    for (FileId file = 0; file < snapshot->file_limit; file++)
        if (snapshot_file_is_live(snapshot, file) &&
            !(snapshot_file(snapshot, file).flags & (FILE_BINARY | FILE_SKIPPED)))
            vec_push(out, file);
}

void snapshot_files_including(const Snapshot *snapshot, Str base_name, FileIds *out)
{
    add_files_by_hash(snapshot, words_hash_key(KEY_INCLUDED_NAME, base_name), out);
}

static Str read_details(const Snapshot *snapshot, FileId file, Includes *includes, Tags *tags)
{
    const Part *part = part_of_file(snapshot, file);
    FileRecord record = segment_record(part->segment, file - part->first_file);
    ByteReader reader = reader_of(segment_details(part->segment, &record));
    Str reason = coding_read_details(&reader, includes, tags);
    if (reader.failed)
        segment_mark_damaged(part->segment);
    return reason;
}

Str snapshot_skip_reason(const Snapshot *snapshot, FileId file)
{
    return read_details(snapshot, file, NULL, NULL);
}

void snapshot_files_skipped(const Snapshot *snapshot, FileIds *out)
{
    size_t kept = out->len;
    add_files_by_hash(snapshot, words_hash_key(KEY_SKIPPED, STR("")), out);
    for (size_t i = kept; i < out->len; i++)
        if (snapshot_skip_reason(snapshot, out->items[i]).len > 0)
            out->items[kept++] = out->items[i];
    out->len = kept;
}

void snapshot_includes(const Snapshot *snapshot, FileId file, Includes *out)
{
    read_details(snapshot, file, out, NULL);
}

void snapshot_tags_in(const Snapshot *snapshot, FileId file, Tags *out)
{
    read_details(snapshot, file, NULL, out);
}

static void add_tags(const Part *part, TableId table, Str name, StoredTags *out)
{
    ByteReader reader = reader_of(table_find(part->segment, table, name));
    for (reader_number(&reader); reader_has_more(&reader);) {
        uint32_t file = reader_number(&reader);
        Tag tag = coding_read_tag(&reader);
        tag.name = name;
        if (accept_file(part, &reader, file))
            vec_push(out, (StoredTag){tag, part->first_file + file});
    }
}

void snapshot_tags_named(const Snapshot *snapshot, Str name, StoredTags *out)
{
    vec_each (Part, part, &snapshot->parts) {
        add_tags(part, TABLE_NAMES, name, out);
        add_tags(part, TABLE_MACRO_NAMES, name, out);
    }
}

void snapshot_pieces(const Snapshot *snapshot, Str text, StoredTags *out)
{
    vec_each (Part, part, &snapshot->parts)
        add_tags(part, TABLE_PIECES, text, out);
}

bool snapshot_has_piece(const Snapshot *snapshot, Str text)
{
    StoredTags tags = {0};
    snapshot_pieces(snapshot, text, &tags);
    bool found = tags.len > 0;
    vec_free(&tags);
    return found;
}

void snapshot_each_name(const Snapshot *snapshot, Str prefix, unsigned part, unsigned parts,
                        NameVisitor *visit, void *context)
{
    TableCursor cursor;
    for (TableId table = TABLE_NAMES; table <= TABLE_MACRO_NAMES; table++) {
        vec_each (Part, held, &snapshot->parts) {
            table_cursor_start(&cursor, held->segment, table, prefix, part, parts);
            while (table_cursor_next(&cursor)) {
                Str name = table_cursor_key(&cursor);
                if (prefix.len > 0 && !str_starts_with(name, prefix))
                    continue;
                ByteReader reader = reader_of(cursor.value);
                if (!visit(context, name, reader_number(&reader), table == TABLE_MACRO_NAMES))
                    return;
            }
        }
    }
}
