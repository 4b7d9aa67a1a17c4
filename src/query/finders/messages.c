#include "query/finders/messages.h"

#include <ctype.h>

#include "base/memory.h"
#include "query/core/path_sorts.h"
#include "query/core/row.h"
#include "query/core/sweep.h"
#include "query/finders/formats.h"

enum {
    MESSAGE_BYTES_MAX = 2000,
    FILES_MAX = 4000,
    ROWS_MAX = 50,
    LETTERS_LEAST = 4,
    SHARE_LEAST = 5, /* a literal spells at least one in so many of the line's letters */
    LOG_LINES_MAX = 200,
};

typedef struct {
    Str path;
    uint32_t letters; /* of the line's words that it holds: no literal in it spells more */
} Suspect;

typedef struct {
    Str path;
    uint32_t offset;
    uint32_t length;
    FormatFit fit;
    PathSort sort;
} Literal;

typedef struct {
    Str message;
    VEC(Suspect) suspects;
    Map by_path;
    atomic_uint letters_wanted; /* rises as better literals are found */
    pthread_mutex_t lock;
    VEC(Literal) found;
} Hunt;

static int most_letters_first(const void *first, const void *second)
{
    const Suspect *a = first;
    const Suspect *b = second;
    return a->letters != b->letters ? (a->letters < b->letters ? 1 : -1)
                                    : str_compare(a->path, b->path);
}

/* A word with a digit may be `eth%d` filled in, so its first letters count as a word too. */
static void credit_word(const Snapshot *snapshot, Str word, uint32_t *letters)
{
    size_t stem = 0;
    while (stem < word.len && !isdigit((unsigned char)word.ptr[stem]))
        stem++;
    FileIds files = {0};
    if (stem)
        snapshot_files_holding(snapshot, word, &files);
    vec_each (const FileId, file, &files)
        letters[*file] += formats_count_letters(word);
    files.len = 0;
    if (stem && stem < word.len)
        snapshot_files_holding(snapshot, str_slice(word, 0, stem), &files);
    vec_each (const FileId, file, &files)
        letters[*file] += formats_count_letters(str_slice(word, 0, stem));
    vec_free(&files);
}

static void list_suspects(Run *run, Hunt *hunt)
{
    FileId limit = snapshot_file_limit(run->snapshot);
    uint32_t *letters = memory_new(limit + 1, sizeof *letters);
    for (Str rest = hunt->message; rest.len && !run_is_over(run);) {
        Str word = str_slice(rest, 0, str_name_length(rest));
        credit_word(run->snapshot, word, letters);
        rest = str_from(rest, word.len + 1);
    }
    for (FileId file = 0; file < limit; file++) {
        if (letters[file] < hunt->letters_wanted)
            continue;
        FileInfo info = snapshot_file(run->snapshot, file);
        if (info.language && !language_has(info.language, LANGUAGE_PROSE) &&
            run_wants_path(run, info.path))
            vec_push(&hunt->suspects, (Suspect){info.path, letters[file]});
    }
    free(letters);
    vec_sort(&hunt->suspects, most_letters_first);
}

/* One that spells far less than the best is no rival. */
static void keep(Hunt *hunt, Literal literal)
{
    pthread_mutex_lock(&hunt->lock);
    vec_push(&hunt->found, literal);
    uint32_t rival = literal.fit.letters * 3 / 4;
    if (rival > hunt->letters_wanted)
        hunt->letters_wanted = rival;
    pthread_mutex_unlock(&hunt->lock);
}

static bool visit_file(void *context, Worker *worker, Str path)
{
    Hunt *hunt = context;
    const Run *run = worker->run;
    const Suspect *suspect = map_get(&hunt->by_path, str_hash(path, 0));
    Buffer contents = {0};
    Buffer pattern = {0};
    Spans strings = {0};
    if (suspect->letters >= hunt->letters_wanted &&
        contents_read(run->snapshot, path, &contents, NULL))
        spans_scan(contents_language(run->settings, path, buffer_str(&contents)),
                   buffer_str(&contents), 1U << SPAN_STRING, &strings);
    for (size_t i = 0, next = 0; i < strings.len; i = next) {
        Str text = buffer_str(&contents);
        next = formats_read(text, &strings, i, &pattern);
        FormatFit fit = formats_fit(buffer_str(&pattern), hunt->message);
        const Span *span = &strings.items[i];
        uint32_t prefix = (uint32_t)str_name_length(span_text(text, span));
        if (fit.letters >= hunt->letters_wanted)
            keep(hunt, (Literal){path, span->offset + prefix, span->length - prefix, fit,
                                 path_sorts_of(run->settings, path)});
    }
    vec_free(&strings);
    vec_free(&pattern);
    vec_free(&contents);
    return true;
}

