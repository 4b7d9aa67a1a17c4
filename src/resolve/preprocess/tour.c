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

enum { TOUR_PAGE_STOPS = 64 };

/* The stops by FileId, in pages that are made as they are needed. */
typedef struct {
    TourStop root;
    TourStop ***pages;
} Tour;

static TourStop **slot_of(Viewpoint *view, Tour *tour, FileId id)
{
    TourStop ***page = &tour->pages[id / TOUR_PAGE_STOPS];
    if (!*page)
        *page = arena_new(view->scratch, TourStop *, TOUR_PAGE_STOPS);
    return &(*page)[id % TOUR_PAGE_STOPS];
}

/* Most stops are reached in every build, and those need no links. */
static void link_to(Viewpoint *view, TourStop *stop, TourStop *from, const Edge *edge)
{
    bool is_plain = !(edge->flags & INCLUDE_IN_ARM);
    if (is_plain && !edge->is_tied && from->is_known) {
        stop->is_known = true;
        stop->reach = TRUTH_TRUE;
    }
    if (stop->is_known)
        return;
    TourLink link = {from, edge->line, is_plain, edge->is_tied ? TRUTH_ASSUMED_TRUE : TRUTH_TRUE,
                     stop->links};
    stop->links = arena_copy(view->scratch, &link, sizeof link);
}

static void make_tour(Viewpoint *view, Tour *tour)
{
    Graph *graph = graph_for(view);
    const EdgeList *own = visibility_own_edges(view);
    FileId viewer = view->file->source.file;
    tour->root =
        (TourStop){viewer, .next = own->items, .end = own->len ? own->items + own->len : own->items,
                   .is_known = true, .reach = TRUTH_TRUE};
    if (viewer != FILE_NONE)
        *slot_of(view, tour, viewer) = &tour->root;
    for (TourStop *top = &tour->root; top;) {
        if (top->next == top->end) {
            top = top->parent;
            continue;
        }
        const Edge *edge = top->next++;
        FileId id = edge->varying ? graph_target(view, top->id, edge) : edge->id;
        if (id == FILE_NONE)
            continue;
        TourStop **slot = slot_of(view, tour, id);
        bool is_new = !*slot;
        if (is_new) {
            const Edges *edges = graph_edges(view, graph, id);
            *slot = arena_new(view->scratch, TourStop, 1);
            **slot = (TourStop){id,
                                top,
                                edge->line,
                                top->depth + 1,
                                .next = edges->items,
                                .end = edges->items + edges->len};
        }
        link_to(view, *slot, top, edge);
        top = is_new ? *slot : top;
    }
}

/* NULL for a file that the viewer does not see. */
static TourStop *stop_of(Viewpoint *view, const File *file)
{
    MEMO(Tour, tours, MEMO_UNTIL_TRIM);
    uint64_t key = memo_key(view->file, NULL, 0);
    Tour *tour = memo_find(view, tours, key);
    if (!tour) {
        tour = memo_begin(view, tours, key);
        tour->pages = arena_new(view->scratch, TourStop **,
                                snapshot_file_limit(view->snapshot) / TOUR_PAGE_STOPS + 1);
        make_tour(view, tour);
    }
    if (file == view->file)
        return &tour->root;
    return file->source.file == FILE_NONE ? NULL : *slot_of(view, tour, file->source.file);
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
