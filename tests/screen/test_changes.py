"""Reviewing a change, and reading the code as it was."""

from session import ENTER, BrowserTest, Session

BEFORE = """\
int limit(void)
{
    return 10;
}

int retired(void) { return 0; }

int pad(int width)
{
    return width + 1;
}
"""
AFTER = BEFORE.replace("int retired(void) { return 0; }\n\n", "").replace(
    "width + 1", "width + limit()"
)
USERS = "int pad(int);\nint left(void) { return pad(1) + retired(); }\n\n"


class Reviewing(BrowserTest):
    def setUp(self):
        super().setUp()
        self.git("init", "-q")
        self.write("a.c", BEFORE)
        self.write("b.c", USERS + "int right(void) { return pad(2); }")
        self.first = self.commit("Add padding")
        self.write("a.c", AFTER)
        self.write("b.c", USERS + "int right(void) { return pad(3); }")

    def commit(self, message):
        self.git("add", "-A")
        self.git("commit", "-qm", message)
        return self.git("rev-parse", "HEAD").stdout[:8]

    def test_uses_that_the_change_left_alone_are_marked(self):
        wend = self.start("--changed").see("Changes +HEAD +3 in 2 files", r"- retired\(\) +-1")
        wend.press("zl").see(r"! left .*retired\(\)")
        wend.press("hjl").see(r"~ pad\(\) +\+1 -1", r"! left .*pad\(1\)", r"   right .*pad\(3\)")

    def test_hunks_are_walked_across_files_with_removed_lines_in_place(self):
        wend = self.open("a.c:1:5").press("D").see(r"> HEAD +what is not").press(ENTER)
        wend.see("3 in 2 files", r"^ +- int retired").press("J")
        wend.see(r"^ +- +return width \+ 1;\n +8\+ +return width \+ limit")
        wend.press("J").see(r"\A b\.c", r"^> . ~ right")
        wend.press("J").see("last hunk").press("K").see(r"\A a\.c .* 8:", r"^> . ~ pad")

    def test_a_removed_line_leads_to_its_revision_and_back(self):
        wend = self.start("--changed").see("3 in 2 files", "- int retired").press("JK" + ENTER)
        wend.see(rf"\A @{self.first} a\.c .* 6:1 ", r"^ +6 int retired")
        wend.press("wr").see("References +retired", r"pad\(1\) \+ retired")
        wend.press("<<").see(r"\A a\.c", "- int retired")

    def test_a_long_removed_function_shows_from_its_name_and_a_namesake_is_no_use(self):
        self.write("c.c", "static int gone(void)\n{\n" + "    work();\n" * 40 + "}\nint stays;")
        self.write("d.c", "static int gone;\nint other(void) { return gone; }")
        self.commit("More")
        self.write("c.c", "int stays;")
        wend = self.start("--changed").see("^ +- static int gone")
        wend.press("l").see("no use was found").press(ENTER + "39j").miss("- static int gone")
        wend.press("jjjj").see(r"^ +- }\n +1  int stays")

    def test_a_log_opens_a_commit_and_present_leaves_it(self):
        second = self.commit("Pad by the limit\n\nOne was too few.")
        self.write("a.c", "\n\n\n" + AFTER)
        wend = self.open("a.c:10:5").press("L").see(f"> {second} .* Pad by", "Add padding +Test")
        wend.see(r"8\+ +return width").press(ENTER)
        wend.see(f"Changes +{second} Pad by the limit +3 in 2 files", "One was too few")
        wend.press("jj" + ENTER).see(rf"\A @{second} a\.c .* 8:5 ")
        wend.press("$b" + ENTER).see(rf"\A @{second} a\.c .* 1:5 ")
        wend.press("e").see("cannot be edited").press("gp").at("a.c:3:5")

    def test_blame_opens_a_commit_and_steps_to_its_parent(self):
        second = self.commit("Pad by the limit")
        self.git("mv", "a.c", "c.c")
        self.commit("Move it")
        wend = self.open("c.c:8:5").press("BL").see(f"Changes +{second} Pad by").press("<")
        wend.at("c.c:8:5").press(",")
        wend.see(rf"\A @{self.first} a\.c .* 10:5 ", rf"^{self.first[:7]} .* 10 +return width \+ 1")
        wend.press(",").see("there was no a.c")

    def test_a_revision_is_named_in_the_title(self):
        self.git("tag", "v1")
        wend = self.start("--rev", "v1", "retired").see(r"\A @v1 a\.c .* 6:5 ")
        wend.press("c").see("Callers +retired", "left")

    def test_a_place_in_a_revision_that_has_no_index_yet(self):
        self.start("--rev", "HEAD", "a.c:6:5").see(r"\A @HEAD a\.c .* 6:5 ", "6 int retired")

    def test_a_pasted_patch_that_is_not_applied(self):
        patch = "Subject: Pad more\n\n" + self.git("diff").stdout
        self.git("checkout", ".")
        wend = self.open("a.c:1:5").press(f"\x1b[200~{patch}\x1b[201~")
        wend.see("Changes +Pad more +3 in 2 files").press("jj")
        wend.see(r"^ +\+ +return width \+ limit\(\);\n +10- +return width \+ 1")

    def test_as_the_pager_of_git(self):
        second = self.commit("Pad by the limit")
        self.write("a.c", "int all_new;")
        self.commit("Start again")
        wend = self.start_git("-c", "core.pager=wend -", "show", second)
        wend.see(f"Changes +{second} Pad by the limit +3 in 2 files").press("jj")
        wend.see(r"8\+ +return width \+ limit")
        self.assertEqual(wend.press("q").wait(), 0)

    def start_git(self, *arguments):
        return Session(self, ["git", *arguments])

    def test_a_revision_that_is_typed(self):
        wend = self.open("a.c:1:5").press("Dnowhere" + ENTER).see("no such revision: nowhere")
        wend.press("DHEAD^!" + ENTER).see("Add padding +5 in 2 files")
