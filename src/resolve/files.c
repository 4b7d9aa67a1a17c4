#include "resolve/files.h"

#include "base/memory.h"
#include "store/contents.h"
#include "syntax/table/languages.h"

enum {
    KEPT_MEGABYTES = 256, /* of files, among all the resolvers of a query */
    LEAST_KEPT_MEGABYTES = 32,
};

static void free_file(File *file)
{
    if (file->unit)
        unit_free(file->unit);
    map_free(&file->notes);
    arena_free(&file->arena);
    vec_free(&file->text);
    free(file);
}

static size_t bytes_of(const File *file)
{
    size_t directives = file->unit ? file->unit->directives.capacity * sizeof(Directive) : 0;
    return file->text.capacity + file->arena.held_bytes + directives;
}

static int by_last_use(const void *one, const void *other)
{
    const File *a = *(File *const *)one;
    const File *b = *(File *const *)other;
    return (a->last_used < b->last_used) - (a->last_used > b->last_used);
}

static void keep_recent_files(Resolver *resolver, size_t most_bytes)
{
    vec_sort(&resolver->files, by_last_use);
    map_free(&resolver->by_path);
    resolver->kept_bytes = 0;
    size_t kept = 0;
    vec_each (File *, file, &resolver->files) {
        if (resolver->kept_bytes + bytes_of(*file) > most_bytes) {
            free_file(*file);
            continue;
        }
        resolver->kept_bytes += bytes_of(*file);
        map_put(&resolver->by_path, (*file)->path_hash, *file);
        resolver->files.items[kept++] = *file;
    }
    resolver->files.len = kept;
}

/* The last file asked about is kept too, since the browser asks about it again and again. */
void files_trim(Resolver *resolver)
{
    size_t staying = 0;
    vec_each (File *, each, &resolver->fresh) {
        File *file = *each;
        if (file->consulted) {
            vec_push(&resolver->files, file);
            resolver->kept_bytes += bytes_of(file);
        } else if (file->last_used == resolver->trims && staying == 0) {
            resolver->fresh.items[staying++] = file;
        } else {
            map_remove(&resolver->by_path, file->path_hash);
            free_file(file);
        }
    }
    resolver->fresh.len = staying;
    resolver->trims++;
    size_t megabytes = KEPT_MEGABYTES / (resolver->settings->jobs ? resolver->settings->jobs : 1);
    size_t most_bytes =
        (megabytes > LEAST_KEPT_MEGABYTES ? megabytes : LEAST_KEPT_MEGABYTES) * MEGABYTE;
    if (resolver->kept_bytes > most_bytes)
        keep_recent_files(resolver, most_bytes / 2);
}

void files_free(Resolver *resolver)
{
    vec_each (File *, file, &resolver->files)
        free_file(*file);
    vec_each (File *, file, &resolver->fresh)
        free_file(*file);
    vec_free(&resolver->files);
    vec_free(&resolver->fresh);
    map_free(&resolver->by_path);
}

static File *open_file(Resolver *resolver, Str path, FileId id, Error *error)
{
    uint64_t hash = str_hash(path, 0);
    File *file = map_get(&resolver->by_path, hash);
    if (!file) {
        file = memory_new(1, sizeof *file);
        if (!contents_read(resolver->snapshot, path, &file->text, error)) {
            free_file(file);
            return NULL;
        }
        Source *source = &file->source;
        source->path = arena_str(&file->arena, path);
        source->lines.text = source->text = buffer_str(&file->text);
        source->file = id == FILE_NONE ? snapshot_find_file(resolver->snapshot, path) : id;
        source->language = source->file == FILE_NONE
                               ? language_of_path(path)
                               : snapshot_file(resolver->snapshot, source->file).language;
        file->path_hash = hash;
        map_put(&resolver->by_path, hash, file);
        vec_push(&resolver->fresh, file);
    }
    file->last_used = resolver->trims;
    return file;
}

Source *resolver_open(Resolver *resolver, Str path, Error *error)
{
    File *file = open_file(resolver, path, FILE_NONE, error);
    return file ? &file->source : NULL;
}

File *file_by_id(Resolver *resolver, FileId id)
{
    if (resolver->viewer && resolver->viewer->source.file == id)
        return resolver->viewer;
    File *file = open_file(resolver, snapshot_file(resolver->snapshot, id).path, id, NULL);
    if (file)
        file->consulted = true;
    return file;
}

Unit *file_unit(File *file)
{
    Family family = language_family(file->source.language);
    if (!file->unit && family != FAMILY_OTHER) {
        file->unit = unit_read(file->source.text, family, &file->arena);
        file->unit->owner = file;
    }
    return file->unit;
}

Unit *file_unit_by_id(Resolver *resolver, FileId id)
{
    File *file = file_by_id(resolver, id);
    return file ? file_unit(file) : NULL;
}

Unit *file_expansions(Resolver *resolver, File *file, bool is_cxx)
{
    uint64_t key = resolver_key(NOTE_EXPANSIONS, is_cxx, file);
    Unit *unit = map_get(&resolver->memo, key);
    if (!unit) {
        unit = unit_for_expansions(is_cxx, &resolver->scratch);
        unit->owner = file;
        vec_push(&resolver->expansions, unit);
        map_put(&resolver->memo, key, unit);
    }
    return unit;
}
