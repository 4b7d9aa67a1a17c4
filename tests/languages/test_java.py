from support.entities import EntityTest


class Java(EntityTest):
    def test_fields_locals_and_methods_of_one_name(self):
        self.write("Box.java", """
            class Box<T> {
                private Map<T, List<T>> other, @field:size;
                Box(int @arg:size) { this.@field:size = @arg:size; }
                int @none:size() { return @field:size < 1 ? @one:size(1) : 0; }
                int @one:size(int n) {
                    for (int @loop:size = 0; @loop:size < n; @loop:size++) @none:size();
                    run(@lambda:size -> @lambda:size + 1);
                    return new Runnable() { int f() { return @field:size; } }.f();
                }
            }
            """)
        self.assert_entities()

    def test_packages_and_inheritance(self):
        self.write("src/a/b/Shape.java", """
            package a.b;
            public class @shape:Shape {
                public enum Kind { @round:ROUND, FLAT }
                public static @shape:Shape @of:of(Kind kind) { return null; }
                public int @area:area() { return 0; }
            }
            """)
        self.write("src/c/Shape.java", "package c; class @other:Shape { int @own:area() {} }")
        self.write("src/c/N.java", "package c; class N { N(@other:Shape s) { s.@own:area(); } }")
        self.write("src/d/Disc.java", """
            package d;
            import a.b.@shape:Shape;
            import static a.b.@shape:Shape.@of:of;
            class Disc extends @shape:Shape {
                record Pair(@shape:Shape @left:left, int right) { int f() { return @left:left; } }
                int f() { return @area:area() + @of:of(Kind.@round:ROUND).@area:area(); }
            }
            """)
        self.assert_entities()
        self.assert_rows(self.rows("--def", "Pair"), "src/d/Disc.java:5:12", kind="class")

    def test_overrides_at_any_depth(self):
        self.write("A.java", """
            interface Sink<T> {
                void @generic:put(T item);
                void @plain:put(int a, int b);
            }
            abstract class Base implements Sink<String> { public void @base:put(int a, int b) {} }
            class Leaf extends Base {
                public void @leaf:put(int a, int b) {}
                public void put(long a, long b) {}
                public void @typed:put(String item) {}
            }
            class Stranger { void put(int a, int b) {} }
            """)
        self.assert_rows(self.rows("--overrides", "@plain"), "@base", "@leaf", match="sure")
        self.assert_rows(self.rows("--overrides", "@generic"), "@typed", match="sure")
