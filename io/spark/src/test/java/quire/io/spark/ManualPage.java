package quire.io.spark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.apache.spark.sql.SparkSession;

/** Runs the blocks of Java in {@code docs/cluster.md}, as the body of one method. */
final class ManualPage {
  private static final Pattern BLOCK = Pattern.compile("(?s)```java cluster\n(.*?)```");
  private static final Pattern IMPORT = Pattern.compile("(?m)^import .*");

  private ManualPage() {}

  /** Takes a function that puts the test's places in the code, for those of the page. */
  static void run(SparkSession spark, UnaryOperator<String> places) throws Exception {
    String page = Files.readString(Path.of(System.getProperty("quire.root"), "docs/cluster.md"));
    String code = BLOCK.matcher(page).results().map(block -> block.group(1)).collect(joining());
    String source =
        """
        import static quire.dsl.Quire.*;
        import java.util.*;
        import quire.dsl.*;
        %s
        public class ClusterPage {
          public static void run(org.apache.spark.sql.SparkSession spark) { %s }
        }
        """
            .formatted(
                IMPORT.matcher(code).results().map(line -> line.group()).collect(joining()),
                places.apply(IMPORT.matcher(code).replaceAll("")));
    // Among the tests' classes the executors find its lambdas.
    Path classes =
        Path.of(ManualPage.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Path file = Files.writeString(classes.resolveSibling("ClusterPage.java"), source);
    String[] call = {"-proc:none", "-d", classes.toString(), file.toString()};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, call)).isZero();
    Class.forName("ClusterPage").getMethod("run", SparkSession.class).invoke(null, spark);
  }
}
