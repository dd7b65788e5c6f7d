package quire.examples;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import quire.core.DataType;
import quire.core.internal.data.TypeKind;

/** Holds the modules to the structure in docs/architecture.md. */
class ArchitectureTest {
  private static final JavaClasses ALL = MainClasses.ALL;
  private static final String[] FORMATS = {
    "quire.io.hdf5..",
    "quire.io.parquet..",
    "quire.io.orc..",
    "quire.io.arrow..",
    "quire.io.json..",
    "quire.io.excel..",
    "quire.io.hdfs..",
    "quire.io.spark.."
  };

  @Test
  void dependenciesPointOneWay() {
    List<String> layers =
        List.of("core", "io", "dsl", "testing", "plot", "shell", "jupyter", "examples");
    for (int i = 0; i < layers.size() - 1; i++) {
      String[] above =
          layers.stream().skip(i + 1).map(layer -> "quire." + layer + "..").toArray(String[]::new);
      noClasses()
          .that()
          .resideInAPackage("quire." + layers.get(i) + "..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(above)
          .check(ALL);
    }
  }

  @Test
  void theEnginesPackagesAreLayersWithNoCycles() {
    List<String> layers =
        List.of(
            "data",
            "runtime",
            "store",
            "vector",
            "function",
            "operator",
            "plan",
            "optimize",
            "exec");
    String[] packages =
        layers.stream().map(layer -> "quire.core.internal." + layer + "..").toArray(String[]::new);
    classes()
        .that()
        .resideInAPackage("quire.core.internal..")
        .should()
        .resideInAnyPackage(packages)
        .check(ALL);
    for (int i = 0; i < packages.length - 1; i++) {
      noClasses()
          .that()
          .resideInAPackage(packages[i])
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(Arrays.copyOfRange(packages, i + 1, packages.length))
          .check(ALL);
    }
    slices().matching("quire.core.internal.(**)").should().beFreeOfCycles().check(ALL);
  }

  @Test
  void whatUsersAddNeedsOnlyLightLibraries() {
    classes()
        .that(
            resideInAnyPackage("quire.core..", "quire.io..", "quire.dsl..")
                .and(not(resideInAnyPackage(FORMATS))))
        .should()
        .onlyDependOnClassesThat(
            resideInAnyPackage(
                    "",
                    "java..",
                    "javax.sql..",
                    "quire..",
                    "org.jspecify..",
                    "io.vavr..",
                    "it.unimi.dsi.fastutil..",
                    "org.eclipse.collections..",
                    "org.apache.commons.csv..",
                    "org.apache.commons.io..",
                    "ch.randelshofer..",
                    "io.airlift.compress..",
                    // These are optional dependencies.
                    "org.ejml..",
                    "javax.measure..",
                    "tech.units..")
                .and(not(resideInAnyPackage(FORMATS))))
        .check(ALL);
  }

  /** A nested class is left out, since it goes by the name of the class around it. */
  @Test
  void noTwoClassesShareAName() {
    Map<String, List<String>> byName =
        ALL.stream()
            .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
            .collect(groupingBy(JavaClass::getSimpleName, mapping(JavaClass::getName, toList())));
    assertThat(byName.values()).isNotEmpty().filteredOn(names -> names.size() > 1).isEmpty();
  }

  @Test
  void framesKnowNoBytes() {
    noClasses()
        .that()
        .resideInAPackage("quire.dsl..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.nio", "java.nio.channels", "quire.io.internal.*..")
        .check(ALL);
  }

  @Test
  void oneClassMakesEveryMapping() {
    noClasses()
        .that()
        .doNotHaveSimpleName("Mappings")
        .and()
        .resideOutsideOfPackage("quire.examples..")
        .should()
        .callMethod(FileChannel.class, "map", FileChannel.MapMode.class, long.class, long.class)
        .check(ALL);
  }

  /** The public {@code kind()} refuses lists and structs. */
  @Test
  void onlyTypeKindAsksATypeForItsKind() {
    assertThat(ALL.get(DataType.class).getMethod("kind").getAccessesToSelf())
        .extracting(access -> access.getOriginOwner().getName())
        .containsOnly(TypeKind.class.getName());
  }

  @Test
  void nothingNeedsFlagsOrTheInternalsOfTheJdk() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("sun..", "jdk.internal..", "jdk.incubator..")
        .check(ALL);
  }

  @Test
  void publicSignaturesShowNothingInternal() {
    var hidden = resideInAPackage("..internal..").or(resideInAPackage("it.unimi.."));
    List<JavaMember> promised =
        ALL.stream()
            .filter(type -> isPromised(type) && !hidden.test(type))
            .flatMap(type -> type.getMembers().stream())
            .filter(
                member ->
                    member.getModifiers().contains(JavaModifier.PUBLIC)
                        && !member.getModifiers().contains(JavaModifier.SYNTHETIC))
            .toList();
    assertThat(promised).isNotEmpty();
    assertThat(promised)
        .filteredOn(member -> member.getAllInvolvedRawTypes().stream().anyMatch(hidden))
        .isEmpty();
  }

  private static boolean isPromised(JavaClass type) {
    return type.getModifiers().contains(JavaModifier.PUBLIC)
        && type.getEnclosingClass().map(ArchitectureTest::isPromised).orElse(true);
  }
}
