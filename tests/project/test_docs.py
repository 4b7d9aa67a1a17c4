"""The README and docs/ name only files and options that exist."""

import re

from support import SOURCE_ROOT, WendTest

README = SOURCE_ROOT / "README.md"
PAGES = sorted(SOURCE_ROOT.glob("docs/*.md"))


def links(page):
    return {page.parent / path for path in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text())}


class Docs(WendTest):
    def test_links_lead_to_files(self):
        broken = [link for page in [README, *PAGES] for link in links(page) if not link.exists()]
        self.assertEqual(broken, [])

    def test_the_readme_lists_every_page(self):
        self.assertEqual({*PAGES, *SOURCE_ROOT.glob("man/*")} - links(README), set())

    def test_commands_use_real_options(self):
        text = "".join(page.read_text() for page in [README, *PAGES])
        commands = " ".join(re.findall(r"(?:^ +|`)wend ([^`|#\n]*)", text, re.MULTILINE))
        used = set(re.findall(r"--[a-z-]+", commands))
        self.assertIn("--refs", used)
        self.assertEqual(used - set(re.findall(r"--[a-z-]+", self.wend("--help").stdout)), set())
