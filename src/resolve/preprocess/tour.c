#include "resolve/preprocess/tour.h"

#include "resolve/includes/visibility.h"
#include "resolve/preprocess/arms.h"

typedef struct TourStop TourStop;

/* An #include line that leads to a stop. */
typedef struct TourLink {
    TourStop *from;
    uint32_t line;
    bool is_known;
    Truth truth;
    struct TourLink *next;
} TourLink;

struct TourStop {
    FileId id;
    TourStop *parent; /* where it is first included */
    uint32_t line;
    uint32_t depth;
    TourLink *links;
    const Edge *next; /* while the tour is made: the edges still to follow */
    const Edge *end;
    bool is_known;
    Truth reach;
};

static void link_to(Viewpoint *view, TourStop *stop, TourStop *from, const Edge *edge)
{
    TourLink link = {from, edge->line, !(edge->flags & INCLUDE_IN_ARM),
                     edge->is_tied ? TRUTH_ASSUMED_TRUE : TRUTH_TRUE, stop->links};
    stop->links = arena_copy(view->scratch, &link, sizeof link);
    if (link.is_known && !edge->is_tied && from->is_known) {
        stop->is_known = true;
        stop->reach = TRUTH_TRUE;
    }
}

MEMO(TourStop, stops, MEMO_UNTIL_TRIM);

static TourStop *make_tour(Viewpoint *view)
{
    Graph *graph = graph_for(view);
    const EdgeList *own = visibility_own_edges(view);
    FileId viewer = view->file->source.file;
    TourStop *root = memo_begin(view, stops, memo_key(view->file, NULL, viewer));
    *root =
        (TourStop){viewer, .next = own->items, .end = own->len ? own->items + own->len : own->items,
                   .is_known = true, .reach = TRUTH_TRUE};
    for (TourStop *top = root; top;) {
        if (top->next == top->end) {
            top = top->parent;
            continue;
        }
        const Edge *edge = top->next++;
        FileId id = graph_target(view, top->id, edge);
        if (id == FILE_NONE)
            continue;
        uint64_t key = memo_key(view->file, NULL, id);
        TourStop *stop = memo_find(view, stops, key);
        bool is_new = !stop;
        if (is_new) {
            const Edges *edges = graph_edges(view, graph, id);
            stop = memo_begin(view, stops, key);
            *stop = (TourStop){id,
                               top,
                               edge->line,
                               top->depth + 1,
                               .next = edges->items,
                               .end = edges->items + edges->len};
        }
        link_to(view, stop, top, edge);
        top = is_new ? stop : top;
    }
    return root;
}

/* NULL for a file that the viewer does not see. */
static TourStop *stop_of(Viewpoint *view, const File *file)
{
    TourStop *root = memo_find(view, stops, memo_key(view->file, NULL, view->file->source.file));
    root = root ? root : make_tour(view);
    return file == view->file
               ? root
               : memo_find(view, stops, memo_key(view->file, NULL, file->source.file));
}

static uint32_t line_of(TextPlace place)
{
    return place.position
               ? lines_number_at(&place.file->source.lines, file_offset(place.file, place.position))
               : UINT32_MAX;
}

bool tour_precedes(Viewpoint *view, TextPlace one, TextPlace other)
{
    if (one.file == other.file)
        return one.position && (!other.position || one.position < other.position);
    const TourStop *first = stop_of(view, one.file);
    const TourStop *second = stop_of(view, other.file);
    if (!first || !second)
        return first != NULL;
    /* Both climb to the file that includes them both. */
    const TourStop *last_first = NULL;
    const TourStop *last_second = NULL;
    while (first != second) {
        if (first->depth >= second->depth) {
            last_first = first;
            first = first->parent;
        } else {
            last_second = second;
            second = second->parent;
        }
    }
    return (last_first ? last_first->line : line_of(one)) <=
           (last_second ? last_second->line : line_of(other));
}

static Truth truth_of_link(Viewpoint *view, TourLink *link)
{
    if (link->is_known)
        return link->truth;
    /* A condition that rests on the very file that it includes meets this. */
    Truth most = link->truth;
    link->is_known = true;
    link->truth = TRUTH_ASSUMED_FALSE;
    File *file = link->from->parent ? file_by_id(view, link->from->id) : view->file;
    if (file && file_unit(file)) {
        Line line = lines_at_number(&file->source.lines, link->line);
        link->truth =
            truth_and(most, arms_at(view, (TextPlace){file, file->source.text.ptr + line.start}));
    }
    return link->truth;
}

/* Searches backward, over the links that are at least as true as `least`. */
static bool has_way(Viewpoint *view, TourStop *stop, Truth least)
{
    VEC(TourStop *) open = {0};
    Map seen = {0};
    vec_push(&open, stop);
    bool found = false;
    for (size_t i = 0; i < open.len && !found; i++)
        for (TourLink *link = open.items[i]->links; link && !found; link = link->next) {
            TourStop *from = link->from;
            if (map_get(&seen, (uintptr_t)from) || (from->is_known && from->reach < least) ||
                truth_of_link(view, link) < least)
                continue;
            found = from->is_known;
            map_put(&seen, (uintptr_t)from, from);
            vec_push(&open, from);
        }
    vec_free(&open);
    map_free(&seen);
    return found;
}

Truth tour_reaches(Viewpoint *view, const File *file)
{
    if (file == view->file)
        return TRUTH_TRUE;
    TourStop *stop = stop_of(view, file);
    if (!stop)
        return TRUTH_ASSUMED_FALSE;
    if (!stop->is_known) {
        Truth reach = TRUTH_TRUE;
        while (reach > TRUTH_FALSE && !has_way(view, stop, reach))
            reach--;
        stop->is_known = true;
        stop->reach = reach;
    }
    return stop->reach;
}
