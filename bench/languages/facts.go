// Prints what go/types knows of a tree, as README.md describes: go run facts.go TREE IMPORT_PATH
package main

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A tree checks each of its own packages once, so that their types can be compared.
type tree struct {
	root, prefix string
	files        *token.FileSet
	others       types.Importer
	packages     map[string]*types.Package
	info         *types.Info
}

func (t *tree) Import(path string) (*types.Package, error) {
	if path != t.prefix && !strings.HasPrefix(path, t.prefix+"/") {
		return t.others.Import(path)
	}
	if known := t.packages[path]; known != nil {
		return known, nil
	}
	found, err := build.ImportDir(t.root+path[len(t.prefix):], 0)
	if err != nil {
		return nil, err
	}
	var parsed []*ast.File
	for _, name := range found.GoFiles {
		if file, err := parser.ParseFile(t.files, filepath.Join(found.Dir, name), nil, 0); err == nil {
			parsed = append(parsed, file)
		}
	}
	config := types.Config{Importer: t, Error: func(error) {}}
	t.packages[path], _ = config.Check(path, t.files, parsed, t.info)
	return t.packages[path], nil
}

func (t *tree) place(at token.Pos) string {
	p := t.files.PositionFor(at, false)
	return fmt.Sprintf("%s:%d:%d", strings.TrimPrefix(p.Filename, t.root+"/"), p.Line, p.Column)
}

func class(object types.Object) string {
	switch object := object.(type) {
	case *types.Func:
		if object.Type().(*types.Signature).Recv() != nil {
			return "method"
		}
		return "function"
	case *types.TypeName:
		return "type"
	case *types.Var, *types.Const:
		if object.Parent() == nil {
			return "member"
		} else if object.Parent() == object.Pkg().Scope() {
			return "variable"
		}
		return "local"
	}
	return ""
}

func (t *tree) printImplementations(named []types.Object) {
	for _, above := range named {
		wanted, ok := above.Type().Underlying().(*types.Interface)
		for _, below := range named {
			pointer := types.NewPointer(below.Type())
			if !ok || wanted.NumMethods() == 0 {
				break
			} else if types.IsInterface(below.Type()) {
				if types.Implements(below.Type(), wanted) {
					fmt.Println("unjudged", t.place(below.Pos()), t.place(above.Pos()))
				}
			} else if types.Implements(pointer, wanted) {
				fmt.Println("derived", t.place(below.Pos()), t.place(above.Pos()))
				for i := 0; i < wanted.NumExplicitMethods(); i++ {
					method := wanted.ExplicitMethod(i)
					own, _, _ := types.LookupFieldOrMethod(pointer, false, method.Pkg(), method.Name())
					if !types.IsInterface(own.Type().(*types.Signature).Recv().Type()) {
						fmt.Println("overrides", t.place(own.Pos()), t.place(method.Pos()))
					}
				}
			}
		}
	}
}

func main() {
	files := token.NewFileSet()
	build.Default.CgoEnabled = false
	t := &tree{os.Args[1], os.Args[2], files, importer.ForCompiler(files, "source", nil),
		map[string]*types.Package{},
		&types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}}
	filepath.WalkDir(t.root, func(path string, entry fs.DirEntry, _ error) error {
		if entry.IsDir() && !strings.Contains(path, "testdata") {
			t.Import(t.prefix + path[len(t.root):])
		}
		return nil
	})
	var named []types.Object
	for name, object := range t.info.Defs {
		if object != nil && class(object) != "" {
			fmt.Println("def", t.place(name.Pos()), t.place(name.Pos()), name.Name, class(object))
			if class(object) == "type" && !object.(*types.TypeName).IsAlias() {
				named = append(named, object)
			}
		}
	}
	for name, object := range t.info.Uses {
		fmt.Println("use", t.place(name.Pos()), t.place(object.Pos()), name.Name)
	}
	t.printImplementations(named)
}
