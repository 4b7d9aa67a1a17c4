from support.entities import EntityTest


class Rust(EntityTest):
    def test_patterns_bind_locals(self):
        self.write("lib.rs", """
            fn f<'v>(@arg:v: Option<&'v u8>) -> u8 {
                let @shadow:v = @arg:v.map(|@closure:v| @closure:v + 1);
                if let Some(@test:v) = @shadow:v { return @test:v; }
                for (_, @each:v) in @shadow:v.iter().enumerate() { drop(@each:v); }
                match @shadow:v {
                    Some(@arm:v) if @arm:v > 1 => { @arm:v }
                    _ => @shadow:v.unwrap(),
                }
            }
            """)
        self.assert_entities()

    def test_modules_and_impls(self):
        self.write("src/lib.rs", """
            mod shape;
            mod other;
            use crate::shape::{self as geometry, @type:Square, @limit:LIMIT};
            fn main(boxed: Box<@type:Square>) {
                let s = @type:Square::@new:new();
                s.@method:side() + s.@field:side + boxed.@grow:grow() + @limit:LIMIT;
                other::Square::@other:new(); geometry::@limit:LIMIT;
            }
            """)
        self.write("src/shape.rs", """
            pub const @limit:LIMIT: u8 = 1;
            pub struct @type:Square { pub @field:side: u8 }
            impl @type:Square {
                pub fn @new:new() -> Self { Self { @field:side: 1 } }
                pub fn @method:side(&self) -> u8 { self.@field:side }
            }
            """)
        self.write("src/other.rs", """
            pub struct Square;
            impl Square { pub fn @other:new() {} }
            impl super::shape::@type:Square { pub fn @grow:grow(&self) {} }
            """)
        self.assert_entities()
        self.assert_rows(self.rows("--def", "LIMIT"), "src/shape.rs:1:11", kind="constant")

    def test_a_function_ends_at_its_brace(self):
        self.write("lib.rs", """
            fn outer() -> [u8; 2] {
                fn inner() { mark!() }
                mark!()
            }
            static S: u8 = mark!();
            macro_rules! mark { () => { 1 } }
            """)
        self.assertEqual(
            self.summary("mark", "role", "in"),
            ["call inner", "call outer", "call -", "definition -"],
        )

    def test_the_for_of_an_impl_is_no_loop(self):
        self.write("lib.rs", """
            enum Kind { @hidden:__Other }
            impl Display for Kind {}
            fn f(@arg:kind: Kind) { match @arg:kind { Kind::@hidden:__Other => g(@arg:kind) } }
            type Same = Kind;
            """)
        self.assert_entities()

    def test_implementations_override_their_trait(self):
        self.write("lib.rs", """
            trait Shape { fn @declared:area(&self); }
            struct Disc;
            impl Shape for Disc { fn @disc:area(&self) {} }
            impl Disc { fn area(&self) {} }
            """)
        self.assert_rows(self.rows("--overrides", "@declared"), "@disc", match="sure")

    def test_a_crate_without_a_source_folder(self):
        self.write("core/lib.rs", "pub trait Module { fn @declared:init(); }")
        self.write("core/glue.h", "#define SECTION(s) s.init")
        self.write("samples/a.rs", "struct A;\nimpl core::Module for A { fn @own:init() {} }")
        self.assert_rows(self.rows("--overrides", "@declared"), "@own")
        self.assert_rows(self.rows("--refs", "@declared"), "@declared")
