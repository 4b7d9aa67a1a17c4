#include "syntax/text/patch.h"

#include "base/buffer.h"
#include "syntax/text/line_diff.h"

#include <ctype.h>

enum { HASH_DIGITS_MIN = 7, NUMBER_MAX = 1 << 30 };

typedef struct {
    Patch *patch;
    Strs lines;
    size_t next;
    bool is_in_head; /* of the last file: `diff --git` has come, and no `---` yet */
    unsigned commits;
    bool is_log; /* so the newest commit comes first */
} PatchReader;

static bool take_prefix(Str *text, Str prefix)
{
    bool has_prefix = str_starts_with(*text, prefix);
    *text = str_without_prefix(*text, prefix);
    return has_prefix;
}

/* The length of the `ESC [ 1;31 m` that opens `text`, or 0. */
static size_t count_colour_bytes(Str text)
{
    if (text.len < 3 || text.ptr[0] != '\033' || text.ptr[1] != '[')
        return 0;
    size_t end = 2;
    while (end < text.len && str_is_one_of(text.ptr[end], "0123456789;:"))
        end++;
    return end < text.len && str_is_one_of(text.ptr[end], "mK") ? end + 1 : 0;
}

static Str without_colours(Arena *arena, Str text)
{
    char *plain = arena_alloc(arena, text.len + 1);
    size_t length = 0;
    for (size_t at = 0; at < text.len;) {
        size_t skipped = count_colour_bytes(str_from(text, at));
        if (skipped == 0)
            plain[length++] = text.ptr[at++];
        at += skipped;
    }
    return str_without_prefix((Str){plain, length}, STR(UTF8_BOM));
}

static Str without_leading_colours(Str line)
{
    for (size_t skipped; (skipped = count_colour_bytes(line));)
        line = str_from(line, skipped);
    return line;
}

/* The last part of the path in a `---` or `+++` line. */
static Str base_name_in(Str line)
{
    size_t end = strlen("--- ");
    while (end < line.len && !str_is_one_of(line.ptr[end], "\t\r\033"))
        end++;
    return str_after_last(str_slice(line, strlen("--- "), end), '/');
}

/* `x.c.orig` and `x.c` are, but not the `expected` and `actual` of a test that has failed. */
static bool are_one_file(Str minus_line, Str plus_line)
{
    Str before = base_name_in(minus_line);
    Str after = base_name_in(plus_line);
    return str_equal(before, STR("null")) || str_equal(after, STR("null")) ||
           (before.len && after.len &&
            (str_starts_with(before, after) || str_starts_with(after, before)));
}

bool patch_is_in(Str text)
{
    Str minus = {0};
    Str plus = {0};
    text = str_without_prefix(text, STR(UTF8_BOM));
    for (size_t number = 1; text.len > 0; number++) {
        Str line = without_leading_colours(str_take(&text, '\n'));
        if (str_starts_with(line, STR("diff --git ")))
            return true;
        if (str_starts_with(line, STR("@@")) && str_starts_with(plus, STR("+++ ")) &&
            str_starts_with(minus, STR("--- ")) && (number == 3 || are_one_file(minus, plus)))
            return true;
        minus = plus;
        plus = line;
    }
    return false;
}

/* Takes `"caf\303\251\t.c"` off the front of `rest`. */
static Str take_quoted(Arena *arena, Str *rest)
{
    static const char letters[] = "abtnvfr"; /* the bytes from 7 up */
    char *path = arena_alloc(arena, rest->len + 1);
    size_t length = 0;
    size_t at = 1;
    while (at < rest->len && rest->ptr[at] != '"') {
        unsigned byte = (unsigned char)rest->ptr[at++];
        if (byte == '\\' && at < rest->len && str_is_one_of(rest->ptr[at], "01234567")) {
            byte = 0;
            for (int i = 0; i < 3 && at < rest->len && str_is_one_of(rest->ptr[at], "01234567");
                 i++)
                byte = byte * 8 + (unsigned)(rest->ptr[at++] - '0');
        } else if (byte == '\\' && at < rest->len) {
            byte = (unsigned char)rest->ptr[at++];
            if (str_is_one_of((int)byte, letters))
                byte = '\a' + (unsigned)(strchr(letters, (int)byte) - letters);
        }
        path[length++] = (char)byte;
    }
    *rest = str_from(*rest, at + 1);
    return str_of(path);
}

