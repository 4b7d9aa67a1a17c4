#include "ui/actions/page.h"

#include "base/memory.h"

enum { KEYS_COLUMN = 2, HELP_COLUMN = 29, INDENT = 4, NARROWEST = 40 };

typedef struct {
    Buffer text;
    Spans spans;
    size_t line_start;
    size_t width;
} PageText;

static const struct {
    StyleRole role;
    const char *sample;
    const char *meaning;
} legend[] = {
    {STYLE_LINK, "reference", "goes to its one definition"},
    {STYLE_LINK_DEFINITION, "definition", "lists its references, declarations and overrides"},
    {STYLE_LINK_AMBIGUOUS, "ambiguous", "lists its several definitions, best first"},
    {STYLE_LINK_UNREFERENCED, "unreferenced", "is a definition that nothing refers to"},
    {STYLE_POSSIBLE, "?", "marks a row that may belong to a namesake"},
};

static const Action first_keys[] = {
    ACTION_FOLLOW, ACTION_BACK,    ACTION_REFERENCES,      ACTION_CALLERS,   ACTION_SYMBOLS,
    ACTION_FILES,  ACTION_OUTLINE, ACTION_NEXT_IDENTIFIER, ACTION_NEXT_PANE, ACTION_QUIT,
};

static const char *const commands[][2] = {
    {":w FILE", "save the List, for wend - to read back"},
    {":config FILE", "read the code as this .config builds it; or none"},
    {":arch NAME", "read it as built for this machine; or none"},
};

static PageText new_page(const Browser *browser)
{
    int width = browser->layout.status.width - 1;
    return (PageText){.width = width > NARROWEST ? (size_t)width : NARROWEST};
}

static void add(PageText *page, Str text, StyleRole role)
{
    if (text.len)
        vec_push(&page->spans, (Span){(uint32_t)page->text.len, (uint32_t)text.len, (uint8_t)role});
    buffer_add(&page->text, text);
}

static void end_line(PageText *page)
{
    vec_push(&page->text, '\n');
    page->line_start = page->text.len;
}

/* Adds at least one space. */
static void pad_to(PageText *page, size_t column)
{
    do
        vec_push(&page->text, ' ');
    while (page->text.len - page->line_start < column);
}

/* Adds a paragraph that starts, and goes on, at `column`. */
static void add_wrapped(PageText *page, size_t column, Str text, StyleRole role)
{
    while (text.len) {
        Str word = str_take(&text, ' ');
        size_t used = page->text.len - page->line_start;
        if (used > column && used + 1 + word.len > page->width)
            end_line(page);
        pad_to(page, column);
        add(page, word, role);
    }
    end_line(page);
}

static void add_heading(PageText *page, const char *heading)
{
    if (page->text.len)
        end_line(page);
    add_wrapped(page, 1, str_of(heading), STYLE_SECTION);
}

static void show(Browser *browser, PageText *page, const char *title)
{
    TextDocument *document = document_new(str_of(title), &page->text);
    document->spans = page->spans;
    document->has_spans = document->is_page = true;
    view_open(&browser->page, document, place_in(document, 1, 1), 1);
    document_release(document);
}

static void add_action(const Browser *browser, PageText *page, Action action, size_t most_keys)
{
    Buffer keys = {0};
    keymap_describe(&browser->settings->keys, action, most_keys, &keys);
    if (keys.len == 0)
        buffer_printf(&keys, ":%s", action_info(action)->name);
    pad_to(page, KEYS_COLUMN);
    add(page, buffer_str(&keys), STYLE_KEY);
    add_wrapped(page, HELP_COLUMN, str_of(action_info(action)->help), STYLE_TEXT);
    vec_free(&keys);
}

void page_help(Browser *browser, ActionCall call, int variant)
{
    (void)call, (void)variant;
    PageText page = new_page(browser);
    add_heading(&page, "The ten keys that matter");
    for (size_t i = 0; i < COUNT_OF(first_keys); i++)
        add_action(browser, &page, first_keys[i], 1);
    add_heading(&page, "Links: each name shows what following it does");
    for (size_t i = 0; i < COUNT_OF(legend); i++) {
        pad_to(&page, KEYS_COLUMN);
        add(&page, str_of(legend[i].sample), legend[i].role);
        add_wrapped(&page, HELP_COLUMN, str_of(legend[i].meaning), STYLE_TEXT);
    }
    for (Action action = ACTION_NONE + 1; action < ACTION_COUNT; action++) {
        const ActionInfo *info = action_info(action);
        if (info->heading)
            add_heading(&page, info->heading);
        add_action(browser, &page, action, SIZE_MAX);
    }
    add_heading(&page, "Commands");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        pad_to(&page, KEYS_COLUMN);
        add(&page, str_of(commands[i][0]), STYLE_KEY);
        add_wrapped(&page, HELP_COLUMN, str_of(commands[i][1]), STYLE_TEXT);
    }
    add_heading(&page, "In a picker");
    add_wrapped(&page, KEYS_COLUMN,
                STR("Up, Down, Ctrl-P and Ctrl-N select. Tab sends the rows to the List. Ctrl-R "
                    "recalls earlier text, and readline's keys edit. Esc or Ctrl-C closes."),
                STYLE_TEXT);
    show(browser, &page, "Help");
}

