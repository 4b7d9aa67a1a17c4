"""Types, members, literals, the first screen, long lines, and taking work out."""

import base64
import re

from session import ENTER, ESC, BrowserTest, ctrl


def copied(wend):
    return base64.b64decode(re.findall(rb"\x1b\]52;c;([^\a]*)\a", wend.raw)[-1]).decode()


class Questions(BrowserTest):
    def setUp(self):
        super().setUp()
        self.write_queue()
        self.write("file.cc", """
            struct Stream { int position; void close(); };
            struct @type:File : Stream {
                int handle;
                void seek(int to);
                void seek(int to, int from) const;
            };
            File open_file();
            int use() { auto @local:file = open_file(); return @use:file.handle; }
            """)

    def test_the_type_is_named_and_reached(self):
        wend = self.open("@use").see("Definition  file.cc:8  local.*: File")
        wend.press("T").at("@type")
        self.open("@length_read").press("T").see("does not define the type of length")

    def test_members_with_the_inherited_ones_folded(self):
        wend = self.open("@use").press("Mz").see("Members  file  1/5", "▸ Stream  file.cc  2")
        wend.see(r"5 seek\(int to, int from\) const +void$").miss("position")
        wend.press("Gl").see("1 position +int$")

    def test_the_outline_is_nested_and_tells_overloads_apart(self):
        self.open("@use").press("o").see(
            r"^\s+2 File ", r"^\s+4   seek\(int to\) ", r"^\s+5   seek\(int to, int from\) const"
        )

    def test_counterpart_goes_between_a_header_and_its_source(self):
        self.open("@q_use").press("A").at("@push_decl").press("A").at("@push_def")

    def test_a_string_lists_the_same_literal(self):
        self.write("boards/a.dts", '/ { uart { compatible = "@board:acme,uart"; }; };')
        self.write("uart.c", 'struct s { int acme; };\nconst char *id = @driver:"acme,uart";')
        for key in (ENTER, "r"):
            self.open("@board").press(key).see("Literal  acme,uart  1/2").at("@driver", True)

    def test_a_pasted_line_of_a_log_leads_to_its_format(self):
        self.write("log.c", 'void f(int n) { note(@format:"lost %d packets on port %s", n, p); }')
        wend = self.open("@main").press("\x1b[200~lost 12 packets on port a\x1b[201~")
        wend.at("@format", preview=True)

    def test_the_overview_opens_folders_and_files(self):
        wend = self.open("@main").press("Oz").see(r"^> ▸ app/ +1 file +0.2 kB  C$", "▸ queue.h")
        wend.press(ENTER).see("▸ main.c").press("jl").see(r"fill\(struct queue \*q\)")
        wend.press("j" + ENTER).at("@fill_def")

    def test_the_first_screen_shows_where_to_begin(self):
        self.write("tests/main.c", "int main(void) { return 0; }")
        wend = self.start().see("main +entry point +app/main.c:3", "queue +much used struct")
        wend.see("queue_push +much used function").miss("tests/main.c")
        self.assertEqual(wend.press(ENTER).at("@main").press("q").wait(), 0)
        self.start().see("^> main.c +last visited")

    def test_landmarks_are_the_namesakes_that_the_uses_mean(self):
        self.write("a.py", "class queue: pass")
        self.write("b/c.c", "int main(void) { return 0; }")
        self.start().see("^> main +entry point +app/main.c:3", r"queue +much used struct +queue.h")

    def test_an_unnamed_union_is_left_out_of_the_title(self):
        self.write("u.c", """
            struct lock { union { int raw; }; };
            int f(struct lock *l) { return l->@raw:raw; }
            """)
        self.open("@raw").see("member in lock: int").press("r").see("References  lock.raw ")

    def test_a_definition_shows_its_uses(self):
        wend = self.open("@push_def").see("Uses  queue_push  1  function", "app/main.c:2 ")
        self.assertEqual(wend.text().count("int queue_push("), 1)
        self.open("@idle").see("Uses  idle  0", "Nothing in the tree refers to idle")
        self.open("@open").see("No name is under the cursor")

    def test_references_start_on_the_row_that_you_were_on(self):
        self.open("@length_write").press("r").see("length  3/4").at("@length_write", True)

    def test_names_are_coloured_by_what_they_are(self):
        self.write("a.c", """
            #define TWO 2
            enum { ONE };
            int total;
            int add(int step) { return ONE + TWO + total + step + 0; }
            """)
        wend = self.open("a.c:2:1").styled("+ TWO", "TWO", fg="magenta", underscore=True)
        wend.styled("ONE +", "ONE", fg="green").styled("+ total", "total", fg="red")
        wend.rest().styled("+ step", "step", fg="default", underscore=False)

    def test_a_folder_stays_added(self):
        self.write(self.top / "lib" / "extra.c", "int queue_pusj(void) { return 0; }")
        self.open("@unknown").see("Nothing in the tree defines queue_pusj", "wend --add DIR")
        self.wend("--add", "../lib")
        self.wend("--forget")
        self.open("@unknown").see(r"Definition  .*extra.c:1")
        self.wend("--remove", "../lib")
        self.wend("--def", "queue_pusj", status=1)
        self.assertIn("was not added", self.wend("--remove", "../lib", status=2).stderr)