Str patch_read_path(Arena *arena, Str written)
{
    if (str_starts_with(written, STR("\"")))
        return take_quoted(arena, &written);
    Str path = str_of(arena_str(arena, str_take(&written, '\t')).ptr);
    return str_equal(path, STR("/dev/null")) ? (Str){0} : path;
}

/* `a/x.c` and `b/x.c`; with diff.mnemonicPrefix, `i/x.c` and `w/x.c`. */
static void strip_prefixes(Str paths[SIDE_COUNT])
{
    for (DiffSide side = 0; side < SIDE_COUNT; side++)
        if (paths[side].len && (paths[side].len < 3 || paths[side].ptr[1] != '/' ||
                                !str_is_one_of(paths[side].ptr[0], "abciwo")))
            return;
    if (paths[SIDE_BEFORE].len && paths[SIDE_AFTER].len &&
        paths[SIDE_BEFORE].ptr[0] == paths[SIDE_AFTER].ptr[0])
        return;
    for (DiffSide side = 0; side < SIDE_COUNT; side++)
        paths[side] = str_from(paths[side], 2);
}

/* `diff --git a/x y.c b/x y.c`. The names are equally long, or else `rename` lines follow. */
static void read_git_line(PatchReader *reader, Str names)
{
    Arena *arena = &reader->patch->arena;
    PatchFile file = {.paths = {patch_read_path(arena, str_slice(names, 0, names.len / 2)),
                                patch_read_path(arena, str_from(names, names.len / 2 + 1))}};
    strip_prefixes(file.paths);
    vec_push(&reader->patch->files, file);
    reader->is_in_head = true;
}

static Str take_digits(Str *rest)
{
    size_t length = 0;
    while (length < rest->len && isxdigit((unsigned char)rest->ptr[length]))
        length++;
    Str digits = str_slice(*rest, 0, length >= HASH_DIGITS_MIN ? length : 0);
    *rest = str_from(*rest, length);
    return digits;
}

static void read_head_line(Patch *patch, Str line)
{
    PatchFile *file = &vec_last(&patch->files);
    if (take_prefix(&line, STR("rename from "))) {
        file->paths[SIDE_BEFORE] = patch_read_path(&patch->arena, line);
    } else if (take_prefix(&line, STR("rename to ")) || take_prefix(&line, STR("copy to "))) {
        file->paths[SIDE_AFTER] = patch_read_path(&patch->arena, line);
    } else if (str_starts_with(line, STR("new file mode "))) {
        file->paths[SIDE_BEFORE] = (Str){0};
    } else if (str_starts_with(line, STR("deleted file mode "))) {
        file->paths[SIDE_AFTER] = (Str){0};
    } else if (take_prefix(&line, STR("index "))) {
        file->blobs[SIDE_BEFORE] = take_digits(&line);
        if (take_prefix(&line, STR("..")))
            file->blobs[SIDE_AFTER] = take_digits(&line);
    }
}

static uint32_t take_number(Str *rest)
{
    uint32_t number = 0;
    for (; rest->len && isdigit((unsigned char)rest->ptr[0]); *rest = str_from(*rest, 1))
        number =
            number < NUMBER_MAX / 10 ? number * 10 + (uint32_t)(rest->ptr[0] - '0') : NUMBER_MAX;
    return number;
}

/* `12,3`, or `12` for one line. */
static LineRange take_range(Str *rest)
{
    LineRange range = {take_number(rest), 1};
    if (take_prefix(rest, STR(",")))
        range.count = take_number(rest);
    range.first += range.count == 0 || range.first == 0;
    return range;
}

/* Mailers strip the blank from an empty line of context. */
static void read_hunk_lines(PatchReader *reader, PatchHunk *hunk, uint32_t left[SIDE_COUNT])
{
    bool has_changed = false;
    for (; (left[SIDE_BEFORE] || left[SIDE_AFTER]) && reader->next < reader->lines.len;
         reader->next++) {
        Str line = reader->lines.items[reader->next];
        int sign = line.len ? line.ptr[0] : ' ';
        bool is_in[SIDE_COUNT] = {sign != '+', sign != '-'};
        if (sign == '\\')
            continue;
        if (!str_is_one_of(sign, " +-") || (is_in[SIDE_BEFORE] && !left[SIDE_BEFORE]) ||
            (is_in[SIDE_AFTER] && !left[SIDE_AFTER]))
            break;
        for (DiffSide side = 0; side < SIDE_COUNT; side++) {
            left[side] -= is_in[side];
            if (is_in[side])
                vec_push(&hunk->lines[side], str_without_prefix(str_from(line, 1), STR(UTF8_BOM)));
        }
        has_changed |= sign != ' ';
        hunk->leading += !has_changed;
        hunk->trailing = has_changed && sign == ' ' ? hunk->trailing + 1 : 0;
    }
}

