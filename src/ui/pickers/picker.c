#include "ui/pickers/picker.h"

#include "match/pattern.h"
#include "query/traces/notation.h"

static const char *const names[] = {
    [PICKER_SYMBOLS] = "Symbol",    [PICKER_FILES] = "File",  [PICKER_GREP] = "Text",
    [PICKER_OUTLINE] = "Outline",   [PICKER_TRAIL] = "Trail", [PICKER_MARKS] = "Marks",
    [PICKER_REVISIONS] = "Changes",
};

typedef struct {
    Item *item;
    uint32_t score;
    size_t rank;
} Scored;

bool picker_asks(PickerKind kind)
{
    return kind == PICKER_SYMBOLS || kind == PICKER_FILES || kind == PICKER_GREP;
}

void picker_open(Picker *picker, PickerKind kind, Str text, const ResultsRequest *request,
                 Results *rows)
{
    picker_close(picker);
    picker->kind = kind;
    picker->request = request ? *request : (ResultsRequest){0};
    picker->results = rows;
    picker->is_edited = true;
    field_start(&picker->field, names[kind], text);
}

void picker_close(Picker *picker)
{
    results_free(picker->results);
    results_free(picker->recent);
    results_free(picker->next);
    field_free(&picker->field);
    vec_free(&picker->shown);
    *picker = (Picker){0};
}

/* Splits "Scope::name" and "Scope.name", and returns the scope. */
static Str take_scope(const Picker *picker, Str *text)
{
    if (picker->kind != PICKER_SYMBOLS && picker->kind != PICKER_OUTLINE)
        return STR("");
    Str name = str_after_last(str_after_last(*text, ':'), '.');
    Str scope = str_slice(*text, 0, text->len - name.len);
    while (str_ends_with(scope, STR(":")) || str_ends_with(scope, STR(".")))
        scope.len--;
    *text = name;
    return scope;
}

/* The text to match. In the file picker it ends before ":LINE" or ":LINE:COL", which `position`
 * gets, and before a colon that nothing follows yet. */
static Str sought_text(const Picker *picker, Target *position)
{
    Str text = field_text(&picker->field);
    *position = (Target){0};
    for (size_t at = 0; picker->kind == PICKER_FILES && at < text.len; at++) {
        Str rest = str_slice(text, at + 1, text.len);
        if (text.ptr[at] == ':' && (rest.len == 0 || notation_read_position(rest, position)))
            return str_slice(text, 0, at);
    }
    return text;
}

static int compare_scored(const void *left, const void *right)
{
    const Scored *a = left;
    const Scored *b = right;
    return a->score != b->score ? (a->score < b->score) - (a->score > b->score)
                                : (a->rank > b->rank) - (a->rank < b->rank);
}

static uint32_t score_item(const Picker *picker, const Item *item, const Fuzzy *scope)
{
    if (picker->field.text.len == 0)
        return 1;
    Str text = field_text(&picker->field);
    if (picker->kind == PICKER_REVISIONS)
        return str_equal(item->name, text)      ? 3
               : str_contains(item->name, text) ? 2
               : str_contains(item->text, text) && text.len == str_name_length(text)
                   ? 1
                   : FUZZY_NO_MATCH;
    if (picker->kind == PICKER_OUTLINE)
        return fuzzy_score(scope, item->note) ? fuzzy_score(&picker->fuzzy, item->name)
                                              : FUZZY_NO_MATCH;
    uint32_t in_text = fuzzy_score(&picker->fuzzy, item->text);
    uint32_t in_path = fuzzy_score(&picker->fuzzy, item->place.path);
    return in_text > in_path ? in_text : in_path;
}

static void narrow(Picker *picker)
{
    Str text = field_text(&picker->field);
    Fuzzy scope;
    fuzzy_init(&scope, take_scope(picker, &text));
    VEC(Scored) scored = {0};
    vec_each (Item *, item, &picker->results->items) {
        uint32_t score = score_item(picker, *item, &scope);
        if (score != FUZZY_NO_MATCH)
            vec_push(&scored, (Scored){*item, score, scored.len});
    }
    vec_sort(&scored, compare_scored);
    picker->shown.len = 0;
    vec_each (const Scored, entry, &scored) {
        if (picker->field.text.len == 0 && picker->start_line &&
            entry->item->place.line <= picker->start_line)
            picker->selected = picker->shown.len;
        vec_push(&picker->shown, entry->item);
    }
    vec_free(&scored);
}

