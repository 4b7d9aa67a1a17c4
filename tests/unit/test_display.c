/* Seeded properties of what the browser draws with, and of places that follow their lines. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/memory.h"
#include "term/canvas.h"
#include "ui/documents/place.h"
#include "ui/draw/abridge.h"

#include <locale.h>
#include <wchar.h>

enum { ROUNDS = 2000, LINES = 30, WIDTH = 12 };

static void add_random_text(Buffer *text, unsigned *seed)
{
    static const char *const pieces[] = {"a",    " ",    "\t",       "\033",     "\177",
                                         "\r",   "é",    "\xcc\x81", "日",       "😀",
                                         "\xe9", "\x80", "\xe6\x97", "\xc2\x9b", "\xe2\x80\x8d"};
    for (int count = rand_r(seed) % 10; count > 0; count--)
        buffer_add(text, str_of(pieces[(size_t)rand_r(seed) % COUNT_OF(pieces)]));
}

static void columns_and_offsets_agree_in_both_directions(void **state)
{
    (void)state;
    for (unsigned round = 0, seed = 1; round < ROUNDS; round++) {
        Buffer buffer = {0};
        add_random_text(&buffer, &seed);
        Str text = buffer_str(&buffer);
        size_t column = 0;
        for (size_t offset = 0; offset < text.len;) {
            Glyph glyph = glyph_at(text, offset, column, 4);
            assert_int_equal(glyph_offset_at(text, column + (size_t)glyph.width - 1, 4), offset);
            assert_int_equal(glyph_before(text, offset + glyph.bytes), offset);
            column += (size_t)glyph.width;
            offset += glyph.bytes;
        }
        assert_int_equal(glyph_columns(text, 4), column);
        vec_free(&buffer);
    }
}

static void a_row_holds_only_printable_characters_of_its_exact_width(void **state)
{
    (void)state;
    Canvas canvas = {0};
    Style shown = {COLOUR_NONE, COLOUR_NONE, 0};
    for (unsigned round = 0, seed = 2; round < ROUNDS; round++) {
        Buffer text = {0};
        add_random_text(&text, &seed);
        canvas_reset(&canvas, WIDTH, 1, shown);
        Pen pen = canvas_pen(&canvas, (Area){0, 0, WIDTH, 1}, 0, shown);
        if (round % 2)
            pen_text_right(&pen, str_slice(buffer_str(&text), 0, 5), shown);
        pen_text(&pen, buffer_str(&text), shown);
        int width = 0;
        for (const Cell *cell = canvas.cells; cell < canvas.cells + WIDTH; cell++) {
            int cell_width = wcwidth((wchar_t)cell->characters[0]);
            assert_true(cell->characters[0] == 0 || cell_width > 0);
            width += cell_width;
        }
        assert_int_equal(width, WIDTH);
        vec_free(&text);
    }
    canvas_free(&canvas);
}

/* Every third line is a bare brace. `added` lines go before line `at`. */
static TextDocument *numbered_document(uint32_t at, uint32_t added, const char *indent)
{
    Buffer text = {0};
    for (uint32_t line = 1; line <= LINES; line++) {
        for (uint32_t i = 0; line == at && i < added; i++)
            buffer_printf(&text, "added(%u);\n", i);
        buffer_printf(&text, line % 3 ? "%sstatement(%u);\n" : "%s}\n", indent, line);
    }
    return document_new(STR("a.c"), &text);
}

static void a_place_follows_its_line_through_insertions_and_a_new_indent(void **state)
{
    (void)state;
    TextDocument *before = numbered_document(0, 0, "\t");
    for (unsigned round = 0, seed = 3; round < ROUNDS; round++) {
        uint32_t line = 1 + (uint32_t)rand_r(&seed) % LINES;
        uint32_t at = 1 + (uint32_t)rand_r(&seed) % LINES;
        uint32_t added = (uint32_t)rand_r(&seed) % 20;
        TextDocument *after = numbered_document(at, added, "    ");
        Place found = place_find(place_in(before, line, 2), after);
        assert_int_equal(found.line, line + (at <= line ? added : 0));
        assert_int_equal(found.column, 5);
        assert_int_equal(place_find(found, before).line, line);
        document_release(after);
    }
    document_release(before);
}

static void abridged_text_fits_and_keeps_what_says_most(void **state)
{
    static const struct {
        void (*abridge)(Str text, int width, Buffer *out);
        const char *text;
        int width;
        const char *wanted;
    } cases[] = {
        {abridge_path, "llvm/lib/IR/Pass.cpp", 20, "llvm/lib/IR/Pass.cpp"},
        {abridge_path, "llvm/lib/IR/Pass.cpp", 19, "llvm/lib/…/Pass.cpp"},
        {abridge_path, "llvm/lib/IR/Pass.cpp", 18, "llvm/…/IR/Pass.cpp"},
        {abridge_path, "src/core/compiler/mod.rs", 18, "…/compiler/mod.rs"},
        {abridge_path, "llvm/lib/IR/Pass.cpp", 13, "…/IR/Pass.cpp"},
        {abridge_path, "llvm/lib/IR/Pass.cpp", 7, "Pas…cpp"},
        {abridge_text, "method in llvm::sys::Path", 19, "method in sys::Path"},
        {abridge_text, "llvm::Pass::run()", 10, "run()"},
        {abridge_text, "in create_wrapper()", 9, "in c…er()"},
        {abridge_note, "method in llvm::sys::Path", 19, "method in sys::Path"},
        {abridge_note, "member in bpf_tcp_sock", 21, "member"},
        {abridge_note, "function declaration", 19, "declaration"},
        {abridge_note, "write  in probe()  local", 20, "write  in probe()"},
        {abridge_note, "write  in probe()  local", 16, "write"},
        {abridge_note, "in create_wrapper()", 18, ""},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer out = {0};
        cases[i].abridge(str_of(cases[i].text), cases[i].width, &out);
        assert_string_equal(buffer_str(&out).ptr, cases[i].wanted);
        for (int width = -1; width < cases[i].width; width++) {
            out.len = 0;
            cases[i].abridge(str_of(cases[i].text), width, &out);
            assert_in_range(glyph_columns(buffer_str(&out), 1), 0, width > 0 ? width : 0);
        }
        vec_free(&out);
    }
}

int main(void)
{
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_and_offsets_agree_in_both_directions),
        cmocka_unit_test(a_row_holds_only_printable_characters_of_its_exact_width),
        cmocka_unit_test(a_place_follows_its_line_through_insertions_and_a_new_indent),
        cmocka_unit_test(abridged_text_fits_and_keeps_what_says_most),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