/* `line` is what follows `@@ -`. */
static void read_hunk(PatchReader *reader, Str line)
{
    LineRange before = take_range(&line);
    if (!take_prefix(&line, STR(" +")))
        return;
    LineRange after = take_range(&line);
    PatchHunk hunk = {.first = {before.first, after.first}};
    read_hunk_lines(reader, &hunk, (uint32_t[]){before.count, after.count});
    vec_push(&vec_last(&reader->patch->files).hunks, hunk);
}

static bool next_starts_with(const PatchReader *reader, size_t ahead, Str prefix)
{
    return reader->next + ahead < reader->lines.len &&
           str_starts_with(reader->lines.items[reader->next + ahead], prefix);
}

/* `before` is what follows `--- `, and the next line is the `+++`. */
static void read_names(PatchReader *reader, Str before)
{
    Patch *patch = reader->patch;
    Str after = str_from(reader->lines.items[reader->next++], strlen("+++ "));
    if (!reader->is_in_head)
        vec_push(&patch->files, (PatchFile){0});
    reader->is_in_head = false;
    PatchFile *file = &vec_last(&patch->files);
    file->paths[SIDE_BEFORE] = patch_read_path(&patch->arena, before);
    file->paths[SIDE_AFTER] = patch_read_path(&patch->arena, after);
    strip_prefixes(file->paths);
}

/* `commit 1a2b3c4` of a log, or `From 1a2b3c4 Mon Sep 17` of a mail. */
static void read_commit_line(PatchReader *reader, Str line)
{
    bool is_log = take_prefix(&line, STR("commit "));
    Str digits = is_log || take_prefix(&line, STR("From ")) ? take_digits(&line) : (Str){0};
    /* A message may quote one: `commit 1a2b3c4 upstream.` */
    if (digits.len == 0 || (is_log && !next_starts_with(reader, 0, STR("Author:")) &&
                            !next_starts_with(reader, 0, STR("Merge:"))))
        return;
    reader->is_log |= is_log;
    reader->is_in_head = false;
    reader->patch->commit = reader->commits++ ? (Str){0} : digits;
}

static void read_line(PatchReader *reader)
{
    Patch *patch = reader->patch;
    Str line = reader->lines.items[reader->next++];
    if (take_prefix(&line, STR("diff --git ")))
        read_git_line(reader, line);
    else if (str_starts_with(line, STR("@@@ ")))
        patch->has_merge = true;
    else if (next_starts_with(reader, 0, STR("+++ ")) && next_starts_with(reader, 1, STR("@@ -")) &&
             take_prefix(&line, STR("--- ")))
        read_names(reader, line);
    else if (patch->files.len && take_prefix(&line, STR("@@ -")))
        read_hunk(reader, line);
    else if (str_starts_with(line, STR("commit ")) || str_starts_with(line, STR("From ")))
        read_commit_line(reader, line);
    else if (reader->is_in_head)
        read_head_line(patch, line);
}

Patch patch_read(Str text)
{
    Patch patch = {0};
    PatchReader reader = {.patch = &patch};
    text = without_colours(&patch.arena, text);
    line_diff_split(text, &reader.lines);
    while (reader.next < reader.lines.len) {
        Str line = reader.lines.items[reader.next];
        if (patch.files.len == 0)
            patch.message = str_trim(str_slice(text, 0, (size_t)(line.ptr - text.ptr)));
        read_line(&reader);
    }
    vec_free(&reader.lines);
    for (size_t i = 0; reader.is_log && i < patch.files.len / 2; i++) {
        PatchFile file = patch.files.items[i];
        patch.files.items[i] = patch.files.items[patch.files.len - 1 - i];
        patch.files.items[patch.files.len - 1 - i] = file;
    }
    return patch;
}

void patch_free(Patch *patch)
{
    vec_each (PatchFile, file, &patch->files) {
        vec_each (PatchHunk, hunk, &file->hunks) {
            vec_free(&hunk->lines[SIDE_BEFORE]);
            vec_free(&hunk->lines[SIDE_AFTER]);
        }
        vec_free(&file->hunks);
    }
    vec_free(&patch->files);
    arena_free(&patch->arena);
}
