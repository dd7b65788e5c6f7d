package quire.shell.internal;

import static java.util.Objects.requireNonNullElse;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import quire.dsl.Expr;
import quire.dsl.Frame;
import quire.dsl.Quire;

/** Quire's public types and their Javadoc, as plain text, from the sources that its jars carry. */
public final class ApiDocs {
  private static final Map<String, String> SOURCES = Bundled.texts("sources");
  private static final List<Class<?>> FIRST = List.of(Quire.class, Frame.class, Expr.class);
  private static final List<Class<?>> TYPES =
      SOURCES.keySet().stream()
          .filter(file -> !file.endsWith("package-info.java"))
          .flatMap(file -> load(file.replaceFirst("\\.java$", "").replace('/', '.')))
          .sorted(Comparator.comparing(type -> FIRST.contains(type) ? FIRST.indexOf(type) : 9))
          .toList();
  private static final int MOST_TYPES = 3;
  private static final String INDENT = "    ";
  private static final Pattern MARKUP =
      Pattern.compile(
          "(?s)<pre>\\{@code\\s*?\n(.*?)\\s*}</pre>|\\{@\\w+\\s+((?:[^{}]++|\\{[^{}]*})*+)}|</?(\\w+)>");

  /** A declaration in a source file, and its Javadoc. */
  private record Declared(Tree tree, String comment) {}

  private ApiDocs() {}

  private static Stream<Class<?>> load(String name) {
    try {
      return withNested(Class.forName(name, false, ApiDocs.class.getClassLoader()))
          .toList()
          .stream();
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      // It needs a library that only tests have, or its source is left over from an earlier build.
      return Stream.of();
    }
  }

  private static Stream<Class<?>> withNested(Class<?> type) {
    return Modifier.isPublic(type.getModifiers())
        ? Stream.concat(
            Stream.of(type), Stream.of(type.getDeclaredClasses()).flatMap(ApiDocs::withNested))
        : Stream.of();
  }

  /** Returns every public type outside the internal packages. */
  public static List<Class<?>> types() {
    return TYPES;
  }

  /** Returns the type with a simple or qualified name, which may have type arguments. */
  static Optional<Class<?>> type(String name) {
    String plain = "." + name.replaceFirst("(?s)<.*", "").strip();
    return TYPES.stream()
        .filter(type -> ("." + type.getCanonicalName()).endsWith(plain))
        .min(Comparator.comparing(Class::isMemberClass));
  }

  /** Returns the names of all types and of their members. */
  static Stream<String> names() {
    return TYPES.stream()
        .flatMap(type -> Stream.concat(Stream.of(type.getSimpleName()), memberNames(type)))
        .distinct()
        .sorted();
  }

  private static Stream<Member> members(Class<?> type) {
    try {
      return Stream.concat(Stream.of(type.getMethods()), Stream.of(type.getFields()));
    } catch (NoClassDefFoundError ofAnOptionalLibrary) {
      return Stream.of();
    }
  }

  private static Stream<String> memberNames(Class<?> type) {
    return members(type)
        .filter(member -> member.getDeclaringClass().getName().startsWith("quire."))
        .map(Member::getName)
        .filter(name -> !name.matches("equals|hashCode|toString"))
        .distinct()
        .sorted();
  }

  /** Describes the type of a name, or else the members of that name in the likeliest types. */
  static Optional<String> anywhere(String name) {
    Optional<Class<?>> named = type(name);
    if (named.isPresent()) {
      return named.map(ApiDocs::overview);
    }
    List<Class<?>> owners =
        TYPES.stream().filter(type -> memberNames(type).anyMatch(name::equals)).toList();
    if (owners.isEmpty()) {
      return Optional.empty();
    }
    String text =
        owners.stream()
            .limit(MOST_TYPES)
            .map(owner -> describe(owner, name))
            .filter(one -> !one.isEmpty())
            .collect(Collectors.joining("\n\n"));
    String others =
        owners.stream()
            .skip(MOST_TYPES)
            .map(owner -> owner.getSimpleName() + "." + name)
            .collect(Collectors.joining(", "));
    return Optional.of(
        text + example(owners.get(0), name) + (others.isEmpty() ? "" : "\n\nSee also " + others));
  }

  /** Describes the methods or the constant of a name, wherever the type inherits them from. */
  static Optional<String> member(Class<?> owner, String name) {
    return Optional.of(describe(owner, name))
        .filter(text -> !text.isEmpty())
        .map(text -> text + example(owner, name))
        .or(() -> type(owner.getSimpleName() + "." + name).map(ApiDocs::overview));
  }

  private static String example(Class<?> owner, String name) {
    return ManualExamples.of(FIRST.contains(owner) ? "" : owner.getSimpleName(), name)
        .map(example -> "\n\nFrom the manual, " + example.page() + ":\n" + indented(example.code()))
        .orElse("");
  }

