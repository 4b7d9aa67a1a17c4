"""A compile_commands.json says where includes lead, and breaks ties."""

import json

from support import WendTest


class CompileCommands(WendTest):
    def setUp(self):
        super().setUp()
        self.write(".wendrc", "")
        for port in ("north", "south"):
            self.write(f"{port}/start.c", f"int @{port}_start:start(void) {{ return 1; }}")
            self.write(f"{port}/include/port.h", f"#define @{port}_width:WIDTH 8")
        self.write("main.c", "#include <port.h>\nint start(), n = @width:WIDTH + @call:start();")
        self.write("north/use.c", "int start(void), m = @outside:start();")

    def describe(self, port, path="build/compile_commands.json"):
        entries = [
            {"directory": str(self.tree), "file": file, "command": f"cc -I{port}/include -c {file}"}
            for file in ("main.c", f"{port}/start.c")
        ]
        self.write(path, json.dumps(entries))

    def test_its_files_and_include_folders_decide(self):
        for port in ("south", "north"):
            self.describe(port)
            self.assert_order(self.rows("--def", "@call"), f"@{port}_start")
            self.assert_order(self.rows("--def", "start"), f"@{port}_start")
            self.assert_order(self.rows("--def", "@width"), f"@{port}_width")
            self.assert_order(self.rows("--def", "WIDTH"), f"@{port}_width")

    def test_a_cross_build_decides_the_architecture(self):
        for name in ("x86", "arm64", "s390"):
            self.write(f"arch/{name}/include/asm/page.h", f"#define @{name}:SHIFT 12")
        self.write("other.c", "#include <asm/page.h>\nint bits = @shift:SHIFT;")
        self.describe("arch/s390")
        self.assert_rows(self.rows("--def", "@shift"), "@s390")

    def test_what_it_leaves_out_is_still_there(self):
        self.describe("south")
        self.assert_has(self.rows("--def", "start"), "@north_start")
        self.assert_order(self.rows("--def", "@outside"), "@north_start")

    def test_a_named_one_comes_before_one_that_is_found(self):
        self.describe("north")
        self.describe("south", self.top / "other.json")
        rows = self.rows("--compile-commands", "../other.json", "--def", "@call")
        self.assert_order(rows, "@south_start")

    def test_quote_folders_do_not_serve_angle_brackets(self):
        command = "cc -iquote north/include -Isouth/include -c main.c"
        entry = {"directory": str(self.tree), "file": "main.c", "command": command}
        self.write("compile_commands.json", json.dumps([entry]))
        self.assert_rows(self.rows("--def", "@width"), "@south_width")
        self.write("main.c", '#include "port.h"\nint n = @width:WIDTH;')
        self.assert_rows(self.rows("--def", "@width"), "@north_width")

    def test_a_search_folder_may_be_left_by_dots(self):
        self.write("main.c", "#include <../../south/include/port.h>\nint n = @width:WIDTH;")
        self.describe("north")
        self.assert_rows(self.rows("--def", "@width"), "@south_width")

    def test_status_names_it(self):
        self.describe("south")
        self.assertIn("build/compile_commands.json, which compiles 2", self.wend("--status").stdout)

    def test_a_broken_one_is_named_as_such(self):
        self.write("compile_commands.json", '[{"file": ')
        self.assertIn("not a compilation database", self.wend("--status").stdout)
        self.assert_has(self.rows("--def", "start"), "@north_start", "@south_start")
        refusal = self.wend("--compile-commands", "compile_commands.json", "start", status=2)
        self.assertIn("not a compilation database", refusal.stderr)
