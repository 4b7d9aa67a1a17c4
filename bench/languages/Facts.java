// Prints what javac knows of a tree, as README.md describes: java Facts.java TREE [JAVAC_OPTION...]
import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;
import javax.lang.model.element.*;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.tools.*;

class Facts extends TreePathScanner<Void, Void> {
    final Map<Element, Integer> numbers = new IdentityHashMap<>();
    final JavacTask task;
    final Trees trees;
    CompilationUnitTree unit;
    String path, text;

    Facts(JavacTask task) {
        this.task = task;
        trees = Trees.instance(task);
    }

    int number(Element element) {
        return numbers.computeIfAbsent(element, unused -> numbers.size());
    }

    int start(Tree tree) { return (int) trees.getSourcePositions().getStartPosition(unit, tree); }
    int end(Tree tree) { return tree == null ? -1 : (int) trees.getSourcePositions().getEndPosition(unit, tree); }

    String place(int offset) {
        long line = unit.getLineMap().getLineNumber(offset);
        return path + ":" + line + ":" + (offset - unit.getLineMap().getStartPosition(line) + 1);
    }

    static String classOf(Element element) {
        boolean isStatic = element.getModifiers().contains(Modifier.STATIC);
        if (element instanceof TypeElement) return "type";
        if (element.getKind() == ElementKind.METHOD) return isStatic ? "function" : "method";
        return !element.getKind().isField() ? "local" : isStatic ? "variable" : "member";
    }

    // The tree does not say where a declared name stands, so it is the first after `from`.
    String define(Tree tree, Name name, int from) {
        Element element = trees.getElement(getCurrentPath());
        Matcher found = Pattern.compile("\\b" + Pattern.quote(name.toString()) + "\\b").matcher(text);
        if (element == null || name.isEmpty() || end(tree) < 0 || !found.find(Math.max(from, start(tree)))
                || found.start() > end(tree))
            return null;
        System.out.println("def " + place(found.start()) + " " + number(element) + " " + name + " " + classOf(element));
        return place(found.start());
    }

    void use(Tree tree, Name name) {
        Element element = trees.getElement(getCurrentPath());
        if (element != null && element.getKind() == ElementKind.CONSTRUCTOR) element = element.getEnclosingElement();
        if (element != null && end(tree) > 0 && !name.toString().matches("this|super"))
            System.out.println("use " + place(end(tree) - name.length()) + " " + number(element) + " " + name);
    }

    void printOverrides(ExecutableElement method, TypeElement owner, TypeMirror type) {
        for (TypeMirror base : task.getTypes().directSupertypes(type)) {
            for (ExecutableElement other : ElementFilter.methodsIn(task.getTypes().asElement(base).getEnclosedElements()))
                if (task.getElements().overrides(method, other, owner))
                    System.out.println("overrides " + number(method) + " " + number(other));
            printOverrides(method, owner, base);
        }
    }

    @Override public Void visitClass(ClassTree tree, Void unused) {
        Element type = trees.getElement(getCurrentPath());
        if (define(tree, tree.getSimpleName(), end(tree.getModifiers())) != null)
            for (TypeMirror base : task.getTypes().directSupertypes(type.asType()))
                System.out.println("derived " + number(type) + " " + number(task.getTypes().asElement(base)));
        return super.visitClass(tree, unused);
    }

    @Override public Void visitMethod(MethodTree tree, Void unused) {
        if (tree.getReturnType() != null && define(tree, tree.getName(), end(tree.getReturnType())) != null) {
            Element method = trees.getElement(getCurrentPath());
            Element owner = method.getEnclosingElement();
            printOverrides((ExecutableElement) method, (TypeElement) owner, owner.asType());
        }
        return super.visitMethod(tree, unused);
    }

    @Override public Void visitVariable(VariableTree tree, Void unused) {
        define(tree, tree.getName(), end(tree.getType()));
        return super.visitVariable(tree, unused);
    }

    @Override public Void visitIdentifier(IdentifierTree tree, Void unused) {
        use(tree, tree.getName());
        return null;
    }

    @Override public Void visitMemberSelect(MemberSelectTree tree, Void unused) {
        use(tree, tree.getIdentifier());
        return super.visitMemberSelect(tree, unused);
    }

    @Override public Void visitMemberReference(MemberReferenceTree tree, Void unused) {
        use(tree, tree.getName());
        return super.visitMemberReference(tree, unused);
    }

    public static void main(String[] arguments) throws Exception {
        Path root = Path.of(arguments[0]);
        List<Path> files = Files.walk(root).sorted()
            .filter(file -> file.toString().endsWith(".java") && !file.endsWith("module-info.java")).toList();
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager manager = compiler.getStandardFileManager(null, null, null);
        JavacTask task = (JavacTask) compiler.getTask(null, manager, null,
            List.of(arguments).subList(1, arguments.length), null, manager.getJavaFileObjectsFromPaths(files));
        Iterable<? extends CompilationUnitTree> units = task.parse();
        task.analyze();
        Facts facts = new Facts(task);
        for (CompilationUnitTree unit : units) {
            facts.unit = unit;
            facts.path = root.relativize(Path.of(unit.getSourceFile().toUri())).toString();
            facts.text = unit.getSourceFile().getCharContent(true).toString();
            facts.scan(unit, null);
        }
    }
}