  private static String overview(Class<?> type) {
    String comment = declarations(type).stream().findFirst().map(Declared::comment).orElse("");
    String members =
        memberNames(type).collect(Collectors.joining(" ")).replaceAll("(.{1,92})(?: |$)", "$1\n");
    return (type.getCanonicalName() + "\n" + indented(plain(comment)) + "\n\n" + indented(members))
        .stripTrailing();
  }

  private static String describe(Class<?> owner, String name) {
    // By the types of the parameters, so that an override without a comment takes its parent's.
    Map<String, Declared> found = new LinkedHashMap<>();
    for (Class<?> type : ancestors(owner).distinct().toList()) {
      if (source(type).contains(name)) {
        for (Declared one : declarations(type)) {
          if (isPublic(one.tree(), type, name)) {
            found.merge(
                one.tree() instanceof MethodTree method
                    ? method.getParameters().stream().map(VariableTree::getType).toList().toString()
                    : name,
                one,
                (own, parent) ->
                    own.comment().isEmpty() ? new Declared(own.tree(), parent.comment()) : own);
          }
        }
      }
    }
    return found.values().stream()
        .map(one -> (signature(owner, one.tree()) + "\n" + indented(plain(one.comment()))).strip())
        .collect(Collectors.joining("\n\n"));
  }

  private static boolean isPublic(Tree tree, Class<?> type, String name) {
    if (tree instanceof MethodTree method && method.getName().contentEquals(name)) {
      String modifiers = method.getModifiers().getFlags().toString();
      return type.isInterface() ? !modifiers.contains("private") : modifiers.contains("public");
    }
    return tree instanceof VariableTree field
        && field.getName().contentEquals(name)
        && (type.isRecord() || field.getModifiers().getFlags().toString().contains("public"));
  }

  private static String signature(Class<?> owner, Tree tree) {
    String prefix = " " + owner.getSimpleName() + ".";
    if (tree instanceof MethodTree method) {
      return method.getParameters().stream()
          .map(parameter -> parameter.toString().replaceAll("@Nullable\\s*", ""))
          .collect(
              Collectors.joining(
                  ", ", method.getReturnType() + prefix + method.getName() + "(", ")"));
    }
    return ((VariableTree) tree).getType() + prefix + ((VariableTree) tree).getName();
  }

  private static Stream<Class<?>> ancestors(Class<?> type) {
    return Stream.concat(
        Stream.of(type),
        Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
            .flatMap(ApiDocs::ancestors));
  }

  private static String source(Class<?> type) {
    return SOURCES.getOrDefault(type.getNestHost().getName().replace('.', '/') + ".java", "");
  }

  /** Returns the declaration of a type, and then those of its members. */
  private static List<Declared> declarations(Class<?> type) {
    JavaFileObject file =
        new SimpleJavaFileObject(URI.create("text:/Source.java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public CharSequence getCharContent(boolean lenient) {
            return source(type);
          }
        };
    JavacTask task =
        (JavacTask)
            ToolProvider.getSystemJavaCompiler()
                .getTask(null, null, any -> {}, List.of("-proc:none"), null, List.of(file));
    List<TreePath> paths = new ArrayList<>();
    try {
      task.parse().forEach(unit -> find(new TreePath(unit), unit.getTypeDecls(), type, paths));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Trees trees = Trees.instance(task);
    return paths.stream()
        .map(
            path -> new Declared(path.getLeaf(), requireNonNullElse(trees.getDocComment(path), "")))
        .toList();
  }

  private static void find(
      TreePath parent, List<? extends Tree> members, Class<?> type, List<TreePath> found) {
    for (Tree member : members) {
      if (member instanceof ClassTree inner) {
        TreePath path = new TreePath(parent, inner);
        if (inner.getSimpleName().contentEquals(type.getSimpleName())) {
          found.add(path);
          inner.getMembers().forEach(one -> found.add(new TreePath(path, one)));
        } else {
          find(path, inner.getMembers(), type, found);
        }
      }
    }
  }

  /** Returns a comment without its markup. */
  private static String plain(String comment) {
    return MARKUP
        .matcher(comment.replaceAll("(?m)^ ", ""))
        .replaceAll(
            mark ->
                Matcher.quoteReplacement(
                    mark.group(1) != null
                        ? indented(mark.group(1))
                        : mark.group(2) != null
                            ? mark.group(2).replaceFirst("^#", "").replaceAll("(?<=\\w)#", ".")
                            : mark.group().equals("<li>") ? "- " : ""))
        .replaceAll("(?m)^@param (\\w+) ", "$1: ")
        .replaceAll("(?m)^@throws ", "Throws ")
        .replaceAll("(?m)^@return ", "Returns ")
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&amp;", "&")
        .strip();
  }

  private static String indented(String text) {
    return text.replaceAll("(?m)^(?=.)", INDENT);
  }
}
