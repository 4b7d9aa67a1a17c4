#include "tags/tagger.h"

#include "base/clock.h"
#include "base/file_io.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/process.h"
#include "tags/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* ctags escapes control bytes in its rows, so none looks like this. */
#define TERMINATOR "\x01\n"

/* ctags spends a tenth of its time in glibc's malloc without this. */
#define MALLOC_TUNING                                                      \
    "GLIBC_TUNABLES=glibc.malloc.tcache_count=4000:glibc.malloc.mxfast=0:" \
    "glibc.malloc.trim_threshold=16777216"

enum {
    OUTPUT_BYTES_ALLOWED = 8 * MEGABYTE,
    OUTPUT_BYTES_PER_INPUT_BYTE = 16,
    LONG_WORK_SHARE = 10, /* of the time limit */
    LINK_NAME_BYTES = 100,
};

typedef VEC(const char *) CtagsArguments;

struct Tagger {
    const Ctags *ctags;
    Arena arena;
    Scratch scratch;
    int input;      /* the file that ctags reads, or -1 */
    Str input_path; /* as ctags opens it */
    Process process;
    const char *forced_parser; /* as the process was last told */
    Error failure;             /* why there is no process */

    TagRequest request;
    Arena request_arena;
    Str link; /* the name under which ctags sees this request, if it is to choose the parser */
    Buffer bytes;
};

Tagger *tagger_new(const Ctags *ctags)
{
    Tagger *tagger = memory_new(1, sizeof *tagger);
    tagger->ctags = ctags;
    tagger->input = -1;
    return tagger;
}

void tagger_free(Tagger *tagger)
{
    if (!tagger)
        return;
    process_finish(&tagger->process, true);
    scratch_remove(&tagger->scratch);
    if (tagger->input >= 0)
        close(tagger->input);
    vec_free(&tagger->bytes);
    arena_free(&tagger->request_arena);
    arena_free(&tagger->arena);
    free(tagger);
}

/* After a NUL ctags would lose count of the lines. */
static bool fill_input(Tagger *tagger, Str text)
{
    if (text.len > 0 && memchr(text.ptr, '\0', text.len)) {
        char *copy = arena_copy(&tagger->request_arena, text.ptr, text.len);
        for (size_t i = 0; i < text.len; i++)
            if (copy[i] == '\0')
                copy[i] = ' ';
        text.ptr = copy;
    }
    return file_io_write(tagger->input, text, 0) &&
           ftruncate(tagger->input, (off_t)text.len) == 0 && lseek(tagger->input, 0, SEEK_SET) == 0;
}

/* Links the input under a harmless likeness of the file's name, for ctags' own maps to judge. */
static bool link_input(Tagger *tagger, Str base_name)
{
    size_t start = base_name.len > LINK_NAME_BYTES ? base_name.len - LINK_NAME_BYTES : 0;
    char *name =
        (char *)arena_str(&tagger->request_arena, str_slice(base_name, start, SIZE_MAX)).ptr;
    for (char *byte = name; *byte; byte++)
        if (!str_is_name_byte((unsigned char)*byte) && !strchr(".+-", *byte))
            *byte = '_';
    tagger->link = path_join(&tagger->request_arena, tagger->scratch.path, str_of(name));
    return symlink(tagger->input_path.ptr, tagger->link.ptr) == 0 || errno == EEXIST;
}

/* False if wend itself fails. That ctags has died shows when its answer is read. */
static bool send_request(Tagger *tagger, const TagRequest *request)
{
    if (!fill_input(tagger, request->text) ||
        (!request->parser && !link_input(tagger, request->base_name)))
        return error_errno(&tagger->failure, "cannot pass a file to ctags");
    const char *parser = request->parser ? request->parser : "auto";
    tagger->bytes.len = 0;
    if (!tagger->forced_parser || strcmp(parser, tagger->forced_parser) != 0)
        buffer_printf(&tagger->bytes, "--language-force=%s\n", parser);
    tagger->forced_parser = parser;
    buffer_add(&tagger->bytes, request->parser ? tagger->input_path : tagger->link);
    buffer_add(&tagger->bytes, STR("\n"));
    process_write(&tagger->process, buffer_str(&tagger->bytes));
    return true;
}

static Tagging read_output(Tagger *tagger, size_t text_bytes, const Cancel *cancel)
{
    Buffer *output = &tagger->bytes;
    int64_t time_left_ms = ctags_time_limit_ms(tagger->ctags, text_bytes);
    for (output->len = 0; !str_ends_with(buffer_str(output), STR(TERMINATOR));) {
        if (cancel_requested(cancel)) {
            error_set(&tagger->failure, "cancelled");
            return TAGGING_STOPPED;
        }
        if (time_left_ms < 0)
            return TAGGING_TIMED_OUT;
        if (output->len > OUTPUT_BYTES_ALLOWED + text_bytes * OUTPUT_BYTES_PER_INPUT_BYTE)
            return TAGGING_TOO_LARGE;
        int64_t start_ms = clock_steady_ms();
        if (process_read(&tagger->process, output, CANCEL_POLL_MS) == PROCESS_ENDED)
            return TAGGING_FAILED;
        /* A longer wait means that wend was stopped or starved, which is not ctags' fault. */
        int64_t waited_ms = clock_steady_ms() - start_ms;
        time_left_ms -= waited_ms < CANCEL_POLL_MS ? waited_ms : CANCEL_POLL_MS;
    }
    output->len -= STR(TERMINATOR).len;
    return TAGGING_DONE;
}

