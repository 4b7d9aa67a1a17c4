#include "base/memory.h"
#include "query/notation.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void describe(const Target *target, Buffer *out)
{
    if (target->kind == TARGET_PLACE)
        buffer_printf(out, "[%.*s %u %u]", STR_ARG(target->path), target->line, target->column);
    else if (target->is_frame)
        buffer_printf(out, "[%.*s()]", STR_ARG(target->text));
    else
        buffer_printf(out, "[%.*s|%.*s]", STR_ARG(target->scope), STR_ARG(target->text));
}

static void symbols_are_read_as_people_write_them(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"read", "[|read]"},
        {"::read", "[|read]"},
        {" struct inode ", "[|inode]"},
        {"read()", "[|read]"},
        {"a::B::c", "[a::B|c]"},
        {"a.b.c", "[a::b|c]"},
        {"inode->i_size", "[inode|i_size]"},
        {"Map<a::K, V<int>>::find(int) const", "[Map|find]"},
        {"Lock::~Lock", "[Lock|~Lock]"},
        {"Ptr::operator->", "[Ptr|operator->]"},
        {"operator()", "[|operator()]"},
        {"disk.part", "[disk|part]"},
        {"page::cold", "[page|cold]"},
        {"f.part.0", "[f()]"},
        {"f.cold", "[f()]"},
        {"f.llvm.123", "[f()]"},
        {"f.isra.0.cold+0x1/0x2", "[f()]"},
        {"f+0x9d/0x150 [ext4]", "[f()]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Arena arena = {0};
        Buffer text = {0};
        Target target = notation_read_symbol(&arena, str_of(cases[i][0]));
        describe(&target, &text);
        assert_string_equal(buffer_str(&text).ptr, cases[i][1]);
        vec_free(&text);
        arena_free(&arena);
    }
}

static void lines_give_their_places_and_frames(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"In file included from a.h:3,", "[a.h 3 0]"},
        {"\033[01m\033[Ka.c:3:9:\033[m\033[K error\r", "[a.c 3 9]"},
        {"    #1 0x4f in f /src/a.c:12:7", "[/src/a.c 12 7]"},
        {"  File \"lib/a.py\", line 8, in f", "[lib/a.py 8 0]"},
        {"\tat a.B.c(B.java:12)", "[B.java 12 0]"},
        {"a.c(12): warning", "[a.c 12 0]"},
        {"a.c:99999999999999999999", "[a.c 4294967295 0]"},
        {"[ 1.2] RIP: 0010:f.cold+0x8/0x20 [m]", "[f()]"},
        {"WARNING: at fs/a.c:5 f+0x1/0x2", "[fs/a.c 5 0][f()]"},
        {"it is too.cold at 0x10+0x20", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer plain = {0};
        Buffer text = {0};
        Targets targets = {0};
        notation_strip_colours(str_of(cases[i][0]), &plain);
        notation_read_line(buffer_str(&plain), &targets);
        vec_each (Target, target, &targets)
            describe(target, &text);
        assert_string_equal(buffer_str(&text).ptr, cases[i][1]);
        vec_free(&targets);
        vec_free(&text);
        vec_free(&plain);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(symbols_are_read_as_people_write_them),
        cmocka_unit_test(lines_give_their_places_and_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