class Moving(BrowserTest):
    def setUp(self):
        super().setUp()
        lines = [f"int v{number};" for number in range(1, 60)]
        lines[1] = "int " + "long_name, " * 20 + "last_name;"
        self.write("a.c", "\n".join(lines))

    def test_the_end_of_a_long_line_leaves_the_others_in_sight(self):
        self.open("a.c:2:1").press("$").see("2….*last_name;", "  1 int v1;", "  3 int v3;")

    def test_the_padding_of_a_macro_is_not_marked_as_cut(self):
        self.write("m.h", "#define ONE" + " " * 90 + "\\\n\t1")
        self.open("m.h:2:2").see("1 #define ONE$")

    def test_lines_wrap_by_a_key_or_a_setting(self):
        wend = self.open("a.c:1:1").miss("last_name").press("\\").see("last_name;")
        self.assertRegex(wend.row(6), "3 int v3;")
        wend.press("G").see("59 int v59;").press("gg\\").see("1 int v1;").miss("last_name")
        self.configure("[browser]\nwrap = yes")
        self.open("a.c:1:1").see("last_name;")

    def test_scroll_down_and_scroll_up_leave_the_cursor(self):
        wend = self.open("a.c:30:1").see(r"\A.*\n +\d+ int")
        top = int(wend.row(1).split()[0])
        wend.press("2" + ctrl("e")).see(rf"\A.*\n +{top + 2} ").at("a.c:30:1")
        wend.press(ctrl("y")).see(rf"\A.*\n +{top + 1} ").at("a.c:30:1")

    def test_an_unbound_key_says_so(self):
        self.open("a.c:1:1").press("gx").see(r"gx does nothing; \? lists the keys")

    def test_help_leads_with_ten_keys(self):
        self.open("a.c:1:1").press("?").see(r"\A.*\n The ten keys that matter\n  Enter +follow")


class TakingOut(BrowserTest):
    def setUp(self):
        super().setUp()
        self.write("a.c", "int @def:count;\nvoid f(void)\n{\n\tcount++;\n\tcount++;\n}")
        self.write("tests/b.c", "extern int count;")

    def references(self):
        return self.open("@def").press("r").see("count  1/4 in 2 files").rest()

    def test_hide_tests(self):
        wend = self.references().press("~").see("1/3 in 1 file, 1 in tests hidden")
        wend.press("~").see("1/4 in 2 files")

    def test_select_and_copy_lines(self):
        wend = self.open("a.c:3:1").press("Vj").styled("count++", "count", reverse=True)
        wend.rest().styled("count++", "count", fg="default", reverse=True)
        wend.press("y").see("Copied 2 lines")
        self.assertEqual(copied(wend), "{\n\tcount++;\n")
        wend.press("V").see("select more").press(ESC).miss("select more")

    def test_copy_list_as_filtered_and_after_a_strike(self):
        wend = self.references().press("&!tests/" + ENTER + "jS").see("1 struck off", "^ x  4 ")
        wend.press("Y").see("Copied 2 rows")
        self.assertEqual(copied(wend), "a.c:1:5: int count;\na.c:5:2: count++;\n")
        wend.press("kS").miss("struck off")

    def test_a_saved_list_is_read_back_and_no_file_is_lost(self):
        saved = self.top / "saved"
        wend = self.references().press(":w ../saved" + ENTER).see("Saved 4 rows")
        rows = self.rows("-", stdin=saved.read_bytes())
        self.assert_rows(rows, "a.c:1:5", "a.c:4:2", "a.c:5:2", "tests/b.c:1:12")
        wend.press("~:w ../saved" + ENTER).see("exists; :w! writes over it")
        self.assertEqual(len(saved.read_text().splitlines()), 4)
        wend.press(":w! ../saved" + ENTER).see("Saved 3 rows")
        self.assertEqual(len(saved.read_text().splitlines()), 3)
