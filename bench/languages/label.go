// Prints "USE DEFINITION", each as PATH:LINE:COL, for the names in some packages of Go's library.
//
//	go run label.go ROOT PACKAGE...
package main

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"path/filepath"
)

func main() {
	files := token.NewFileSet()
	build.Default.CgoEnabled = false
	build.Default.GOROOT = filepath.Dir(os.Args[1])
	config := types.Config{Importer: importer.ForCompiler(files, "source", nil)}
	for _, path := range os.Args[2:] {
		folder, err := build.ImportDir(filepath.Join(os.Args[1], path), 0)
		check(err)
		var trees []*ast.File
		for _, name := range folder.GoFiles {
			tree, err := parser.ParseFile(files, filepath.Join(folder.Dir, name), nil, 0)
			check(err)
			trees = append(trees, tree)
		}
		info := types.Info{Uses: map[*ast.Ident]types.Object{}}
		_, err = config.Check(path, files, trees, &info)
		check(err)
		for use, object := range info.Uses {
			if _, isPackage := object.(*types.PkgName); !isPackage && object.Pos().IsValid() {
				fmt.Println(files.Position(use.Pos()), files.Position(object.Pos()))
			}
		}
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
