package quire.shell.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.dsl.Expr;
import quire.dsl.Frame;
import quire.dsl.Quire;

/** In these texts, | is the cursor, ` a double quote, and ~ the folder of the files. */
class AssistantTest {
  @TempDir static Path folder;
  private static Session session;
  private static Assistant assistant;

  @BeforeAll
  static void start() throws IOException {
    Path sales =
        Files.writeString(folder.resolve("sales.csv"), "store,qty,unit price,order\na,1,2,3\n");
    Path shops = Files.writeString(folder.resolve("shops.csv"), "store,state\na,b\n");
    Files.createDirectory(folder.resolve("saved"));
    session = new Session();
    session.bind("Frame", "sales", Quire.read(sales));
    session.bind("Frame", "shops", Quire.read(shops));
    assistant = new Assistant(session);
  }

  private static <T> T at(String marked, BiFunction<String, Integer, T> ask) {
    String text = marked.replace('`', '"').replace("~", folder.toString());
    return ask.apply(text.replace("|", ""), text.indexOf('|'));
  }

  private static List<String> java(String marked) {
    return at(marked, assistant::complete).texts();
  }

  private static List<String> sql(String marked) {
    return at(marked, assistant::completeSql).texts();
  }

  private static String help(String marked) {
    return at(marked, assistant::help).orElseThrow();
  }

  @Test
  void columnsComeFromTheFramesAndFilesOfTheSnippet() {
    assertThat(java("sales.filter(col(`st|")).containsExactly("store");
    assertThat(java("sales.join(shops, `ST|`)")).containsExactly("store", "state");
    assertThat(java("sales.show();\nshops\n  .select(`|")).containsExactly("store", "state");
    assertThat(java("read(`~/shops.csv`).sort(`sta|")).containsExactly("state");
    assertThat(java("sales.with(lit(`)`).as(`total`)).sort(`t|")).containsExactly("total");
    assertThat(java("col(`un|")).containsExactly("unit price");
    assertThat(at("sales.drop(`unit p|", assistant::complete).start()).isEqualTo(12);
  }

  @Test
  void pathsAreCompleted() {
    assertThat(java("read(`~/sa|")).containsExactly(folder + "/sales.csv", folder + "/saved/");
    assertThat(java("/open ~/sh|")).containsExactly(folder + "/shops.csv");
    assertThat(sql("from '~/sh|")).containsExactly(folder + "/shops.csv'");
    assertThat(java("read(`~/missing/|")).isEmpty();
    assertThat(java("read(`\0|")).isEmpty();
  }

  @Test
  void everyVerbIsCompletedWhereverItIsDeclared() {
    for (Class<?> type : List.of(Frame.class, Expr.class)) {
      assertThat(java(type == Frame.class ? "sales.|" : "sales.filter(col(`a)`).|"))
          .map(text -> text.replaceAll("[()]", ""))
          .containsAll(
              Stream.of(type.getMethods())
                  .filter(method -> !Modifier.isStatic(method.getModifiers()))
                  .map(Method::getName)
                  .toList());
    }
    assertThat(java("var few = sales.head(3)\nfew\n  .leftJ|")).contains("leftJoin(");
    assertThat(java("ChronoUnit.DA|")).containsExactly("DAYS");
    assertThat(java("/va|")).containsExactly("/vars");
  }

  @Test
  void sqlKnowsTablesColumnsAndFunctions() {
    assertThat(sql("select * from s|")).startsWith("sales", "shops");
    assertThat(sql("select | from shops")).containsExactly("store", "state");
    assertThat(sql("from shops; select | from sales"))
        .containsExactly("store", "qty", "\"unit price\"", "\"order\"");
    assertThat(sql("select b.| from sales a join shops as b")).containsExactly("store", "state");
    assertThat(sql("select `un|` from sales")).containsExactly("unit price");
    assertThat(sql("select sta| from '~/shops.csv'")).startsWith("state").contains("starts_with");
    assertThat(sql("from '~/sho|")).singleElement().asString().endsWith("/shops.csv'");
    assertThat(sql("from '~/sho|'")).singleElement().asString().endsWith("/shops.csv");
    assertThat(sql("from sales WHE|")).contains("WHERE");
    assertThat(sql("from sales where store = 's|")).isEmpty();
    assertThat(java("/sql select q| from sales")).startsWith("qty");
    assertThat(java("Sql.query(`select sta| from '~/shops.csv'`)")).startsWith("state");
  }

  @Test
  void helpHasTheJavadocAndAnExample() {
    assertThat(help("sales.leftJ|oin(shops)"))
        .startsWith("Frame Frame.leftJoin(Cursor right, String... keys)\n    ")
        .containsPattern("From the manual, .*:\n.*leftJoin\\(")
        .doesNotContain("{@", "JoinVerbs");
    assertThat(help("sales.groupBy(`store`).split(|"))
        .contains("Grouped.split()", "group.b().write(");
    assertThat(help("col(`a`).str().split(`,`, |"))
        .contains("TextFunctions.split(", "The first is 0");
    assertThat(help("sales.filter(col(`qty`).gt|")).contains("Expr Expr.gt(");
    assertThat(help("Chart|")).contains("quire.plot.Chart", "Chart.line(sales", "heatMap");
    assertThat(help("sales|")).contains("unit price");
    assertThat(help("Math.abs(|")).contains("Math.abs(double");
    assertThatThrownBy(() -> new Interpreter(session).help("grupBy"))
        .hasMessage("There is no help for grupBy; the nearest is groupBy");
  }

  @Test
  void anyTextCanBeAskedAbout() {
    String text = "/* \uD83D\uDE00 */ .z(`x\\`).\n)]. 'c' ```\n`|";
    for (int cursor = 0; cursor < text.length(); cursor += 2) {
      String marked = text.substring(0, cursor) + "|" + text.substring(cursor).replace("|", "");
      assertThat(at(marked, assistant::complete).start()).isBetween(0, cursor);
      assertThat(at(marked, assistant::completeSql).start()).isBetween(0, cursor);
      assertThat(at(marked, assistant::help)).isEmpty();
    }
  }

  @Test
  void everyPublicTypeIsImported() {
    List<Class<?>> types =
        ApiDocs.types().stream()
            .filter(type -> !type.isMemberClass() && !type.getPackageName().equals("quire.shell"))
            .toList();
    assertThat(types).hasSizeGreaterThan(50).contains(Frame.class);
    String literals =
        types.stream()
            .map(type -> type.getSimpleName() + ".class")
            .collect(Collectors.joining(", ", "List.<Object>of(", ")"));
    assertThat(session.eval(literals).orElseThrow().object()).isEqualTo(types);
  }
}
