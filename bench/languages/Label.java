// Prints "USE DEFINITION", each as PATH:LINE:COL, for the names in some files of the JDK.
//
//     java Label.java MODULE_FOLDER FILE...
import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.*;
import java.util.regex.*;
import javax.lang.model.element.*;
import javax.tools.*;

class Label extends TreePathScanner<Void, Void> {
    final Trees trees;

    Label(Trees trees) { this.trees = trees; }

    public static void main(String[] arguments) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        var files = compiler.getStandardFileManager(null, null, null)
            .getJavaFileObjects(Arrays.copyOfRange(arguments, 1, arguments.length));
        String module = Path.of(arguments[0]).getFileName() + "=" + arguments[0];
        var options = List.of("--patch-module", module, "-nowarn");
        var task = (JavacTask) compiler.getTask(null, null, null, options, null, files);
        var units = task.parse();
        task.analyze();
        units.forEach(unit -> new Label(Trees.instance(task)).scan(unit, null));
    }

    static String place(CompilationUnitTree unit, long offset) {
        long line = unit.getLineMap().getLineNumber(offset);
        long column = offset - unit.getLineMap().getStartPosition(line) + 1;
        return unit.getSourceFile().getName() + ":" + line + ":" + column;
    }

    // The compiler gives where a declaration's modifiers end, but not where its name stands.
    String definition(TreePath path, String name) {
        CompilationUnitTree unit = path.getCompilationUnit();
        Tree leaf = path.getLeaf();
        Tree modifiers = leaf instanceof ClassTree c ? c.getModifiers()
            : leaf instanceof MethodTree m ? m.getModifiers()
            : leaf instanceof VariableTree v ? v.getModifiers() : null;
        SourcePositions positions = trees.getSourcePositions();
        long start = Math.max(positions.getStartPosition(unit, leaf),
                              positions.getEndPosition(unit, modifiers));
        try {
            Matcher found = Pattern.compile("\\b" + Pattern.quote(name) + "\\b")
                .matcher(unit.getSourceFile().getCharContent(true));
            return start >= 0 && found.find((int) start) ? place(unit, found.start()) : null;
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    void label(String name) {
        CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
        Element element = trees.getElement(getCurrentPath());
        TreePath declaration = element == null ? null : trees.getPath(element);
        long end = trees.getSourcePositions().getEndPosition(unit, getCurrentPath().getLeaf());
        if (declaration == null || end < 0 || !element.getSimpleName().contentEquals(name)
            || element instanceof PackageElement)
            return;
        String defined = definition(declaration, name);
        if (defined != null)
            System.out.println(place(unit, end - name.length()) + " " + defined);
    }

    @Override
    public Void visitIdentifier(IdentifierTree tree, Void nothing) {
        label(tree.getName().toString());
        return null;
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree tree, Void nothing) {
        label(tree.getIdentifier().toString());
        return super.visitMemberSelect(tree, nothing);
    }
}
