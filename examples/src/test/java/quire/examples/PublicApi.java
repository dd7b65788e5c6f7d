package quire.examples;

import static java.util.stream.Collectors.joining;

import com.tngtech.archunit.core.domain.JavaClass;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Lists what a program can rely on in each public type on the class path, a fact to a line. */
final class PublicApi {
  /** Starts a fact that asks something of programs. Those may be dropped, but not added. */
  static final String DUTY = "must implement ";

  /** Starts the fact that lists all that a switch or a pattern must cover, so it cannot grow. */
  static final String CASES = "consists of ";

  static final String OPEN = "open to subtypes";

  private PublicApi() {}

  /** Prints the baseline. Run it with a release on the class path. */
  public static void main(String[] args) {
    facts(false)
        .forEach(
            (type, facts) -> System.out.print(type + "\n" + String.join("\n", facts).indent(2)));
  }

  /**
   * Returns the facts of each type. A member of a public supertype is a fact of that type, and is
   * repeated only if {@code inherited}, which lets a released member move up.
   */
  static SortedMap<String, SortedSet<String>> facts(boolean inherited) {
    SortedMap<String, SortedSet<String>> all = new TreeMap<>();
    MainClasses.ALL.stream()
        .filter(type -> isOffered(type.getName()))
        .map(JavaClass::reflect)
        .filter(PublicApi::isPublic)
        .forEach(type -> all.put(type.getName(), facts(type, inherited)));
    return all;
  }

  private static SortedSet<String> facts(Class<?> type, boolean inherited) {
    SortedSet<String> facts = new TreeSet<>();
    boolean nested = Modifier.isStatic(type.getModifiers());
    facts.add(
        "a "
            + (nested ? "static " : "")
            + (type.isInterface() ? "interface" : "class")
            + variables(type.getTypeParameters()));
    List<String> cases = cases(type);
    if (!cases.isEmpty()) {
      facts.add(CASES + String.join(", ", cases));
    }
    boolean open = isOpen(type);
    if (open) {
      facts.add(OPEN);
      Stream.of(type.getMethods())
          .filter(method -> Modifier.isAbstract(method.getModifiers()))
          .forEach(
              method ->
                  facts.add(
                      DUTY + method.getName() + parameters(method, method.getParameterTypes())));
    }
    for (Class<?> owner : lineage(type, new LinkedHashSet<>())) {
      Stream.concat(
              Stream.of(owner.getGenericInterfaces()),
              Stream.ofNullable(owner.getGenericSuperclass()))
          .filter(
              parent ->
                  parent != Object.class
                      && isPublic(raw(parent))
                      && (inherited || owner == type || !isPublic(owner)))
          .forEach(parent -> facts.add("extends " + name(parent)));
      if (inherited || owner == type || !isPublic(owner)) {
        Stream.of(owner.getDeclaredFields())
            .filter(PublicApi::isVisible)
            .forEach(field -> facts.add(field(field)));
        Stream.of(owner.getDeclaredMethods())
            .filter(PublicApi::isVisible)
            .filter(
                method ->
                    owner == type
                        || !(owner.isInterface() && Modifier.isStatic(method.getModifiers())))
            .forEach(method -> facts.add(signature(method, open)));
      }
    }
    Stream.of(type.getDeclaredConstructors())
        .filter(PublicApi::isVisible)
        .forEach(
            made ->
                facts.add(
                    (Modifier.isAbstract(type.getModifiers()) ? "abstract " : "")
                        + signature(made, open)));
    return facts;
  }

  /** Returns an enum's constants, a record's components, or the subtypes that programs can name. */
  private static List<String> cases(Class<?> type) {
    if (type.isEnum()) {
      return Stream.of(type.getEnumConstants()).map(each -> ((Enum<?>) each).name()).toList();
    }
    if (type.isRecord()) {
      return Stream.of(type.getRecordComponents()).map(RecordComponent::getName).toList();
    }
    return type.isSealed() && Stream.of(type.getPermittedSubclasses()).allMatch(PublicApi::isPublic)
        ? Stream.of(type.getPermittedSubclasses()).map(PublicApi::name).sorted().toList()
        : List.of();
  }

  private static Set<Class<?>> lineage(Class<?> type, Set<Class<?>> found) {
    if (type != null && found.add(type)) {
      lineage(type.getSuperclass(), found);
      Stream.of(type.getInterfaces()).forEach(parent -> lineage(parent, found));
    }
    return found;
  }

  private static String field(Field field) {
    String text = modifiers(field, true) + name(field.getGenericType()) + " " + field.getName();
    // A compiler copies the value of a constant into the program.
    boolean constant =
        text.contains("static final ")
            && (field.getType().isPrimitive() || field.getType() == String.class);
    try {
      return constant && field.trySetAccessible() ? text + " = " + field.get(null) : text;
    } catch (IllegalAccessException e) {
      throw new AssertionError(e);
    }
  }

  private static String signature(Executable code, boolean open) {
    String thrown =
        Stream.of(code.getGenericExceptionTypes())
            .map(PublicApi::name)
            .sorted()
            .collect(joining(", "));
    return modifiers(code, open)
        + (variables(code.getTypeParameters()) + " ").stripLeading()
        + (code instanceof Method method
            ? name(method.getGenericReturnType()) + " " + method.getName()
            : "new")
        + parameters(code, code.getGenericParameterTypes())
        + (thrown.isEmpty() ? "" : " throws " + thrown);
  }

  private static String parameters(Executable code, Type[] types) {
    String text = Stream.of(types).map(PublicApi::name).collect(joining(", ", "(", ")"));
    return code.isVarArgs() ? text.replace("[])", "...)") : text;
  }

  private static String modifiers(Member member, boolean finalMatters) {
    int shown = Modifier.PROTECTED | Modifier.STATIC | (finalMatters ? Modifier.FINAL : 0);
    return (Modifier.toString(member.getModifiers() & shown) + " ").stripLeading();
  }

  private static String variables(TypeVariable<?>[] variables) {
    return variables.length == 0
        ? ""
        : Stream.of(variables)
            .map(
                variable ->
                    variable
                        + Stream.of(variable.getBounds())
                            .map(PublicApi::name)
                            .collect(joining(" & ", " extends ", ""))
                            .replaceFirst(" extends Object$", ""))
            .collect(joining(", ", "<", ">"));
  }

  private static String name(Type type) {
    return type.getTypeName()
        .replaceAll("\\b(java\\.(lang|util)|quire\\.(core|dsl))\\.(?=[A-Z])", "");
  }

  private static Class<?> raw(Type type) {
    return type instanceof ParameterizedType generic ? raw(generic.getRawType()) : (Class<?>) type;
  }

  private static boolean isOpen(Class<?> type) {
    return !Modifier.isFinal(type.getModifiers())
        && !type.isSealed()
        && (type.isInterface()
            || Stream.of(type.getDeclaredConstructors()).anyMatch(PublicApi::isVisible));
  }

  private static boolean isVisible(Member member) {
    return (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
        && !member.isSynthetic();
  }

  private static boolean isPublic(Class<?> type) {
    return Modifier.isPublic(type.getModifiers())
        && isOffered(type.getName())
        && (type.getEnclosingClass() == null || isPublic(type.getEnclosingClass()));
  }

  private static boolean isOffered(String name) {
    return !name.contains(".internal.") && !name.startsWith("quire.examples.");
  }
}
