#include "store/merge.h"

#include "base/memory.h"
#include "store/coding.h"
#include "store/table.h"

enum {
    TIER_PARTS = 4, /* so many parts of about one size are merged, with all smaller ones */
    TIER_RATIO = 4,
    LOWEST_TIER_BYTES = 1024 * 1024,
    HIDDEN_SHARE = 3, /* so is a part once one in so many of its files is hidden */
    SPLIT_BYTES = 32 * 1024 * 1024,
    BYTES_BETWEEN_PAUSES = 8 * 1024 * 1024,
};

typedef struct {
    TableCursor cursor;
    const Part *part;
    FileId *new_numbers; /* of each of its files; FILE_NONE for a hidden one */
} Input;

/* An input's place in the heap. Inputs with equal keys come in their order, as files must. */
typedef struct {
    uint64_t key_start;
    Input *input;
} MergeHead;

typedef struct {
    Input *inputs;
    size_t input_count;
    MergeHead *heap;
    size_t heap_len;
    Draft *draft;
    const Cancel *cancel;
    size_t bytes_since_pause;
    /* The entry that is being put together. */
    Buffer body;
    Buffer value;
    FileId last_file;
    uint32_t kinds;
} Merge;

static uint64_t live_bytes(const Part *part)
{
    uint64_t files = part_file_count(part);
    return files ? part->segment->bytes.len / files * (files - part->hidden_count) : 0;
}

static int compare_largest_first(const void *left, const void *right)
{
    uint64_t a = live_bytes(left);
    uint64_t b = live_bytes(right);
    return (a < b) - (a > b);
}

/* The size from which parts are merged, or 0. `sorted` has the largest first. */
static uint64_t largest_to_merge(const Parts *sorted)
{
    for (size_t i = 0; i < sorted->len; i++) {
        const Part *part = &sorted->items[i];
        uint64_t bytes = live_bytes(part);
        if (part->hidden_count > part_file_count(part) / HIDDEN_SHARE ||
            (i + TIER_PARTS <= sorted->len &&
             (bytes < LOWEST_TIER_BYTES || bytes < TIER_RATIO * live_bytes(part + TIER_PARTS - 1))))
            return bytes;
    }
    return 0;
}

static Parts parts_up_to(const Snapshot *snapshot, uint64_t bytes, uint64_t *total_bytes)
{
    Parts parts = {0};
    *total_bytes = 0;
    vec_each (Part, part, &snapshot->parts) {
        if (live_bytes(part) <= bytes) {
            vec_push(&parts, *part);
            *total_bytes += live_bytes(part);
        }
    }
    return parts;
}

unsigned merge_choose(const Snapshot *snapshot, uint64_t largest_bytes, unsigned threads,
                      Parts groups[MERGE_GROUPS_MAX])
{
    uint64_t total_bytes = 0;
    Parts parts = parts_up_to(snapshot, largest_bytes, &total_bytes);
    vec_sort(&parts, compare_largest_first);
    largest_bytes = largest_to_merge(&parts);
    vec_free(&parts);
    if (largest_bytes == 0)
        return 0;
    parts = parts_up_to(snapshot, largest_bytes, &total_bytes);
    bool split = threads > 1 && total_bytes > SPLIT_BYTES && largest_bytes < total_bytes / 2;
    uint64_t taken_bytes = 0;
    vec_each (Part, part, &parts) {
        Parts *group = &groups[split && taken_bytes + live_bytes(part) / 2 > total_bytes / 2];
        vec_push(group, *part);
        taken_bytes += live_bytes(part);
    }
    vec_free(&parts);
    return 1 + split;
}

/* Now and then, frees the pages already read and looks up. False if the merge is cancelled. */
static bool note_progress(Merge *merge, size_t bytes)
{
    merge->bytes_since_pause += bytes;
    if (merge->bytes_since_pause < BYTES_BETWEEN_PAUSES)
        return true;
    merge->bytes_since_pause = 0;
    for (size_t i = 0; i < merge->input_count; i++)
        segment_shed_pages(merge->inputs[i].part->segment);
    return !cancel_requested(merge->cancel);
}

static bool copy_files(Merge *merge)
{
    FileId next = 0;
    for (Input *input = merge->inputs; input < merge->inputs + merge->input_count; input++) {
        Segment *segment = input->part->segment;
        for (uint32_t file = 0; file < part_file_count(input->part); file++) {
            input->new_numbers[file] = part_hides(input->part, file) ? FILE_NONE : next++;
            if (input->new_numbers[file] == FILE_NONE)
                continue;
            FileRecord record = segment_record(segment, file);
            FileInfo info = segment_file_info(segment, &record);
            draft_add_file(merge->draft, &info, segment_details(segment, &record));
            if (!note_progress(merge, record.details_bytes + sizeof record))
                return false;
        }
    }
    return true;
}

static FileId renumber(const Input *input, ByteReader *reader, uint32_t file)
{
    if (!reader->failed && file < part_file_count(input->part))
        return input->new_numbers[file];
    reader_fail(reader);
    segment_mark_damaged(input->part->segment);
    return FILE_NONE;
}

