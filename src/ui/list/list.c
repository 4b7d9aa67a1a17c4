#include "ui/list/list.h"

#include "base/memory.h"

enum { DEPTH_MAX = 200 };

typedef VEC(Target) AncestorTargets;

List *list_new(Jobs *jobs, Results *results)
{
    List *list = memory_new(1, sizeof *list);
    list->references = 1;
    list->jobs = jobs;
    list->results = results;
    return list;
}

List *list_retain(List *list)
{
    if (list)
        list->references++;
    return list;
}

void list_release(List *list)
{
    if (!list || --list->references > 0)
        return;
    results_free(list->results);
    results_free(list->renewal);
    vec_free(&list->filter);
    vec_free(&list->lines);
    vec_free(&list->sections);
    vec_free(&list->loading);
    map_free(&list->files);
    map_free(&list->toggles);
    map_free(&list->struck);
    free(list);
}

static bool is_toggled(const List *list, uint64_t identity)
{
    return map_get(&list->toggles, identity) != NULL;
}

static void toggle(List *list, uint64_t identity)
{
    if (is_toggled(list, identity))
        map_remove(&list->toggles, identity);
    else
        map_put(&list->toggles, identity, list);
}

/* Odd, since 0 stands for no row. */
static uint64_t identity_of(const Item *item, uint64_t parent)
{
    uint64_t text = map_key(item->place.fingerprints[0],
                            str_hash(item->branch ? item->branch->name : item->note, 0));
    return map_key(parent, str_hash(item->place.path, text)) | 1;
}

/* Counts the row in. False if the filter drops it. */
static bool admit(List *list, const Item *item, bool even_if_filtered)
{
    if (!even_if_filtered && !results_item_passes(list_filter(list), item)) {
        list->filtered_rows++;
        return false;
    }
    if (!even_if_filtered && list->hides_tests && item->is_test) {
        list->hidden_tests++;
        return false;
    }
    list->rows++;
    list->possible_rows += !item->sure;
    list->missing_rows += results_item_is_missing(item);
    if (!results_item_is_missing(item))
        map_put(&list->files, str_hash(item->place.path, 0), list);
    if (item->place.line > list->highest_line)
        list->highest_line = item->place.line;
    return true;
}

/* True if the row opens a section. */
static bool lay_section(List *list, Item *item)
{
    if (!item->section)
        return false;
    bool is_new = list->sections.len == 0 ||
                  list->lines.items[vec_last(&list->sections)].item->section != item->section;
    if (is_new) {
        vec_push(&list->sections, list->lines.len);
        vec_push(&list->lines, (ListLine){item, .kind = LINE_SECTION, .is_open = true});
    }
    list->lines.items[vec_last(&list->sections)].number++;
    return is_new;
}

static Str group_of(const Item *item)
{
    return item->group.len ? item->group : item->place.path;
}

/* False if the row's file is folded. */
static bool lay_file(List *list, Item *item, bool must_start)
{
    if (must_start || list->lines.len == 0 ||
        !str_equal(group_of(list->lines.items[list->file_line].item), group_of(item))) {
        uint64_t identity =
            str_hash(group_of(item), str_hash(str_of(item->section), item->sure)) | 1;
        /* What a type inherits starts folded. */
        bool is_folded =
            list->folds_all || (item->group.len && list->lines.len && !list->filter.len);
        list->file_line = list->lines.len;
        vec_push(&list->lines, (ListLine){item, identity, .kind = LINE_FILE,
                                          .is_open = is_toggled(list, identity) == is_folded});
    }
    list->lines.items[list->file_line].number++;
    return list->lines.items[list->file_line].is_open;
}

/* As in "error: ...", "fatal error: ..." and "error C2065: ...". */
static bool is_error(const Item *item)
{
    Str said = str_without_prefix(item->text, STR("fatal "));
    return item->is_remark && str_equal(str_slice(said, 0, str_name_length(said)), STR("error"));
}

static void lay_rows(List *list)
{
    const Results *results = list->results;
    for (; list->items_laid < results->items.len; list->items_laid++) {
        Item *item = results->items.items[list->items_laid];
        if (!admit(list, item, false))
            continue;
        bool opens_section = lay_section(list, item);
        if (!results->heading.is_grouped || lay_file(list, item, opens_section))
            vec_push(&list->lines, (ListLine){item, identity_of(item, 0), (uint32_t)list->rows,
                                              .kind = LINE_ROW});
        bool follows_missing = list->missing_rows && list->rows == list->missing_rows + 1 &&
                               !results_item_is_missing(item);
        if (follows_missing || (!list->has_error && is_error(item)))
            list->start_line = list->lines.len - 1;
        list->has_error |= is_error(item);
    }
}

