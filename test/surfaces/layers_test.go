package surfaces

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/cli/command"
)

// TestLowerLayersContainNoFlags checks the part of the layer rule that depguard cannot: below the CLI layer, a message names
// an input only through call.Input, and that input exists.
func TestLowerLayersContainNoFlags(t *testing.T) {
	isInput := map[string]bool{`"as"`: true} // only a statement of a transaction has it
	for _, spec := range command.ListCommands() {
		for _, inputs := range command.GetSchemas(spec.Name) {
			for _, param := range inputs.GetParams() {
				isInput[strconv.Quote(param.Name)] = true
			}
		}
	}
	flag, files := regexp.MustCompile(`(^|[^-!\w])--([a-z]|%s)`), token.NewFileSet()
	checkNode := func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.BasicLit:
			if flag.MatchString(node.Value) {
				t.Errorf("%s: %s spells a flag; use call.Input", files.Position(node.Pos()), node.Value)
			}
		case *ast.CallExpr:
			if types.ExprString(node.Fun) == "call.Input" && !isInput[types.ExprString(node.Args[0])] {
				t.Errorf("%s: no command has the input %s", files.Position(node.Pos()), types.ExprString(node.Args[0]))
			}
		}
		return true
	}
	for _, layer := range []string{"domain", "infra", "usecases"} {
		err := filepath.WalkDir(filepath.Join("..", "..", "internal", layer), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
			if err == nil {
				ast.Inspect(file, checkNode)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