static void take_files(Merge *merge, const Input *input)
{
    ByteReader reader = reader_of(input->cursor.value);
    for (uint32_t file = 0; reader_has_more(&reader);) {
        file += reader_number(&reader);
        FileId number = renumber(input, &reader, file);
        if (number != FILE_NONE) {
            bytes_put_number(&merge->body, number - merge->last_file);
            merge->last_file = number;
        }
    }
}

static void take_tags(Merge *merge, const Input *input)
{
    ByteReader reader = reader_of(input->cursor.value);
    for (reader_number(&reader); reader_has_more(&reader);) {
        uint32_t file = reader_number(&reader);
        const char *start = reader.at;
        uint8_t kind = coding_read_tag(&reader).kind;
        FileId number = renumber(input, &reader, file);
        if (number != FILE_NONE) {
            merge->kinds |= 1U << kind;
            bytes_put_number(&merge->body, number);
            buffer_add(&merge->body, (Str){start, (size_t)(reader.at - start)});
        }
    }
}

static void end_entry(Merge *merge, TableId table, Str key)
{
    if (merge->body.len > 0 && table == TABLE_WORDS) {
        draft_add_entry(merge->draft, key, bytes_of(&merge->body));
    } else if (merge->body.len > 0) {
        merge->value.len = 0;
        bytes_put_number(&merge->value, merge->kinds);
        buffer_add(&merge->value, bytes_of(&merge->body));
        draft_add_entry(merge->draft, key, bytes_of(&merge->value));
    }
    merge->body.len = 0;
    merge->last_file = 0;
    merge->kinds = 0;
}

static inline bool comes_before(MergeHead a, MergeHead b)
{
    if (a.key_start != b.key_start)
        return a.key_start < b.key_start;
    int order = str_compare(table_cursor_key(&a.input->cursor), table_cursor_key(&b.input->cursor));
    return order != 0 ? order < 0 : a.input < b.input;
}

static void sift_down(Merge *merge, size_t at)
{
    MergeHead *heap = merge->heap;
    MergeHead moved = heap[at];
    for (size_t child = 2 * at + 1; child < merge->heap_len; child = 2 * at + 1) {
        child += child + 1 < merge->heap_len && comes_before(heap[child + 1], heap[child]);
        if (!comes_before(heap[child], moved))
            break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = moved;
}

static bool advance(MergeHead *head)
{
    if (!table_cursor_next(&head->input->cursor))
        return false;
    head->key_start = key_start(table_cursor_key(&head->input->cursor));
    return true;
}

static void start_table(Merge *merge, TableId table)
{
    merge->heap_len = 0;
    for (Input *input = merge->inputs; input < merge->inputs + merge->input_count; input++) {
        table_cursor_start(&input->cursor, input->part->segment, table, STR(""), 0, 1);
        merge->heap[merge->heap_len].input = input;
        merge->heap_len += advance(&merge->heap[merge->heap_len]);
    }
    for (size_t at = merge->heap_len / 2; at > 0; at--)
        sift_down(merge, at - 1);
}

static bool merge_table(Merge *merge, TableId table)
{
    char room[KEY_MAX_BYTES];
    Str key = {room, 0};
    for (start_table(merge, table); merge->heap_len > 0; sift_down(merge, 0)) {
        const Input *input = merge->heap[0].input;
        if (!str_equal(key, table_cursor_key(&input->cursor))) {
            end_entry(merge, table, key);
            key.len = input->cursor.key_bytes;
            memcpy(room, input->cursor.key, key.len);
        }
        if (table == TABLE_WORDS)
            take_files(merge, input);
        else
            take_tags(merge, input);
        if (!note_progress(merge, key.len + input->cursor.value.len))
            return false;
        if (!advance(&merge->heap[0]))
            merge->heap[0] = merge->heap[--merge->heap_len];
    }
    end_entry(merge, table, key);
    draft_end_table(merge->draft, table);
    return true;
}

bool merge_write(const Parts *parts, Draft *draft, const Cancel *cancel)
{
    Arena arena = {0};
    Merge merge = {.inputs = arena_new(&arena, Input, parts->len),
                   .input_count = parts->len,
                   .heap = arena_new(&arena, MergeHead, parts->len),
                   .draft = draft,
                   .cancel = cancel};
    for (size_t i = 0; i < parts->len; i++) {
        merge.inputs[i].part = &parts->items[i];
        merge.inputs[i].new_numbers = arena_new(&arena, FileId, part_file_count(&parts->items[i]));
    }
    bool done = copy_files(&merge);
    for (TableId table = 0; done && table < TABLE_COUNT; table++)
        done = merge_table(&merge, table);
    vec_each (Part, part, parts)
        done = done && !segment_is_damaged(part->segment);
    vec_free(&merge.body);
    vec_free(&merge.value);
    arena_free(&arena);
    return done;
}