/* A test that expects the message may spell more of it than the code that prints it. */
static int best_first(const void *first, const void *second)
{
    const Literal *a = first;
    const Literal *b = second;
    if ((a->sort >= PATH_OF_TEST) != (b->sort >= PATH_OF_TEST))
        return a->sort >= PATH_OF_TEST ? 1 : -1;
    if (a->fit.score != b->fit.score)
        return a->fit.score < b->fit.score ? 1 : -1;
    int order = str_compare(a->path, b->path);
    return order ? order : (a->offset > b->offset) - (a->offset < b->offset);
}

static void emit_literal(Run *run, const Literal *literal, bool sure)
{
    Source *source = resolver_open(run_resolver(run), literal->path, NULL);
    if (!source || literal->offset >= source->text.len)
        return;
    Site site = resolve_site(run->resolver, source, literal->offset);
    site = (Site){source,
                  literal->offset,
                  .role = ROLE_MENTION,
                  .in = site.in,
                  .in_source = site.in_source,
                  .in_offset = site.in_offset};
    Row row = row_of_site(&(RowMaker){0}, &site);
    row.length =
        (uint32_t)str_slice(row.text, row.column - 1, row.column - 1 + literal->length).len;
    row.sure = sure;
    run_emit(run, &row);
}

static void emit_found(Run *run, Hunt *hunt, size_t most_rows)
{
    size_t kept = 0;
    vec_each (const Literal, literal, &hunt->found)
        if (literal->fit.letters >= hunt->letters_wanted)
            hunt->found.items[kept++] = *literal;
    hunt->found.len = kept;
    vec_sort(&hunt->found, best_first);
    const Literal *all = hunt->found.items;
    for (size_t i = 0; i < kept && i < most_rows; i++) {
        bool is_alone = kept == 1 || all[1].fit.score < all[0].fit.score;
        bool explains_most = all[0].fit.letters * 2 >= formats_count_letters(hunt->message);
        emit_literal(run, &all[i], i == 0 && is_alone && explains_most && all[0].fit.reaches_end);
    }
    if (kept > ROWS_MAX && most_rows == ROWS_MAX)
        error_set(run->query->notice, "only the best %d of %zu literals are listed", ROWS_MAX,
                  kept);
}

static bool emit_message(Run *run, Str message, size_t most_rows)
{
    Hunt hunt = {.message = str_trim(message), .lock = PTHREAD_MUTEX_INITIALIZER};
    uint32_t share = formats_count_letters(hunt.message) / SHARE_LEAST;
    hunt.letters_wanted = share > LETTERS_LEAST ? share : LETTERS_LEAST;
    list_suspects(run, &hunt);
    Strs paths = {0};
    for (size_t i = 0; i < hunt.suspects.len && i < FILES_MAX; i++) {
        vec_push(&paths, hunt.suspects.items[i].path);
        map_put(&hunt.by_path, str_hash(vec_last(&paths), 0), &hunt.suspects.items[i]);
    }
    bool done = sweep_run(run, &(Sweep){&paths, &hunt, visit_file, NULL});
    emit_found(run, &hunt, most_rows);
    /* Were any that are left able to hold as good a one? */
    uint32_t best = hunt.found.len ? hunt.found.items[0].fit.letters : hunt.letters_wanted;
    if (hunt.suspects.len > FILES_MAX && hunt.suspects.items[FILES_MAX].letters >= best)
        error_set(run->query->notice,
                  "only the %d files that hold most of the message's words were searched",
                  FILES_MAX);
    vec_free(&paths);
    vec_free(&hunt.suspects);
    vec_free(&hunt.found);
    map_free(&hunt.by_path);
    return done;
}

bool messages_emit(Run *run)
{
    Str message = run->query->target.text;
    if (message.len > MESSAGE_BYTES_MAX)
        return error_set(run->error, "a message has at most %d bytes", MESSAGE_BYTES_MAX);
    return emit_message(run, message, ROWS_MAX);
}

void messages_emit_log(Run *run, Str log)
{
    log = str_trim(str_without_prefix(log, STR(UTF8_BOM)));
    size_t most_rows = str_contains(log, STR("\n")) ? 1 : ROWS_MAX;
    for (int count = 0; log.len && count < LOG_LINES_MAX && !run_is_over(run); count++) {
        Str line = str_take(&log, '\n');
        if (line.len <= MESSAGE_BYTES_MAX)
            (void)emit_message(run, line, most_rows);
        run_release(run);
    }
    if (log.len && !run_is_over(run))
        error_set(run->query->notice, "only the first %d lines were looked up as messages",
                  LOG_LINES_MAX);
}