/* Ends the process unless all is well. */
static Tagging receive(Tagger *tagger, const TagRequest *request, Tags *tags, const Cancel *cancel)
{
    if (tagger->process.id == 0)
        return TAGGING_STOPPED;
    size_t tags_before = tags->len;
    Tagging result = read_output(tagger, request->text.len, cancel);
    if (result == TAGGING_DONE &&
        !rows_read(buffer_str(&tagger->bytes), request->family, &tagger->request_arena, tags))
        result = TAGGING_FAILED;
    if (result != TAGGING_DONE) {
        tags->len = tags_before;
        process_finish(&tagger->process, true);
    }
    if (!request->parser)
        unlink(tagger->link.ptr);
    return result;
}

/* Tells a ctags that cannot work from a text that it cannot read. */
static bool passes_trial(Tagger *tagger, const Cancel *cancel)
{
    TagRequest trial = {.text = STR("int trial;\n"), .family = FAMILY_C, .parser = "C"};
    if (!send_request(tagger, &trial))
        return false;
    Tags tags = {0};
    bool passed = receive(tagger, &trial, &tags, cancel) == TAGGING_DONE && tags.len == 1 &&
                  str_equal(tags.items[0].name, STR("trial"));
    vec_free(&tags);
    return passed ||
           error_set(&tagger->failure, "%s fails on a line of C; it needs %s, and room in %.*s",
                     ctags_program(tagger->ctags), tagger->input_path.ptr,
                     STR_ARG(path_parent(tagger->scratch.path)));
}

/* On Linux the file has no name, so no text is left behind when wend is killed. Elsewhere /dev/fd
 * may be missing, or may give every opener the same offset. link_input() makes no name with `@`. */
static bool open_input(Tagger *tagger)
{
#ifdef HAVE_LINUX
    tagger->input_path = arena_printf(&tagger->arena, "/dev/fd/%d", PROCESS_SHARED_FILE);
    tagger->input = file_io_open_nameless();
#else
    tagger->input_path = path_join(&tagger->arena, tagger->scratch.path, STR("@input"));
    tagger->input =
        open(tagger->input_path.ptr, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
#endif
    return tagger->input >= 0 || error_errno(&tagger->failure, "cannot pass a file to ctags");
}

static CtagsArguments list_arguments(const Ctags *ctags)
{
    static const char *const options[] = {CTAGS_ISOLATION, ROWS_OPTIONS, "--exclude=", "--if0=yes",
                                          "--filter=yes"};
    CtagsArguments arguments = {0};
    vec_push(&arguments, ctags_program(ctags));
    for (size_t i = 0; i < COUNT_OF(options); i++)
        vec_push(&arguments, options[i]);
    vec_push(&arguments, "--filter-terminator=" TERMINATOR);
    vec_push(&arguments, NULL);
    return arguments;
}

/* Sets `errno` on failure. */
static bool start_process(Tagger *tagger)
{
    if (tagger->scratch.path.len == 0 &&
        !scratch_create(&tagger->scratch, &tagger->arena, &tagger->failure))
        return false;
    if (tagger->input < 0 && !open_input(tagger))
        return false;
    CtagsArguments arguments = list_arguments(tagger->ctags);
    const char *environment[] = {
        arena_printf(&tagger->request_arena, "TMPDIR=%s", tagger->scratch.path.ptr).ptr,
        MALLOC_TUNING, NULL};
    Command command = {arguments.items, environment, &tagger->input,
                       .memory_bytes = (size_t)TAGGER_MEMORY_MEGABYTES * MEGABYTE};
    tagger->forced_parser = NULL;
    bool started = process_start(&tagger->process, &command, &tagger->failure);
    vec_free(&arguments);
    return started;
}

static bool start(Tagger *tagger, const Cancel *cancel)
{
    bool is_started = start_process(tagger);
    const char *limit = process_limit_met(is_started ? 0 : errno);
    if (is_started && passes_trial(tagger, cancel))
        return true;
    Error cause = tagger->failure;
    return limit && error_set(&tagger->failure, "%s: %s", limit, cause.message);
}

static bool is_too_large(const TagRequest *request)
{
    return request->text.len > (size_t)TAGGER_MAX_MEGABYTES * MEGABYTE;
}

void tagger_submit(Tagger *tagger, const TagRequest *request, const Cancel *cancel)
{
    tagger->request = *request;
    arena_free(&tagger->request_arena);
    if (is_too_large(request))
        return;
    if ((tagger->process.id == 0 && !start(tagger, cancel)) || !send_request(tagger, request))
        process_finish(&tagger->process, true);
}

Tagging tagger_collect(Tagger *tagger, Tags *tags, const Cancel *cancel, Error *error)
{
    TagRequest request = tagger->request;
    if (is_too_large(&request))
        return TAGGING_TOO_LARGE;
    Tagging result = receive(tagger, &request, tags, cancel);
    if (result == TAGGING_FAILED) {
        tagger_submit(tagger, &request, cancel);
        int64_t long_ms =
            clock_steady_ms() + ctags_time_limit_ms(tagger->ctags, 0) / LONG_WORK_SHARE;
        result = receive(tagger, &request, tags, cancel);
        if (result == TAGGING_FAILED && clock_steady_ms() > long_ms)
            result = TAGGING_EXHAUSTED;
    }
    if (result == TAGGING_STOPPED)
        error_set(error, "%s", tagger->failure.message);
    return result;
}
