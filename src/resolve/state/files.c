#include "resolve/state/files.h"

#include "base/memory.h"
#include "store/contents.h"
#include "syntax/c_parser/macro.h"

enum {
    KEPT_MEGABYTES = 256, /* of files, among all the resolvers of a query */
    LEAST_KEPT_MEGABYTES = 32,
};

static void free_file(File *file)
{
    if (file->unit)
        unit_free(file->unit);
    map_free(&file->parameter_uses);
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

static void drop(FileCache *cache, File *file)
{
    map_remove(&cache->by_path, file->path_hash);
    free_file(file);
}

static void keep_recent_files(FileCache *cache, size_t most_bytes)
{
    vec_sort(&cache->kept, by_last_use);
    cache->kept_bytes = 0;
    size_t count = 0;
    vec_each (File *, file, &cache->kept) {
        if (cache->kept_bytes + bytes_of(*file) > most_bytes) {
            drop(cache, *file);
            continue;
        }
        cache->kept_bytes += bytes_of(*file);
        cache->kept.items[count++] = *file;
    }
    cache->kept.len = count;
}

static void free_expansions(FileCache *cache)
{
    vec_each (Unit *, unit, &cache->expansions)
        unit_free(*unit);
    vec_free(&cache->expansions);
}

/* The last file asked about is kept too, since the browser asks about it again and again. */
void files_trim(Resolver *resolver)
{
    FileCache *cache = &resolver->files;
    free_expansions(cache);
    size_t staying = 0;
    vec_each (File *, each, &cache->fresh) {
        File *file = *each;
        if (file->consulted) {
            vec_push(&cache->kept, file);
            cache->kept_bytes += bytes_of(file);
        } else if (file->last_used == cache->trims && staying == 0) {
            cache->fresh.items[staying++] = file;
        } else {
            drop(cache, file);
        }
    }
    cache->fresh.len = staying;
    cache->trims++;
    size_t megabytes = KEPT_MEGABYTES / (resolver->settings->jobs ? resolver->settings->jobs : 1);
    size_t most_bytes =
        (megabytes > LEAST_KEPT_MEGABYTES ? megabytes : LEAST_KEPT_MEGABYTES) * MEGABYTE;
    if (cache->kept_bytes > most_bytes)
        keep_recent_files(cache, most_bytes / 2);
}

/* Most files keep their number from one snapshot to the next. */
static FileId id_in(const Snapshot *next, const Source *source)
{
    return snapshot_file_is_live(next, source->file) &&
                   str_equal(snapshot_file(next, source->file).path, source->path)
               ? source->file
               : snapshot_find_file(next, source->path);
}

static void keep_unchanged(Resolver *resolver, Files *files, const Snapshot *next)
{
    size_t count = 0;
    vec_each (File *, file, files) {
        Source *source = &(*file)->source;
        uint64_t stamp = contents_indexed_stamp(resolver->snapshot, source->path, source->file);
        source->file = id_in(next, source);
        if (stamp && stamp == contents_indexed_stamp(next, source->path, source->file))
            files->items[count++] = *file;
        else
            drop(&resolver->files, *file);
    }
    files->len = count;
}

void files_move(Resolver *resolver, const Snapshot *next)
{
    FileCache *cache = &resolver->files;
    keep_unchanged(resolver, &cache->fresh, next);
    keep_unchanged(resolver, &cache->kept, next);
    cache->kept_bytes = 0;
    vec_each (File *, file, &cache->kept)
        cache->kept_bytes += bytes_of(*file);
}

void files_free(Resolver *resolver)
{
    FileCache *cache = &resolver->files;
    free_expansions(cache);
    vec_each (File *, file, &cache->kept)
        free_file(*file);
    vec_each (File *, file, &cache->fresh)
        free_file(*file);
    vec_free(&cache->kept);
    vec_free(&cache->fresh);
    map_free(&cache->by_path);
}

static File *open_file(Resolver *resolver, Str path, FileId id, Error *error)
{
    FileCache *cache = &resolver->files;
    uint64_t hash = str_hash(path, 0);
    File *file = map_get(&cache->by_path, hash);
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
                               ? contents_language(resolver->settings, path, source->text)
                               : snapshot_file(resolver->snapshot, source->file).language;
        source->resolver = resolver;
        file->path_hash = hash;
        map_put(&cache->by_path, hash, file);
        vec_push(&cache->fresh, file);
    }
    file->last_used = cache->trims;
    return file;
}

File *file_open(Resolver *resolver, Str path, Error *error)
{
    return open_file(resolver, path, FILE_NONE, error);
}

File *file_of_text(Resolver *resolver, Str path, Str text)
{
    File *file = memory_new(1, sizeof *file);
    buffer_add(&file->text, text);
    Source *source = &file->source;
    source->path = arena_str(&file->arena, path);
    source->lines.text = source->text = buffer_str(&file->text);
    source->file = FILE_NONE;
    source->resolver = resolver;
    source->language = contents_language(resolver->settings, path, source->text);
    file->last_used = resolver->files.trims - 1; /* so the next trim drops it */
    vec_push(&resolver->files.fresh, file);
    return file;
}

File *file_by_id(Viewpoint *view, FileId id)
{
    if (view->file && view->file->source.file == id)
        return view->file;
    File *file = open_file(view->resolver, snapshot_file(view->snapshot, id).path, id, NULL);
    if (file)
        file->consulted = true;
    return file;
}

File *file_holding(Resolver *resolver, const char *position)
{
    const Map *files = &resolver->files.by_path;
    for (size_t i = 0; i < files->capacity; i++) {
        File *file = files->slots[i].value;
        if (file && file->unit && unit_holds(file->unit, position))
            return file;
    }
    return NULL;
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

Unit *file_unit_by_id(Viewpoint *view, FileId id)
{
    File *file = file_by_id(view, id);
    return file ? file_unit(file) : NULL;
}

Unit *file_expansions(Viewpoint *view, File *file, bool is_cxx)
{
    MEMO(Unit *, units, MEMO_UNTIL_TRIM);
    uint64_t key = memo_key(file, NULL, is_cxx);
    Unit **unit = memo_find(view, units, key);
    if (!unit) {
        unit = memo_begin(view, units, key);
        *unit = unit_for_expansions(is_cxx, view->scratch);
        (*unit)->owner = file;
        vec_push(&view->resolver->files.expansions, *unit);
    }
    return *unit;
}

Str file_spelling(const Decl *decl)
{
    const Unit *unit = file_of(decl)->unit;
    Str name = decl->name_token ? macro_origin(decl->name_token) : (Str){0};
    if (!file_is_expanded(decl))
        return unit_holds(unit, name.ptr) ? name : token_text(decl->extent.first);
    if (unit_holds(unit, name.ptr) && !unit_directive_at(unit, name.ptr))
        return name;
    /* Only a macro's body spells the name, so the use of the macro stands for it. */
    while (decl->parent && file_is_expanded(decl->parent) && file_of(decl->parent) == file_of(decl))
        decl = decl->parent;
    const Token *use = decl->name_token ? decl->name_token : decl->anchor;
    return use && unit_holds(unit, use->text) ? token_text(use) : (Str){unit->text.ptr, 0};
}
