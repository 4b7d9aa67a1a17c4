#include "resolve/includes/includers.h"

#include "base/path.h"
#include "resolve/includes/architectures.h"
#include "resolve/includes/includes.h"
#include "resolve/includes/nearness.h"

/* An #include line, and the file that it leads to. */
typedef struct {
    FileId target;
    Str path; /* of the includer */
    Inclusion inclusion;
} IncludeLine;

typedef VEC(IncludeLine) IncludeLines;

MEMO(Inclusions, inclusions_of_files, MEMO_LASTING);

static int by_target_and_place(const void *one, const void *other)
{
    const IncludeLine *a = one;
    const IncludeLine *b = other;
    if (a->target != b->target)
        return a->target < b->target ? -1 : 1;
    int order = str_compare(a->path, b->path);
    return order ? order : (int)a->inclusion.line - (int)b->inclusion.line;
}

/* Each includer is read as its own architecture would read it. */
static IncludeLines lines_naming(Viewpoint *view, Str base_name)
{
    FileIds files = {0};
    snapshot_files_including(view->snapshot, base_name, &files);
    IncludeLines lines = {0};
    Includes includes = {0};
    vec_each (FileId, file, &files) {
        Str path = snapshot_file(view->snapshot, *file).path;
        includes.len = 0;
        snapshot_includes(view->snapshot, *file, &includes);
        vec_each (Include, include, &includes)
            if (str_equal(path_base(include->path), base_name))
                vec_push(&lines,
                         (IncludeLine){includes_find(view, path, path, include),
                                       path,
                                       {*file, include->line, include->flags & INCLUDE_NESTED}});
    }
    vec_free(&includes);
    vec_free(&files);
    vec_sort(&lines, by_target_and_place);
    return lines;
}

/* One pass serves all the files of one name, such as every `config.h`. */
static void find_includers(Viewpoint *view, Str base_name)
{
    FileIds namesakes = {0};
    snapshot_files_named(view->snapshot, base_name, &namesakes);
    vec_each (FileId, id, &namesakes)
        (void)memo_begin(view, inclusions_of_files, *id);
    vec_free(&namesakes);
    IncludeLines lines = lines_naming(view, base_name);
    Inclusion *all = arena_new(&view->resolver->lasting, Inclusion, lines.len);
    for (size_t i = 0; i < lines.len; i++) {
        all[i] = lines.items[i].inclusion;
        Inclusions *list = memo_find(view, inclusions_of_files, lines.items[i].target);
        if (list && list->len++ == 0)
            list->items = &all[i];
    }
    vec_free(&lines);
}

const Inclusions *includers_of(Viewpoint *view, FileId id)
{
    if (!memo_find(view, inclusions_of_files, id))
        find_includers(view, path_base(snapshot_file(view->snapshot, id).path));
    const Inclusions *list = memo_find(view, inclusions_of_files, id);
    return list ? list : memo_begin(view, inclusions_of_files, id);
}

/* How well the file `id` serves as the user of the header at `header`: best is a translation unit
 * for the header's architecture, then a header of that architecture, then the nearer, then the
 * shallower. */
static uint64_t score_as_user(Viewpoint *view, Str header, FileId id)
{
    enum { DEPTH_RANGE = 1 << 10 };
    FileInfo file = snapshot_file(view->snapshot, id);
    int fit = architectures_fit_for(view, header, file.path);
    uint64_t score = (fit >= 0) * 2U + (language_is_unit(file.path) &&
                                        language_family(file.language) != FAMILY_ASSEMBLY);
    score = score * DEPTH_RANGE + nearness_preference(view->settings, file.path);
    score = score * 2 + (fit > 0 && !language_is_unit(file.path));
    score = score * DEPTH_RANGE + nearness_shared(header, file.path);
    return score * DEPTH_RANGE + DEPTH_RANGE / 2 - nearness_depth(file.path) + (fit > 0 ? 2 : 0);
}

/* Only the best so far has its lines read, since a header can have ten thousand includers. */
static FileId likeliest_includer(Viewpoint *view, FileId id, const Map *passed)
{
    Str path = snapshot_file(view->snapshot, id).path;
    FileIds files = {0};
    snapshot_files_including(view->snapshot, path_base(path), &files);
    FileId best = FILE_NONE;
    Str best_path = {0};
    uint64_t best_score = 0;
    vec_each (FileId, file, &files) {
        Str from = snapshot_file(view->snapshot, *file).path;
        uint64_t score = score_as_user(view, path, *file);
        if ((score > best_score || (score == best_score && str_compare(from, best_path) < 0)) &&
            !map_get(passed, *file) && includes_directly(view, path, *file, id)) {
            best = *file;
            best_path = from;
            best_score = score;
        }
    }
    vec_free(&files);
    return best;
}

static FileId find_user(Viewpoint *view, FileId header)
{
    Map passed = {0};
    FileId user = FILE_NONE;
    for (FileId id = header; id != FILE_NONE;) {
        map_put(&passed, id, view);
        user = id;
        id = language_is_unit(snapshot_file(view->snapshot, id).path)
                 ? FILE_NONE
                 : likeliest_includer(view, id, &passed);
    }
    map_free(&passed);
    return user;
}

FileId includers_likeliest_user(Viewpoint *view, FileId header)
{
    MEMO(FileId, users, MEMO_LASTING);
    FileId *user = memo_find(view, users, header);
    if (!user) {
        user = memo_begin(view, users, header);
        *user = find_user(view, header);
    }
    return *user;
}
