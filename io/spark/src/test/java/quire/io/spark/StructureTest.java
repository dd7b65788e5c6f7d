package quire.io.spark;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Set;
import org.junit.jupiter.api.Test;
import quire.core.DataType;

/** Holds this module to a rule of {@code ArchitectureTest}, which has no Spark to see it with. */
class StructureTest {
  @Test
  void nothingAsksATypeForItsPublicKind() {
    JavaClasses own =
        new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("quire.spark", "quire.io.spark");
    assertThat(own.stream().map(JavaClass::getAccessesFromSelf).flatMap(Set::stream))
        .filteredOn(access -> access.getTargetOwner().isEquivalentTo(DataType.class))
        .isNotEmpty()
        .noneMatch(access -> access.getName().equals("kind"));
  }
}
