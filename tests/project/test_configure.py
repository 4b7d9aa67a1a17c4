"""configure, and the scripts that call it, in a copy of the source."""

import os
import shutil

from support import SOURCE_ROOT, WendTest

PARTS = "configure Makefile.in config.h.in build-aux scripts src/base/str.h".split()


class Configure(WendTest):
    def setUp(self):
        super().setUp()
        for part in PARTS:
            (self.tree / part).parent.mkdir(parents=True, exist_ok=True)
            self.command("cp", "-R", SOURCE_ROOT / part, part)
        self.command("chmod", "-R", "u+w", ".")

    def test_an_old_library_is_named_with_the_version_that_is_needed(self):
        self.write("old/libpcre2-8.pc", "Name: PCRE2\nDescription: old\nVersion: 10.35\n")
        env = {"PKG_CONFIG_PATH": str(self.tree / "old")}
        said = self.command("./configure", "--quiet", env=env, status=1).stderr
        self.assertIn("missing or too old: PCRE2 10.36.", said)
        self.assertIn("apt-get install libpcre2-dev\n", said)

    def test_run_works_after_a_configure_in_the_source_folder(self):
        self.command("./configure", "--quiet", "--disable-dependency-tracking")
        # To spare a whole build, this make writes a program that says where it is.
        echo = self.write(self.top / "echo", '#!/bin/sh\necho "$0" "$@"')
        make = self.write(self.top / "bin/make", f"#!/bin/sh\ninstall {echo} wend")
        make.chmod(0o755)
        shutil.copy(shutil.which("true"), self.tree / "scripts/install-packages")
        env = {"PATH": f"{make.parent}{os.pathsep}{self.env['PATH']}"}
        output = self.command("scripts/run", "name", env=env).stdout
        self.assertEqual(output, f"{self.tree}/wend name\n")
