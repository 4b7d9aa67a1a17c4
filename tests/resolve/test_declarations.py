"""Declarations that macros, the arms of an #if or assembly make hard to read."""

from support.entities import EntityTest


class Declarations(EntityTest):
    def outline(self, path):
        rows = self.rows("--outline", path)
        return [f"{row['kind']} {row['name']}" for row in rows if row["kind"] != "macro"]

    def test_a_product_in_a_macro_declares_nothing(self):
        self.write("a.c", """
            enum { @rows:ROWS, @columns:COLUMNS };
            int @size:size(void), @mask:mask[2];
            #define CELLS @rows:ROWS * @columns:COLUMNS
            #define BYTES(n) n*@size:size() + 1
            #define LOW(n) n & @mask:mask[0]
            #define POINTER T *size
            #define STATEMENT T * size;
            """)
        self.assert_entities()
