package quire.shell.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The texts that the build puts into the jars for help: public sources, and the manual. */
final class Bundled {
  private Bundled() {}

  /** Returns the files of a folder in all jars, by their paths within it. */
  static Map<String, String> texts(String name) {
    String folder = "META-INF/quire/" + name;
    Map<String, String> texts = new TreeMap<>();
    try {
      for (URL url : Collections.list(Bundled.class.getClassLoader().getResources(folder))) {
        if (url.openConnection() instanceof JarURLConnection jar) {
          try (FileSystem files = FileSystems.newFileSystem(Path.of(jar.getJarFileURL().toURI()))) {
            read(files.getPath(folder), texts);
          }
        } else {
          read(Path.of(url.toURI()), texts);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
    return texts;
  }

  private static void read(Path folder, Map<String, String> texts) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        texts.put(folder.relativize(file).toString().replace('\\', '/'), Files.readString(file));
      }
    }
  }
}