/* Text that is not a valid pattern, like "read(", is taken literally. */
static void write_pattern(Picker *picker, Buffer *out)
{
    Str text = sought_text(picker, &picker->position);
    picker->pattern_mistake = (Error){0};
    Pattern *pattern = picker->kind == PICKER_GREP && text.len
                           ? pattern_new(text, 0, &picker->pattern_mistake)
                           : NULL;
    if (pattern)
        pattern_free(pattern);
    for (size_t i = 0; i < text.len; i++) {
        if (picker->pattern_mistake.message[0] && strchr("\\^$.|?*+()[]{}", text.ptr[i]))
            vec_push(out, '\\');
        vec_push(out, text.ptr[i]);
    }
}

static void ask(Picker *picker, Jobs *jobs, bool keeps_selection)
{
    picker->keeps_selection = keeps_selection;
    ResultsRequest request = picker->request;
    Buffer pattern = {0};
    write_pattern(picker, &pattern);
    request.question.query.target.kind = TARGET_PATTERN;
    request.question.query.target.text = buffer_str(&pattern);
    if (picker->kind == PICKER_SYMBOLS && picker->field.text.len == 0)
        request.question.query.kind = QUERY_LANDMARKS;
    results_free(picker->next);
    picker->next = picker->field.text.len || picker->kind != PICKER_GREP
                       ? results_ask(jobs, &request)
                       : results_new();
    vec_free(&pattern);
}

/* The index of the row that stands for `item`, or else `otherwise`. */
static size_t find_again(const Items *items, const Item *item, size_t otherwise)
{
    for (size_t i = 0; i < items->len; i++) {
        const Item *other = items->items[i];
        if (other->place.line == item->place.line && str_equal(other->name, item->name) &&
            str_equal(other->place.path, item->place.path))
            return i;
    }
    return otherwise;
}

static size_t count_recent(const Picker *picker, const Results *results)
{
    bool leads = picker->recent && results->question.query.kind == QUERY_LANDMARKS;
    return leads ? picker->recent->items.len : 0;
}

/* A selection that has been moved stays on its row; one that has not stays on the best. */
static void take_next(Picker *picker)
{
    if (!picker->keeps_selection)
        picker->selected = picker->top = 0;
    size_t recent = count_recent(picker, picker->next);
    if (picker->selected > recent)
        picker->selected = recent + find_again(&picker->next->items, picker_selection(picker),
                                               picker->selected - recent);
    results_free(picker->results);
    picker->results = picker->next;
    picker->next = NULL;
    picker->shown.len = 0;
}

static void update_asked(Picker *picker, Jobs *jobs, const IndexProgress *progress)
{
    if (picker->is_edited)
        ask(picker, jobs, false);
    if (picker->next &&
        ((results_update(picker->next) && !picker->keeps_selection) || picker->next->is_done))
        take_next(picker);
    if (!picker->results)
        return;
    /* The answer that has just been taken may itself be out of date. */
    if (!picker->next && results_is_outdated(picker->results, progress))
        ask(picker, jobs, true);
    results_update(picker->results);
    size_t recent = count_recent(picker, picker->results);
    while (picker->shown.len < recent)
        vec_push(&picker->shown, picker->recent->items.items[picker->shown.len]);
    while (picker->shown.len < recent + picker->results->items.len)
        vec_push(&picker->shown, picker->results->items.items[picker->shown.len - recent]);
    picker_move(picker, 0);
}

static void update_given(Picker *picker)
{
    if (picker->is_edited)
        picker->selected = picker->top = 0;
    if (results_update(picker->results) || picker->is_edited)
        narrow(picker);
}

void picker_update(Picker *picker, Jobs *jobs, const IndexProgress *progress)
{
    if (picker->is_edited) {
        Str text = sought_text(picker, &picker->position);
        take_scope(picker, &text);
        fuzzy_init(&picker->fuzzy, text);
    }
    if (picker_asks(picker->kind))
        update_asked(picker, jobs, progress);
    else
        update_given(picker);
    picker->is_edited = false;
}

bool picker_is_ready(const Picker *picker)
{
    return !picker->is_edited && (!picker->next || picker->keeps_selection) &&
           (picker->results->is_done || (picker_asks(picker->kind) && picker->shown.len));
}

bool picker_is_busy(const Picker *picker)
{
    return picker->next || (picker->results && !picker->results->is_done);
}

const Item *picker_selection(const Picker *picker)
{
    return picker->selected < picker->shown.len ? picker->shown.items[picker->selected] : NULL;
}

Place picker_place(const Picker *picker)
{
    Place place = picker_selection(picker)->place;
    Target typed = picker->position;
    typed.path = place.path;
    return typed.line ? place_of_target(typed, place.version) : place;
}

void picker_move(Picker *picker, int64_t rows)
{
    int64_t index = (int64_t)picker->selected + rows;
    index = index < (int64_t)picker->shown.len ? index : (int64_t)picker->shown.len - 1;
    picker->selected = index > 0 ? (size_t)index : 0;
}