static void add_evidence(PageText *page, uint64_t evidence)
{
    Buffer phrases = {0};
    resolve_explain(evidence, &phrases);
    for (Str rest = buffer_str(&phrases); rest.len;) {
        pad_to(page, INDENT);
        add(page, STR("-"), STYLE_NOTE);
        add_wrapped(page, INDENT + 2, str_trim(str_take(&rest, ';')), STYLE_TEXT);
    }
    vec_free(&phrases);
}

static void add_meaning(PageText *page, const EntitySummary *meaning, Arena *arena)
{
    end_line(page);
    pad_to(page, 1);
    add(page, meaning->sure ? STR("sure") : STR("possible"),
        meaning->sure ? STYLE_SECTION : STYLE_POSSIBLE);
    add(page, arena_printf(arena, "  %.*s ", STR_ARG(meaning->kind)), STYLE_NOTE);
    add(page,
        arena_printf(arena, "%.*s%s%.*s", STR_ARG(meaning->scope),
                     inspect_joint(meaning->scope, meaning->kind), STR_ARG(meaning->name)),
        STYLE_MATCH);
    if (meaning->definitions != 1)
        add(page,
            meaning->definitions
                ? arena_printf(arena, "  %zu definitions, best first", meaning->definitions)
                : STR("  declared only"),
            STYLE_NOTE);
    end_line(page);
    add_evidence(page, meaning->evidence);
    for (size_t i = 0; i < meaning->origin_count; i++) {
        Target place = meaning->origins[i].place;
        pad_to(page, INDENT);
        add(page, arena_printf(arena, "%.*s:%u", STR_ARG(place.path), place.line), STYLE_PATH);
        add(page, arena_printf(arena, "  %.*s", STR_ARG(meaning->origins[i].text)), STYLE_NOTE);
        end_line(page);
    }
}

void page_explain(Browser *browser, ActionCall call, int variant)
{
    (void)variant;
    const View *view = state_active_view(browser);
    Str name = document_word_text(view->document,
                                  document_any_word_from(view->document, view_offset(view)));
    const Insight *insight = inspector_insight(&browser->inspector, view, EXPLAINED_MEANINGS);
    if (insight && insight->sign.len)
        name = insight->sign;
    if (name.len == 0 && (insight || !document_may_be_sign(view->document, view_offset(view)))) {
        state_say(browser, "No identifier here");
        return;
    }
    if (!insight) {
        browser->deferred = call;
        return;
    }
    Arena arena = {0};
    PageText page = new_page(browser);
    const char *verdict = insight->candidates == 0  ? "means nothing that the tree defines"
                          : insight->meanings->sure ? "means"
                                                    : "may mean, likeliest first";
    add_wrapped(&page, 1,
                arena_printf(&arena, "%.*s at %.*s:%u %s", STR_ARG(name),
                             STR_ARG(view->document->path), view->line, verdict),
                STYLE_TEXT);
    for (size_t i = 0; i < insight->meaning_count; i++)
        add_meaning(&page, &insight->meanings[i], &arena);
    if (insight->candidates > insight->meaning_count)
        add_heading(
            &page,
            arena_printf(&arena, "and %zu more", insight->candidates - insight->meaning_count).ptr);
    if (!browser->progress.complete)
        add_heading(&page, "The index is not complete, so this may change.");
    show(browser, &page, "Why this answer");
    arena_free(&arena);
}

void page_notices(Browser *browser, ActionCall call, int variant)
{
    (void)call, (void)variant;
    Arena arena = {0};
    IndexStatus status = indexer_status(browser->jobs.indexer, &arena);
    PageText page = new_page(browser);
    add_heading(&page, "Tree");
    add_wrapped(
        &page, KEYS_COLUMN,
        arena_printf(&arena, "%.*s: %zu files indexed", STR_ARG(browser->jobs.root), status.files),
        STYLE_TEXT);
    add_heading(&page, browser->notices.len ? "Warnings" : "No warnings");
    vec_each (const Str, notice, &browser->notices)
        add_wrapped(&page, KEYS_COLUMN, *notice, STYLE_TEXT);
    if (status.skipped_count)
        add_heading(&page, "Skipped files, which answers may lack");
    for (size_t i = 0; i < status.skipped_count; i++) {
        pad_to(&page, KEYS_COLUMN);
        add(&page, status.skipped[i].path, STYLE_PATH);
        add_wrapped(&page, HELP_COLUMN, status.skipped[i].reason, STYLE_TEXT);
    }
    browser->notices_read = state_notice_count(browser);
    show(browser, &page, "Notices");
    arena_free(&arena);
}
