package quire.shell.internal;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jshell.SourceCodeAnalysis;
import quire.core.Cursor;
import quire.shell.internal.JavaText.Quoted;

/** Completes and explains what is being typed into a session. It runs none of it. */
public final class Assistant {
  private static final Pattern COMMAND = Pattern.compile("\\s*(/[a-z]*)( +|$)([^\n]*)");
  private static final Pattern TAKES_PATH =
      Pattern.compile("(read|write|open|load|save|cache|scratch)\\w*|of|get|resolve|File");

  private final Session session;
  private final SourceCodeAnalysis analysis;

  public Assistant(Session session) {
    this.session = session;
    analysis = session.shell().sourceCodeAnalysis();
  }

  /** Returns what could stand at the cursor in Java, or in a /command. */
  public Suggestions complete(String text, int cursor) {
    int line = text.lastIndexOf('\n', cursor - 1) + 1;
    Matcher command = COMMAND.matcher(text).region(line, cursor);
    if (command.matches()) {
      return completeCommand(command, text);
    }
    JavaText java = new JavaText(text);
    return java.stringAt(cursor)
        .map(string -> completeString(text, string, cursor))
        .orElseGet(() -> completeCode(text, cursor));
  }

  private Suggestions completeCommand(Matcher command, String text) {
    if (command.group(2).isEmpty()) {
      return Suggestions.of(
          command.start(1), Suggestions.matching(command.group(1), Interpreter.COMMANDS.stream()));
    }
    int start = command.start(3);
    String typed = command.group(3);
    return switch (command.group(1)) {
      case "/sql" ->
          completeSql(text.substring(start).lines().findFirst().orElse(""), typed.length())
              .shifted(start);
      case "/open", "/save" -> Suggestions.of(start, Nearby.paths(typed).stream());
      case "/help" -> Suggestions.of(start, Suggestions.matching(typed, ApiDocs.names()));
      default -> new Suggestions(start, List.of());
    };
  }

  /** Returns what could stand at the cursor in SQL, whose tables are the session's frames. */
  public Suggestions completeSql(String text, int cursor) {
    return SqlCompletion.at(session.tables(List.of()), text, cursor);
  }

  private Suggestions completeString(String text, Quoted string, int cursor) {
    JavaText java = new JavaText(text);
    String call = java.nameAt(java.openBracket(string.start()));
    String typed = text.substring(string.start(), cursor);
    if (call.equals("query")) {
      Suggestions sql = completeSql(string.written(), typed.length());
      return Suggestions.of(string.start() + sql.start(), escaped(sql.texts().stream()));
    }
    List<String> paths = escaped(Nearby.paths(typed).stream()).toList();
    List<String> columns = Suggestions.matching(typed, escaped(columns(text, string))).toList();
    boolean path = TAKES_PATH.matcher(call).matches();
    List<String> likely = path ? paths : columns;
    return Suggestions.of(
        string.start(),
        (likely.isEmpty() && !typed.isEmpty() ? path ? columns : paths : likely).stream());
  }

  private static Stream<String> escaped(Stream<String> texts) {
    return texts.map(text -> text.replaceAll("[\\\\\"]", "\\\\$0").replace("\n", "\\n"));
  }

  /**
   * Returns the columns of the frames and files in the snippet, or else in the text, or else of all
   * frames; and the names that the text gives with {@code as}.
   */
  private Stream<String> columns(String text, Quoted typed) {
    JavaText java = new JavaText(text.substring(0, typed.start()));
    Map<String, Cursor> frames = session.frames();
    List<Quoted> strings =
        java.strings().stream().filter(one -> one.end() < typed.start()).toList();
    List<String> columns = new ArrayList<>();
    for (int from : List.of(lastSnippet(text.substring(0, typed.start())), 0)) {
      if (columns.isEmpty()) {
        frames.forEach(
            (name, frame) -> {
              if (java.names(from).contains(name)) {
                columns.addAll(frame.schema().names());
              }
            });
        arguments(java, strings, "read\\w*")
            .filter(file -> file.start() >= from)
            .forEach(file -> columns.addAll(Nearby.columns(file.value())));
      }
    }
    if (columns.isEmpty()) {
      frames.values().forEach(frame -> columns.addAll(frame.schema().names()));
    }
    return Stream.concat(
        columns.stream(), arguments(java, strings, "as|rename").map(Quoted::value));
  }

