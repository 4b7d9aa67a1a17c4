"""Settings, key bindings and themes in the running browser, and the manuals that describe them."""

import os
import re
from pathlib import Path

from session import BrowserTest
from support import SOURCE_ROOT


class Settings(BrowserTest):
    def setUp(self):
        super().setUp()
        self.write_queue()

    def test_keys_can_be_rebound_and_the_help_follows(self):
        self.configure("[keys]\nreferences = u ,r\ndown = Alt-x\nblame =")
        wend = self.open("@length_read").see("u refs").press("j\x1bx").at("queue.c:7:12")
        wend.press("k,r").see("References").press("?").see("u +references of this entity")
        wend.press(" ").see("u ,r +references of this entity")
        wend.press("G").see(":blame +show")

    def test_layout_tab_width_and_line_numbers(self):
        self.configure("[browser]\nlayout = side-by-side\nline-numbers = no\ntab-width = 2")
        self.write(".wendrc", "[browser]\ntab-width = 3")
        self.write("t.c", b"\tint t;\n")
        self.open("t.c:1:2").see("^    int t; +│")

    def test_a_mistake_is_reported_and_wend_still_starts(self):
        self.configure("[browser]\ntab-width = wide\n[keys]\nfollow = Entre")
        wend = self.open("@q").see("wendrc:2: 'wide' is not".replace(" ", r"\s+"))
        wend.press("j").see("! 2 warnings").press("!").see("wendrc:4: unknown key 'Entre'")

    def test_a_tree_cannot_set_the_editor_or_the_keys(self):
        self.write(".wendrc", "[browser]\neditor = touch bad\n[keys]\nedit = j")
        wend = self.open("@q", env={"EDITOR": "false"}).see("a tree may not set 'editor'")
        wend.press("j").at("@open").press("e").see("'false' ended")

    def test_a_users_own_theme(self):
        theme = self.home / ".config" / "wend" / "themes" / "mine.ini"
        self.write(theme, "[theme]\nbase = mono\n[styles]\ncomment = bold red")
        self.configure("[browser]\ntheme = mine")
        wend = self.open("@q").styled("Adds one", "Adds", fg="red", bold=True)
        wend.styled("return 0", "return", fg="default")
        self.open("@q", "--theme", "absent").see("no theme 'absent'")

    def test_a_wendrc_that_is_a_pipe_does_not_block(self):
        os.mkfifo(self.tree / ".wendrc")
        self.open("@q").see("not a regular file")


def source(path):
    return (SOURCE_ROOT / path).read_text()


def items(manual, section):
    """The tags of the `.It` lines under a heading."""
    body = re.search(rf"^\.S[hs] {re.escape(section)}\S*\n(.*?)^\.S[hs] ", manual, re.M | re.S)[1]
    return re.findall(r"^\.It (?:Ic|Cm) (\S+)", body, re.M)


class Tables(BrowserTest):
    actions = re.findall(r'ROW\(\w+, "([a-z-]+)"', source("src/config/action.h"))

    def test_the_manual_lists_every_setting_and_role(self):
        manual = source("man/wendrc.5")
        settings = re.findall(r'^    \{"(\w+)", "([a-z-]+)"', source("src/config/settings.c"), re.M)
        self.assertGreater(len(settings), 10)
        for section in {section for section, _ in settings}:
            names = [name for owner, name in settings if owner == section]
            self.assertEqual(items(manual, f"[{section}]"), names)
        roles = re.findall(r'ROW\(\w+, "([a-z-]+)"', source("src/config/theme.h"))
        self.assertEqual(items(manual, "Roles"), roles)
        for theme in (SOURCE_ROOT / "themes").glob("*.ini"):
            styles = theme.read_text().split("[styles]")[1]
            self.assertEqual(re.findall(r"^(\S+) =", styles, re.M), roles, theme)

    def test_the_manual_lists_every_action_with_its_keys(self):
        defaults = re.findall(
            r"^(\S+) = (.*)", source("src/config/defaults.ini").split("[keys]")[1], re.M
        )
        self.assertEqual([name for name, _ in defaults], self.actions)
        manual = source("man/wend-keys.7").replace(r"\&", "").replace(r"\e", "\\")
        listed = re.findall(r'^\.It Ic (\S+) Ta Li "(.*?)"', manual, re.M)
        plain = [(name, keys.replace(r"\(aq", "'").replace(r"\(ga", "`")) for name, keys in listed]
        self.assertEqual(plain, defaults)
        for name, keys in defaults:
            self.assertRegex(keys, r"(^| )(\S{1,2}|Space)( |$)", f"{name} has no printable key")

    def test_every_action_is_named_by_a_screen_test(self):
        text = "".join(file.read_text() for file in Path(__file__).parent.glob("test_*.py"))
        names = " ".join(re.findall(r"def test(\w+)", text)).replace(" ", "_") + "_"
        for action in self.actions:
            self.assertIn("_" + action.replace("-", "_") + "_", names)
