/* One level of the tree's overview: what a folder holds, or what a file defines. A row's `in_place`
 * is the target of the level below it. */

#include "base/memory.h"
#include "base/path.h"
#include "query/core/path_sorts.h"
#include "query/core/row.h"
#include "query/finders/finders.h"

enum { LANGUAGES_SHOWN = 3, SHARE_LEAST_PERCENT = 5 };

typedef struct {
    const Language *language;
    uint64_t bytes;
} LanguageShare;

/* A file or a folder directly in the one that is listed. */
typedef struct {
    Str path;
    bool is_folder;
    size_t files;
    uint64_t bytes;
    VEC(LanguageShare) shares;
    FileInfo sample; /* what a preview shows for it: its README, or else its largest file of code */
} FolderEntry;

typedef VEC(FolderEntry *) FolderEntries;

static uint64_t sample_worth(const FolderEntry *entry, const FileInfo *file)
{
    if (str_equal(path_parent(file->path), entry->path) &&
        str_starts_with(path_base(file->path), STR("README")))
        return UINT64_MAX;
    bool is_code = file->language && !language_has(file->language, LANGUAGE_PROSE | LANGUAGE_DATA);
    return file->flags & (FILE_BINARY | FILE_ONLY_MACROS) ? 0 : is_code ? file->size_bytes + 1 : 1;
}

static void count_file(FolderEntry *entry, const FileInfo *file)
{
    if (entry->files++ == 0 || sample_worth(entry, file) > sample_worth(entry, &entry->sample))
        entry->sample = *file;
    entry->bytes += file->size_bytes;
    vec_each (LanguageShare, share, &entry->shares) {
        if (share->language == file->language) {
            share->bytes += file->size_bytes;
            return;
        }
    }
    if (file->language)
        vec_push(&entry->shares, (LanguageShare){file->language, file->size_bytes});
}

static void list_entries(Run *run, Str folder, FolderEntries *entries)
{
    Map by_path = {0};
    for (FileId id = 0; id < snapshot_file_limit(run->snapshot); id++) {
        FileInfo file = snapshot_file(run->snapshot, id);
        if (!snapshot_file_is_live(run->snapshot, id) || !path_is_within(folder, file.path) ||
            !run_wants_path(run, file.path))
            continue;
        Str below = path_below(folder, file.path);
        Str name = str_take(&below, '/');
        Str path = str_slice(file.path, 0, (size_t)(name.ptr - file.path.ptr) + name.len);
        FolderEntry *entry = map_get(&by_path, str_hash(path, 0));
        if (!entry) {
            entry = arena_new(&run->arena, FolderEntry, 1);
            *entry = (FolderEntry){.path = path, .is_folder = below.len > 0};
            map_put(&by_path, str_hash(path, 0), entry);
            vec_push(entries, entry);
        }
        count_file(entry, &file);
    }
    map_free(&by_path);
}

static int folders_first(const void *first, const void *second)
{
    const FolderEntry *a = *(FolderEntry *const *)first;
    const FolderEntry *b = *(FolderEntry *const *)second;
    return a->is_folder != b->is_folder ? b->is_folder - a->is_folder
                                        : str_compare(a->path, b->path);
}

static int largest_first(const void *first, const void *second)
{
    const LanguageShare *a = first;
    const LanguageShare *b = second;
    return (a->bytes < b->bytes) - (a->bytes > b->bytes);
}

/* "   120 files   3.2 MB  C 80%, Python 12%" */
static void describe(FolderEntry *entry, Buffer *out)
{
    static const char *const units[] = {"kB", "MB", "GB"};
    double size = (double)entry->bytes / 1000;
    size_t unit = 0;
    for (; size >= 1000 && unit + 1 < COUNT_OF(units); unit++)
        size /= 1000;
    if (entry->is_folder)
        buffer_printf(out, "%6zu file%s", entry->files, entry->files == 1 ? " " : "s");
    buffer_printf(out, "%*.1f %s ", entry->is_folder ? 7 : 19, size, units[unit]);
    vec_sort(&entry->shares, largest_first);
    for (size_t i = 0; i < entry->shares.len && i < LANGUAGES_SHOWN; i++) {
        const LanguageShare *share = &entry->shares.items[i];
        uint64_t percent = entry->bytes ? share->bytes * 100 / entry->bytes : 100;
        if (percent < SHARE_LEAST_PERCENT)
            break;
        buffer_printf(out, "%s %s", i ? "," : "", share->language->name);
        if (percent < 100 - SHARE_LEAST_PERCENT)
            buffer_printf(out, " %u%%", (unsigned)percent);
    }
}

static void emit_folder(Run *run, Str folder)
{
    FolderEntries entries = {0};
    list_entries(run, folder, &entries);
    vec_sort(&entries, folders_first);
    Buffer remark = {0};
    vec_each (FolderEntry *, each, &entries) {
        FolderEntry *entry = *each;
        remark.len = 0;
        describe(entry, &remark);
        Row row = {.path = entry->sample.path,
                   .line = 1,
                   .name = arena_printf(&run->arena, "%.*s%s", STR_ARG(path_base(entry->path)),
                                        entry->is_folder ? "/" : ""),
                   .role = ROLE_DEFINITION,
                   .remark = buffer_str(&remark),
                   .sure = true};
        if (entry->is_folder || entry->sample.definitions)
            row.in_place =
                (Target){entry->is_folder ? TARGET_DIRECTORY : TARGET_PLACE, .path = entry->path};
        run_deliver(run, &row);
        vec_free(&entry->shares);
    }
    vec_free(&remark);
    vec_free(&entries);
}

bool find_overview(Run *run)
{
    const Target *target = &run->query->target;
    if (target->kind != TARGET_PLACE) {
        emit_folder(run, target->path);
        return true;
    }
    Source *source = resolver_open(run_resolver(run), target->path, run->error);
    Sites sites = source ? resolve_outline_with_declarations(run->resolver, source) : (Sites){0};
    for (size_t i = 0; i < sites.len; i++) {
        Row row = row_of_site(&(RowMaker){0}, &sites.items[i]);
        row.in_place = (Target){0};
        if (!str_list_has("member enumerator", row.kind))
            run_deliver(run, &row);
    }
    return source != NULL;
}
