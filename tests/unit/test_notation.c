#include "base/memory.h"
#include "query/traces/frame.h"
#include "query/traces/notation.h"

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
        {"(anonymous namespace)::A::f", "[A|f]"},
        {"a::{anonymous}::f(int)", "[a|f]"},
        {"(anonymous).m", "[|m]"},
        {"A::name[abi:cxx11]() const", "[A|name]"},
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

static void backtraces_give_their_functions(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {" #4 0x55d0 a::B::f(a::R<a::E*, true>&, bool) (/bin/a+0x12)",
         "a::B|f(a::R<a::E*, true>&, bool)"},
        {"7  libA-14.so.1 0x7f a::f(int) + 928", "a|f(int)"},
        {"12 a.out 0x7f main + 9", "|main"},
        {"#5 0x5 (anonymous namespace)::A::f() a.cpp:0:0", "A|f()"},
        {"#1 0x4f in unsigned int const* a::f<a::B (*)(int)>(int) (/a+0x1)", "a|f(int)"},
        {"#1 0x4f in decltype(auto) a::f<int>() (/a+0x1)", "a|f()"},
        {"#1 0x4f in non-virtual thunk to A::f() (/a+0x1)", "A|f()"},
        {"#1 0x4f in A::f(int)::$_0::operator()() const (/a+0x1)", "A|f(int)"},
        {"#1 0x4f in A<int>::operator()(int) (/a+0x1)", "A|operator()(int)"},
        {"#1 0x4f in A& a::operator<< <int>(A&, int) (/a+0x1)", "a|operator<<(A&, int)"},
        {"#1 0x4f in A::~A() (/a+0x1)", "A|~A()"},
        {"#1 0x4f in A::name[abi:cxx11]() (/a+0x1)", "A|name()"},
        {"#1 0x4f in f.part.0 (/a+0x1)", "|f"},
        {"#2  0x00007f in a::f (this=0x1, n=2) from /lib/a.so", "a|f"},
        {"#0  f (n=2) at a.c:3", "|f"},
        {"    #0 f(int) <null> (a+0x12)", "|f(int)"},
        {"==12==    by 0x4005: a::f(int) (in /bin/a)", "a|f(int)"},
        {"  * frame #0: 0x0001 a.out`a::f(n=2) at a.cc:3:1", "a|f"},
        {"#1 0x4f in _ZNK1a1BINS_1CELi3EE1fEv (/a+0x1)", "a::B|f"},
        {"#1 0x4f in _ZN12_GLOBAL__N_11AD2Ev (/a+0x1)", "A|~A"},
        {"#1 0x4f in _ZL4stopi (/a+0x1)", "|stop"},
        {"#1 0x4f in _ZN1a99f (/a+0x1)", "|_ZN1a99f"},
        {"#3 0x4f in ?? ()", ""},
        {"#3 0x4f (/lib/libc.so.6+0x29d90)", ""},
        {"#1 priority is speed", ""},
        {" #0: ffff8 (&lock){+.+.}, at: f+0x1/0x2", ""},
        {"READ of size 4 at 0x602 thread T0", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Arena arena = {0};
        Frame frame;
        Str text = STR("");
        if (frame_read_line(&arena, str_of(cases[i][0]), &frame))
            text = arena_printf(&arena, "%.*s|%.*s%.*s", STR_ARG(frame.scope), STR_ARG(frame.name),
                                STR_ARG(frame.parameters));
        assert_string_equal(text.ptr, cases[i][1]);
        arena_free(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(symbols_are_read_as_people_write_them),
        cmocka_unit_test(lines_give_their_places_and_frames),
        cmocka_unit_test(backtraces_give_their_functions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