static void ask_for_level(List *list, TreeNode *branch, const AncestorTargets *ancestors)
{
    ResultsRequest request = {list->results->question, .limit = RESULTS_ITEMS_MAX};
    request.question.query.target = branch->target;
    request.question.version = branch->version;
    request.question.ancestors = ancestors->items;
    request.question.depth = ancestors->len;
    branch->children = results_ask(list->jobs, &request);
    vec_push(&list->loading, branch->children);
}

static void lay_calls(List *list, const TreeNode *branch, uint64_t parent, uint16_t depth)
{
    for (size_t i = 0; i < branch->call_count; i++) {
        admit(list, branch->calls[i], true);
        vec_push(&list->lines, (ListLine){branch->calls[i], map_key(parent, i) | 1,
                                          (uint32_t)list->rows, depth, LINE_ROW, false});
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): DEPTH_MAX bounds it. */
static void lay_level(List *list, const Results *level, uint64_t parent, AncestorTargets *ancestors)
{
    uint16_t depth = (uint16_t)ancestors->len;
    vec_push(ancestors, level->question.query.target);
    uint64_t previous = 0;
    unsigned repeats = 0;
    vec_each (Item *, slot, &level->items) {
        Item *item = *slot;
        uint64_t identity = identity_of(item, parent);
        repeats = identity == previous ? repeats + 1 : 0;
        previous = identity;
        identity += UINT64_C(2) * repeats;
        bool is_open = is_toggled(list, identity);
        if (!admit(list, item, is_open || (parent && parent == list->last_opened)))
            continue;
        lay_section(list, item);
        vec_push(&list->lines,
                 (ListLine){item, identity, (uint32_t)list->rows, depth, LINE_ROW, is_open});
        if (is_open)
            lay_calls(list, item->branch, identity, depth + 1);
        if (is_open && !item->branch->children)
            ask_for_level(list, item->branch, ancestors);
        if (is_open)
            lay_level(list, item->branch->children, identity, ancestors);
    }
    ancestors->len--;
}

static void lay_all(List *list)
{
    list->lines.len = list->sections.len = 0;
    list->rows = list->possible_rows = list->missing_rows = list->items_laid = list->start_line = 0;
    list->has_error = false;
    list->filtered_rows = list->hidden_tests = 0;
    map_free(&list->files);
    if (question_is_tree(&list->results->question)) {
        AncestorTargets ancestors = {0};
        lay_level(list, list->results, 0, &ancestors);
        vec_free(&ancestors);
    } else {
        lay_rows(list);
    }
}

static bool is_selectable(const ListLine *line)
{
    return line->kind == LINE_ROW || !line->is_open;
}

void list_select(List *list, int64_t index, int direction)
{
    int64_t last = (int64_t)list->lines.len - 1;
    index = index > last ? last : index;
    index = index < 0 ? 0 : index;
    while (direction < 0 && index > 0 && !is_selectable(&list->lines.items[index]))
        index--;
    while (index < last && !is_selectable(&list->lines.items[index]))
        index++;
    list->selected = (size_t)index;
    list->awaited.identity = 0;
}

const ListLine *list_selection(const List *list)
{
    return list->selected < list->lines.len ? &list->lines.items[list->selected] : NULL;
}

void list_await(List *list, const Item *item)
{
    list->awaited = (ListMark){identity_of(item, 0), item->place.line, SIZE_MAX, .screen_row = 1};
}

void list_await_line(List *list, Str path, uint32_t line)
{
    list->awaited = (ListMark){str_hash(path, 0) | 1, line, 0, 2, .is_of_place = true};
}

static bool is_marked(const ListLine *line, ListMark mark)
{
    if (!mark.is_of_place)
        return mark.identity && line->identity == mark.identity;
    const Place *place = &line->item->place;
    return line->kind == LINE_ROW && place->line == mark.source_line &&
           (str_hash(place->path, 0) | 1) == mark.identity;
}

ListMark list_mark(const List *list)
{
    const ListLine *line = list_selection(list);
    if (list->awaited.identity || !line)
        return list->awaited;
    size_t screen_row = list->selected > list->top ? list->selected - list->top : 0;
    return (ListMark){line->identity, line->item->place.line, list->selected,
                      .screen_row = screen_row};
}

void list_restore(List *list, ListMark mark)
{
    size_t index = mark.index;
    int64_t least_distance = INT64_MAX;
    vec_each (const ListLine, line, &list->lines) {
        if (!is_marked(line, mark))
            continue;
        /* Of rows that read the same, the one of the old rank, or else of the nearest line. */
        size_t rank = (size_t)(line - list->lines.items);
        int64_t distance =
            rank == mark.index ? -1 : llabs((int64_t)line->item->place.line - mark.source_line);
        if (distance < least_distance) {
            least_distance = distance;
            index = rank;
        }
    }
    list_select(list, (int64_t)index, 1);
    list->top = list->selected > mark.screen_row ? list->selected - mark.screen_row : 0;
    if (least_distance == INT64_MAX && list_is_busy(list))
        list->awaited = mark;
}

static void lay_again(List *list)
{
    ListMark mark = list_mark(list);
    lay_all(list);
    list_restore(list, mark);
}

static void take_renewal(List *list)
{
    ListMark mark = list_mark(list);
    results_free(list->results);
    list->results = list->renewal;
    list->renewal = NULL;
    list->loading.len = 0;
    list->is_stopped = false;
    list->notice = (Error){0};
    results_update(list->results);
    lay_all(list);
    list_restore(list, mark);
}

/* True if there are new rows. */
static bool update_level(List *list, Results *level)
{
    bool has_grown = results_update(level);
    if (level->heading.notice.len)
        error_set(&list->notice, "%.*s", STR_ARG(level->heading.notice));
    return has_grown;
}

void list_update(List *list)
{
    if (list->renewal && list->renewal->is_done && cancel_requested(&list->renewal->job.cancel)) {
        results_free(list->renewal);
        list->renewal = NULL;
    }
    if (list->renewal &&
        (list->renewal->is_done || (list->lines.len == 0 && results_update(list->renewal))))
        take_renewal(list);
    bool has_grown = update_level(list, list->results);
    size_t kept = 0;
    vec_each (Results *, level, &list->loading) {
        has_grown |= update_level(list, *level);
        if (!(*level)->is_done)
            list->loading.items[kept++] = *level;
    }
    list->loading.len = kept;
    if (!has_grown)
        return;
    if (question_is_tree(&list->results->question) || list->lines.len == 0 ||
        list->awaited.identity)
        lay_again(list);
    else
        lay_rows(list);
    if (list->start_line && !list->has_met_start && list->selected == 0)
        list_select(list, (int64_t)list->start_line, 1);
    list->has_met_start |= list->start_line > 0;
}

bool list_is_busy(const List *list)
{
    return !list->results->is_done || list->renewal || list->loading.len > 0;
}

bool list_awaits_rows(const List *list)
{
    const ListLine *line = list_selection(list);
    /* A commit's message comes well before its changes. */
    if (!line || (list->results->question.query.kind == QUERY_CHANGED && !list->results->is_done))
        return !list->results->is_done || list->renewal;
    const Results *below =
        line->is_open && line->item->branch ? line->item->branch->children : NULL;
    return below && !below->is_done && below->items.len == 0;
}

unsigned list_percent(const List *list)
{
    const Results *running = list->renewal       ? list->renewal
                             : list->loading.len ? list->loading.items[0]
                                                 : list->results;
    return atomic_load(&running->percent);
}

void list_renew(List *list, Results *renewal)
{
    results_free(list->renewal);
    list->renewal = renewal;
}

void list_cancel(List *list)
{
    list->is_stopped |= !list->results->is_done || list->loading.len > 0;
    results_cancel(list->results);
    if (list->renewal)
        results_cancel(list->renewal);
    list->loading.len = 0;
}

bool list_move(List *list, int64_t rows)
{
    size_t start = list->selected;
    int direction = rows < 0 ? -1 : 1;
    for (size_t before = SIZE_MAX; rows != 0 && before != list->selected; rows -= direction) {
        before = list->selected;
        list_select(list, (int64_t)before + direction, direction);
    }
    return list->selected != start;
}

static bool starts_group(const List *list, size_t index, unsigned depth)
{
    const ListLine *line = &list->lines.items[index];
    if (!is_selectable(line) || line->item->branch)
        return is_selectable(line) && line->depth <= depth;
    return index == 0 || line->kind == LINE_FILE || line[-1].kind != LINE_ROW ||
           !str_equal(line[-1].item->place.path, line->item->place.path);
}

void list_move_group(List *list, int direction)
{
    for (size_t i = list->selected + (size_t)direction; i < list->lines.len;
         i += (size_t)direction) {
        if (starts_group(list, i, list_selection(list)->depth)) {
            list_select(list, (int64_t)i, 1);
            return;
        }
    }
}

static bool starts_section(const List *list, size_t index)
{
    const ListLine *line = &list->lines.items[index];
    if (!is_selectable(line) || line->depth > 0)
        return false;
    while (index-- > 0) {
        const ListLine *above = &list->lines.items[index];
        if (is_selectable(above) && above->depth == 0)
            return above->item->section != line->item->section ||
                   above->item->sure != line->item->sure;
    }
    return true;
}

bool list_move_section(List *list, int direction)
{
    for (size_t i = list->selected + (size_t)direction; i < list->lines.len;
         i += (size_t)direction) {
        if (starts_section(list, i)) {
            list_select(list, (int64_t)i, 1);
            list->top = i;
            return true;
        }
    }
    return false;
}

/* Selects the line first, so that the selection stays by it. */
static void toggle_line(List *list, size_t index)
{
    list->selected = index;
    list->awaited.identity = 0;
    toggle(list, list->lines.items[index].identity);
    lay_again(list);
}

void list_open(List *list)
{
    const ListLine *line = list_selection(list);
    if (!line)
        return;
    TreeNode *branch = line->item->branch;
    bool can_open =
        branch ? branch->target.kind != TARGET_NONE && !branch->is_cycle && line->depth < DEPTH_MAX
               : line->kind == LINE_FILE;
    if (!line->is_open && can_open) {
        if (branch && branch->children && branch->children->is_cut && list->loading.len == 0) {
            results_free(branch->children);
            branch->children = NULL;
        }
        list->last_opened = line->identity;
        toggle_line(list, list->selected);
    } else if (list->selected + 1 < list->lines.len && line[1].depth > line->depth) {
        list_move(list, 1);
    }
}

void list_close(List *list)
{
    const ListLine *line = list_selection(list);
    if (!line)
        return;
    size_t owner = list->selected;
    if (line->is_open) {
        toggle_line(list, owner);
    } else if (line->depth > 0) {
        while (list->lines.items[owner].depth >= line->depth)
            owner--;
        list_select(list, (int64_t)owner, 1);
    } else if (list->results->heading.is_grouped && line->kind == LINE_ROW) {
        while (owner > 0 && list->lines.items[owner].kind != LINE_FILE)
            owner--;
        toggle_line(list, owner);
    }
}

void list_fold_all(List *list)
{
    if (!list_selection(list))
        return;
    bool is_grouped = list->results->heading.is_grouped;
    const ListLine *lines = list->lines.items;
    while (list->selected > 0 &&
           (is_grouped ? lines[list->selected].kind != LINE_FILE : lines[list->selected].depth > 0))
        list->selected--;
    list->folds_all = !list->folds_all;
    map_free(&list->toggles);
    lay_again(list);
}

Str list_filter(const List *list)
{
    return (Str){list->filter.items, list->filter.len};
}

void list_set_filter(List *list, Str filter)
{
    list->last_opened = 0;
    list->filter.len = 0;
    buffer_add(&list->filter, filter);
    ListMark mark = list_mark(list);
    mark.index = 0;
    lay_all(list);
    list_restore(list, mark);
    list->awaited.identity = 0;
    /* An open node stays for the sake of what is below it. */
    for (size_t i = list->selected; i < list->lines.len && list->lines.items[i].item->branch; i++) {
        if (results_item_passes(filter, list->lines.items[i].item)) {
            list_select(list, (int64_t)i, 1);
            break;
        }
    }
}

void list_set_tests(List *list, TestRows tests)
{
    if (list->hides_tests == (tests == TESTS_HIDDEN))
        return;
    list->hides_tests = tests == TESTS_HIDDEN;
    if (list->results->items.len)
        lay_again(list);
}

/* Rows of one file that read the same differ by their order. */
static uint64_t strike_key(const List *list, const ListLine *line)
{
    uint64_t earlier = 0;
    for (const ListLine *above = line;
         above > list->lines.items && str_equal(above[-1].item->place.path, line->item->place.path);
         above--)
        earlier += above[-1].identity == line->identity;
    return map_key(line->identity, earlier);
}

bool list_is_struck(const List *list, const ListLine *line)
{
    return line->kind == LINE_ROW && map_get(&list->struck, line->identity) &&
           map_get(&list->struck, strike_key(list, line));
}

void list_strike(List *list)
{
    const ListLine *line = list_selection(list);
    if (!line || line->kind != LINE_ROW)
        return;
    if (list_is_struck(list, line)) {
        map_remove(&list->struck, strike_key(list, line));
        list->struck_count--;
        return;
    }
    map_put(&list->struck, line->identity, list);
    map_put(&list->struck, strike_key(list, line), list);
    list->struck_count++;
}

void list_reveal(List *list, int height)
{
    size_t room = height > 0 ? (size_t)height : 1;
    size_t first = list->selected;
    while (first > 0 && list->selected - first + 1 < room &&
           !is_selectable(&list->lines.items[first - 1]))
        first--;
    if (list->top > first)
        list->top = first;
    if (list->top + room <= list->selected)
        list->top = list->selected - room + 1;
    if (list->top + room > list->lines.len)
        list->top = list->lines.len > room ? list->lines.len - room : 0;
}
