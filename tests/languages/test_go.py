from support.entities import EntityTest


class Go(EntityTest):
    def test_locals_by_block(self):
        self.write("a.go", """
            package a
            var @top:n int
            func f(@arg:n, m int) (@result:err error) {
                if @inner:n := @arg:n + 1; @inner:n > 0 {
                    _, @shadow:err := g(@inner:n)
                    return @shadow:err
                } else { print(@inner:n) }
                k, @result:err := g(@arg:n)
                for _, @loop:n := range []int{k} { print(@loop:n) }
                return func(@literal:n int) error { print(@literal:n); return @result:err }(m)
            }
            func g(int) (int, error) { return @top:n, nil }
            """)
        self.assert_entities()

    def test_packages_and_methods(self):
        self.write("store/type.go", """
            package store
            type base struct{ @id:ID int }
            type @type:File struct {
                base
                @name:Name, dir string
            }
            func @open:Open() (*@type:File, error) { return &@type:File{@name:Name: ""}, nil }
            """)
        self.write("store/close.go", """
            package store
            func (f *@type:File) @close:Close() int { @open:Open(); return f.@id:ID }
            type List[T any] struct{}
            func (l List[T]) @generic:Close() { l.@generic:Close() }
            """)
        self.write("cmd/main.go", """
            package main
            import (
                "os"
                "example.com/app/store"
            )
            func @own:Open(other *os.File) {
                f, _ := store.@open:Open()
                f.@close:Close(); other.Close(); os.Open(f.@name:Name)
            }
            func main() { @own:Open(nil) }
            """)
        self.assert_entities()
        self.assertEqual({row["match"] for row in self.rows("--refs", "@close")}, {"sure"})
        self.assert_rows(self.rows("--def", "store.Open"), "store/type.go:7:6")

    def test_a_method_of_a_type_that_satisfies_an_interface_implements_it(self):
        self.write("a.go", """
            package a
            type Reader interface { @declared:Read(p []byte) int }
            type File struct{}
            func (f *File) @fits:Read(p []byte) int { return 0 }
            type Book struct{}
            func (b Book) Read() {}
            """)
        self.assert_rows(self.rows("--overrides", "@declared"), "@fits", match="sure")
