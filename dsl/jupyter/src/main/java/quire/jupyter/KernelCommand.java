package quire.jupyter;

import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import org.dflib.jjava.jupyter.kernel.KernelConnectionProperties;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import quire.core.QuireException;
import quire.shell.internal.Interpreter;

/** {@code quire kernel}. The shell's module finds this class by its name. */
@Command(
    name = "kernel",
    description = "Registers and runs the Jupyter kernel.",
    footer = "  quire kernel install")
final class KernelCommand {
  @Command(
      description =
          "Registers the kernel with Jupyter, as quire. It keeps JAVA_HOME and JAVA_OPTS.",
      footer = "  JAVA_OPTS=-Xmx8g quire kernel install")
  void install(
      @Option(
              names = "--prefix",
              paramLabel = "DIR",
              description =
                  "a Python or conda environment to install into; by default for the user")
          @Nullable Path prefix) {
    Path data =
        prefix == null
            ? KernelSpec.dataFolder(System.getenv(), System.getProperty("os.name"))
            : prefix.resolve("share").resolve("jupyter");
    System.out.println("Installed the kernel quire in " + KernelSpec.install(data));
  }

  @Command(
      description = "Runs the kernel. Jupyter calls this.",
      footer = "  quire kernel run kernel-1234.json")
  void run(@Parameters(paramLabel = "FILE", description = "Jupyter's connection file") String file)
      throws IOException, GeneralSecurityException, InterruptedException {
    KernelConnectionProperties ports;
    try {
      ports = KernelConnectionProperties.parse(Interpreter.load(file));
    } catch (JsonParseException e) {
      ports = null;
    }
    if (ports == null || ports.getIp() == null || ports.getTransport() == null) {
      throw new QuireException(file + " is not a connection file of Jupyter");
    }
    new QuireKernel().serve(ports);
  }
}
