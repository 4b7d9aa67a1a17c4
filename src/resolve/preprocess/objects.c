#include "resolve/preprocess/objects.h"

#include "base/path.h"
#include "store/contents.h"
#include "tree/makefile.h"

enum { MOST_PARTS_OF_PARTS = 4 };

/* One place where an object or a folder is named. */
typedef struct ObjectMention {
    Str list; /* the variable: "obj-y", or "ext4-y" for the parts of ext4.o */
    bool is_on;
    struct ObjectMention *next;         /* of the same object */
    struct ObjectMention *next_in_list; /* of the same variable */
} ObjectMention;

typedef struct {
    Viewpoint *view;
    Str folder;
} ObjectFolder;

MEMO(ObjectMention *, by_object, MEMO_LASTING);
MEMO(ObjectMention *, by_list, MEMO_LASTING);

static uint64_t key_of(Str folder, Str name)
{
    return str_hash(name, str_hash(folder, 0));
}

/* `mmu-$(CONFIG_MMU) := mmap.o` takes the place of an earlier `mmu-y := nommu.o`. */
static void take_objects(void *context, const Assignment *assignment)
{
    const ObjectFolder *in = context;
    Viewpoint *view = in->view;
    Str list = arena_str(&view->resolver->lasting, assignment->name);
    ObjectMention **listed = memo_find(view, by_list, key_of(in->folder, list));
    listed = listed ? listed : memo_begin(view, by_list, key_of(in->folder, list));
    if (!assignment->appends && !assignment->is_undecided && !assignment->is_left_out)
        for (; *listed; *listed = (*listed)->next_in_list)
            (*listed)->is_on = false;
    bool is_on = !assignment->is_left_out && !str_ends_with(list, STR("-"));
    for (Str rest = assignment->value, word; (word = makefile_take_word(&rest)).len;) {
        if (!str_ends_with(word, STR(".o")) && !str_ends_with(word, STR("/")))
            continue;
        uint64_t key = key_of(in->folder, word);
        ObjectMention **first = memo_find(view, by_object, key);
        first = first ? first : memo_begin(view, by_object, key);
        ObjectMention mention = {list, is_on, *first, *listed};
        *first = *listed = arena_copy(&view->resolver->lasting, &mention, sizeof mention);
    }
}

static void read_folder(Viewpoint *view, Str folder)
{
    MEMO(bool, folders, MEMO_LASTING);
    if (memo_find(view, folders, str_hash(folder, 0)))
        return;
    (void)memo_begin(view, folders, str_hash(folder, 0));
    Buffer text = {0};
    if (contents_read(view->snapshot, path_join(view->scratch, folder, STR("Kbuild")), &text,
                      NULL) ||
        contents_read(view->snapshot, path_join(view->scratch, folder, STR("Makefile")), &text,
                      NULL))
        makefile_read(buffer_str(&text), view->resolver->configuration, take_objects,
                      &(ObjectFolder){view, folder});
    vec_free(&text);
}

typedef enum { OBJECT_UNNAMED, OBJECT_OFF, OBJECT_ON } ObjectState;

static ObjectState state_in(Viewpoint *view, Str folder, Str object, int depth)
{
    ObjectMention **first = memo_find(view, by_object, key_of(folder, object));
    for (const ObjectMention *each = first ? *first : NULL; each; each = each->next) {
        Str whole =
            arena_printf(view->scratch, "%.*s.o", STR_ARG(str_before_last(each->list, '-')));
        if (each->is_on && (depth == MOST_PARTS_OF_PARTS || str_equal(whole, object) ||
                            state_in(view, folder, whole, depth + 1) != OBJECT_OFF))
            return OBJECT_ON;
    }
    return first ? OBJECT_OFF : OBJECT_UNNAMED;
}

/* It is built if any Makefile above it says so, in a folder that is entered itself. */
static bool is_off(Viewpoint *view, Str name)
{
    Str folder = str_slice(name, 0, name.len - str_ends_with(name, STR("/")));
    bool is_named = false;
    while (folder.len) {
        folder = path_parent(folder);
        read_folder(view, folder);
        ObjectState state =
            state_in(view, folder, str_from(name, folder.len + (folder.len > 0)), 0);
        if (state == OBJECT_ON &&
            !(folder.len && is_off(view, arena_printf(view->scratch, "%.*s/", STR_ARG(folder)))))
            return false;
        is_named |= state != OBJECT_UNNAMED;
    }
    return is_named;
}

bool objects_is_left_out(Viewpoint *view, Str path)
{
    const Configuration *configuration = view->resolver->configuration;
    if (!configuration || !configuration->has_kconfig || path_is_absolute(path) ||
        !(language_is_unit(path) || str_ends_with(path, STR(".S"))))
        return false;
    MEMO(bool, paths, MEMO_LASTING);
    bool *known = memo_find(view, paths, str_hash(path, 0));
    if (!known) {
        known = memo_begin(view, paths, str_hash(path, 0));
        *known = is_off(view,
                        arena_printf(view->scratch, "%.*s.o", STR_ARG(str_before_last(path, '.'))));
    }
    return *known;
}
