package quire.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** A PostgreSQL server of the tests' own on a free loopback port, started on first use. */
final class Postgres implements AutoCloseable {
  // The server refuses to run as root.
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  private final Optional<Path> programs = programs();
  private final String password = UUID.randomUUID().toString();
  private Path home;
  private int port;
  private int schemas;

  private static Optional<Path> programs() {
    File[] debian = new File("/usr/lib/postgresql").listFiles();
    return Stream.concat(
            Stream.of(debian == null ? new File[0] : debian).map(each -> each + "/bin"),
            Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator)))
        .map(Path::of)
        .filter(folder -> Files.isExecutable(folder.resolve("initdb")))
        .findFirst();
  }

  /** Connects to an empty schema, or skips the test where PostgreSQL is not installed. */
  Connection connect() throws SQLException {
    assumeTrue(programs.isPresent(), "PostgreSQL is not installed");
    if (home == null) {
      start();
    }
    Connection connection =
        DriverManager.getConnection(
            "jdbc:postgresql://127.0.0.1:" + port + "/postgres", "quire", password);
    try (Statement statement = connection.createStatement()) {
      statement.execute("create schema s%d; set search_path to s%<d".formatted(++schemas));
    }
    return connection;
  }

  private void start() {
    try {
      home = Files.createTempDirectory("quire-postgres");
      Files.writeString(home.resolve("password"), password);
      if (ROOT) {
        var user =
            home.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody");
        Files.setOwner(home, user);
        Files.setOwner(home.resolve("password"), user);
      }
      run(
          "initdb",
          "-N",
          "-Uquire",
          "-Ascram-sha-256",
          "--pwfile=password",
          "-EUTF8",
          "--no-locale");
      try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
        port = free.getLocalPort();
      }
      run("pg_ctl", "-w", "-l", "log", "-o", "-F -h 127.0.0.1 -k '' -p " + port, "start");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void run(String program, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    if (ROOT) {
      command.addAll(List.of("runuser", "-u", "nobody", "--"));
    }
    command.addAll(List.of(programs.orElseThrow().resolve(program).toString(), "-D", "data"));
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command).directory(home.toFile()).redirectErrorStream(true).start();
    String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.onExit().join().exitValue()).as(said).isZero();
  }

  @Override
  public void close() throws IOException {
    if (home != null) {
      run("pg_ctl", "-w", "-m", "immediate", "stop");
      PathUtils.deleteDirectory(home);
    }
  }
}
