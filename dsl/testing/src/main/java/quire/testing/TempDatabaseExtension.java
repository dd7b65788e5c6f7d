package quire.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;
import quire.io.db.Database;
import quire.io.internal.FileErrors;

/** Supplies what {@link TempDatabase} marks. */
final class TempDatabaseExtension implements ParameterResolver, BeforeEachCallback {
  /** JUnit closes the one kind of resource before 5.13, and the other since. */
  @SuppressWarnings("deprecation")
  private record Folder(Path path)
      implements AutoCloseable, ExtensionContext.Store.CloseableResource {
    @Override
    public void close() throws IOException {
      PathUtils.deleteDirectory(path);
    }
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.isAnnotated(TempDatabase.class);
  }

  @Override
  public Database resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return create(context);
  }

  @Override
  public void beforeEach(ExtensionContext context) throws IllegalAccessException {
    for (Object test : context.getRequiredTestInstances().getAllInstances()) {
      for (var field : AnnotationSupport.findAnnotatedFields(test.getClass(), TempDatabase.class)) {
        field.setAccessible(true);
        field.set(test, create(context));
      }
    }
  }

  private static Database create(ExtensionContext context) {
    try {
      Path path = Files.createTempDirectory("quire-db");
      context
          .getStore(ExtensionContext.Namespace.create(TempDatabase.class))
          .put(path, new Folder(path));
      return Database.open(path);
    } catch (IOException e) {
      throw FileErrors.of("create", "a temporary folder", e);
    }
  }
}
