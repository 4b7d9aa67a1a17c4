#include "resolve/state/resolver.h"

#include "resolve/state/limits.h"

static Viewpoint *viewpoint_of(Resolver *resolver, File *file, bool is_borrowed)
{
    uint64_t key = map_key((uintptr_t)file, is_borrowed);
    Viewpoint *view = map_get(&resolver->viewpoints, key);
    if (!view) {
        view = arena_new(&resolver->scratch, Viewpoint, 1);
        *view = (Viewpoint){
            resolver, resolver->snapshot, resolver->settings, &resolver->scratch, file, is_borrowed,
            NULL};
        map_put(&resolver->viewpoints, key, view);
    }
    return view;
}

Viewpoint *viewpoint_from(Viewpoint *view, File *file)
{
    return view->file == file && !view->is_borrowed ? view
                                                    : viewpoint_of(view->resolver, file, false);
}

Viewpoint *viewpoint_borrowed(Viewpoint *view, File *file)
{
    return viewpoint_of(view->resolver, file, true);
}

Viewpoint *viewpoint_begin(Resolver *resolver, File *file)
{
    Viewpoint *view = viewpoint_of(resolver, file, false);
    limits_renew(view);
    return view;
}

void *scratch_grow(Viewpoint *view, const void *items, size_t *capacity, size_t item_size)
{
    size_t held = *capacity;
    *capacity = held ? held * 2 : 2;
    void *larger = arena_alloc(view->scratch, *capacity * item_size);
    return held ? memcpy(larger, items, held * item_size) : larger;
}
