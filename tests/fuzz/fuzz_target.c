/* Everything that is typed or pasted: targets, a tool's output, globs and fuzzy letters. */
#include "match/fuzzy.h"
#include "match/glob.h"
#include "match/literal.h"
#include "match/spelling.h"
#include "query/traces/frame.h"
#include "query/traces/notation.h"
#include "query/traces/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds)
{
    if (!holds)
        abort();
}

static void parse_target(QueryKind kind, Str word)
{
    Arena arena = {0};
    /* Nothing is below a device, so relative paths find no files. */
    Query query = {.kind = kind, .start = STR("/dev/null")};
    target_parse(&query, &arena, word);
    require(query.target.kind != TARGET_NONE);
    require(query.target.kind != TARGET_NAME || str_contains(word, query.target.text));
    arena_free(&arena);
}

static void read_list_line(Str line)
{
    Buffer plain = {0};
    Targets targets = {0};
    notation_strip_colours(line, &plain);
    notation_read_line(buffer_str(&plain), &targets);
    vec_each (Target, target, &targets)
        require(target->is_frame ? target->text.len > 0 : target->path.len > 0);
    Arena arena = {0};
    Frame frame;
    if (frame_read_line(&arena, buffer_str(&plain), &frame))
        require(frame_fits_parameters(&frame, frame.parameters));
    vec_each (Target, target, &targets)
        if (target->is_frame)
            (void)frame_of_symbol(&arena, buffer_str(&plain), target->text);
    arena_free(&arena);
    vec_free(&targets);
    vec_free(&plain);
}

static void match(Str typed, Str text)
{
    Fuzzy fuzzy;
    Offsets positions = {0};
    fuzzy_init(&fuzzy, typed);
    fuzzy_positions(&fuzzy, text, &positions);
    vec_each (uint32_t, position, &positions)
        require(*position < text.len);
    vec_free(&positions);
    (void)fuzzy_score(&fuzzy, text);
    (void)glob_matches(typed, text);
    require(spelling_distance(typed, typed) == 0);
    (void)spelling_distance(typed, text);
    Buffer literal = {0};
    literal_required(typed, &literal, &(bool){false});
    require(literal.len <= typed.len);
    vec_free(&literal);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Str rest = {(const char *)data, size};
    Str word = str_take(&rest, '\n');
    parse_target(QUERY_PLACE, word);
    parse_target(QUERY_REFERENCES, word);
    parse_target(QUERY_OUTLINE, word);
    read_list_line(word);
    match(word, rest);
    return 0;
}