  private static Stream<Quoted> arguments(JavaText java, List<Quoted> strings, String methods) {
    return strings.stream()
        .filter(one -> java.nameAt(java.openBracket(one.start())).matches(methods));
  }

  private Suggestions completeCode(String text, int cursor) {
    String typed = text.substring(0, cursor);
    int start = new JavaText(typed).nameStart(cursor);
    String context = declarations(typed) + typed.substring(lastSnippet(typed));
    Stream<String> known =
        analysis.completionSuggestions(context, context.length(), new int[1]).stream()
            .map(SourceCodeAnalysis.Suggestion::continuation);
    // JShell leaves out the methods that a type inherits from a class that is not public.
    Stream<String> inherited =
        receiver(typed, start).stream()
            .flatMap(type -> Stream.of(type.getMethods()))
            .filter(method -> !Modifier.isStatic(method.getModifiers()))
            .filter(method -> method.getName().startsWith(typed.substring(start)))
            .collect(
                Collectors.groupingBy(
                    Method::getName, Collectors.summingInt(Method::getParameterCount)))
            .entrySet()
            .stream()
            .map(method -> method.getKey() + (method.getValue() == 0 ? "()" : "("));
    return Suggestions.of(start, Stream.concat(known, inherited).sorted());
  }

  /** Returns the documentation of the name at the cursor, or else of the call that it is in. */
  public Optional<String> help(String text, int cursor) {
    JavaText java = new JavaText(text);
    return helpFor(text, cursor).or(() -> helpFor(text, java.openBracket(cursor)));
  }

  private Optional<String> helpFor(String text, int at) {
    JavaText java = new JavaText(text);
    String name = java.nameAt(at);
    int start = java.nameStart(at);
    if (name.isEmpty()) {
      return Optional.empty();
    }
    String typed = text.substring(0, start);
    Optional<String> receiver = java.receiver(start);
    Optional<Class<?>> owner = receiver.flatMap(ApiDocs::type).or(() -> receiver(typed, start));
    if (owner.isPresent()) {
      return ApiDocs.member(owner.get(), name).or(() -> signatures(typed + name));
    }
    if (receiver.isPresent()) {
      return signatures(typed + name).or(() -> ApiDocs.anywhere(name));
    }
    Cursor frame = session.frames().get(name);
    if (frame != null) {
      return Optional.of(
          frame.schema().fields().stream()
              .map(field -> "\n    " + field.name() + " " + field.type())
              .collect(Collectors.joining("", name + " has the columns", "")));
    }
    return ApiDocs.anywhere(name).or(() -> signatures(typed + name));
  }

  /** Returns what JShell knows of a name that is not Quire's. */
  private Optional<String> signatures(String typed) {
    String context = declarations(typed) + typed.substring(lastSnippet(typed));
    return Stream.of(context + "(", context)
        .map(
            text ->
                analysis.documentation(text, text.length(), false).stream()
                    .map(SourceCodeAnalysis.Documentation::signature)
                    .collect(Collectors.joining("\n")))
        .filter(lines -> !lines.isEmpty())
        .findFirst();
  }

  /** Returns the type of the expression before a name's dot, if it is one of Quire's. */
  private Optional<Class<?>> receiver(String typed, int nameStart) {
    return new JavaText(typed)
        .receiver(nameStart)
        .map(
            value ->
                "java.util.Optional.of(switch (0) { default -> { %s yield (%s\n); } }).get()"
                    .formatted(declarations(typed), value))
        .map(expression -> analysis.analyzeType(expression, expression.length()))
        .flatMap(ApiDocs::type);
  }

  /** Returns the variables that a text declares before its last snippet, which have not run yet. */
  private String declarations(String typed) {
    List<Integer> starts = Snippets.starts(analysis, typed);
    StringBuilder declared = new StringBuilder();
    for (int i = 0; i + 1 < starts.size(); i++) {
      String snippet = typed.substring(starts.get(i), starts.get(i + 1));
      if (snippet.matches("(?s)[\\w.<>, \\[\\]]+ \\w+\\s*=[^=].*")) {
        declared.append(snippet).append("\n;");
      }
    }
    return declared.toString();
  }

  private int lastSnippet(String typed) {
    List<Integer> starts = Snippets.starts(analysis, typed);
    return starts.isEmpty() ? 0 : starts.get(starts.size() - 1);
  }
}
