package quire.examples.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import quire.dsl.Expr;
import quire.dsl.Frame;
import quire.dsl.Quire;

/**
 * The five published workloads of DolphinDB's HDF5 plugin, beside h5py. Each file takes about 4 GB
 * and is deleted after its turn. Every cell is read: numbers are summed, and of text the greatest
 * value is taken. The answers must agree.
 *
 * <p>Usage: {@code examples/benchmark Hdf5Bench FOLDER [DIVISOR [WORKLOAD...]]}
 *
 * <p>The divisor shrinks the files. The property {@code quire.python} names a Python with h5py.
 */
public final class Hdf5Bench {
  private static final List<String> WORKLOADS =
      List.of("ints", "unsigned", "strings", "compounds", "arrays");
  private static final int REPEATS = 2;

  private Hdf5Bench() {}

  /**
   * Prints a line of seconds for each workload: the best of two runs, with the file in the page
   * cache.
   */
  public static void main(String[] args) throws IOException, InterruptedException {
    if (args.length == 0) {
      System.err.println("Usage: Hdf5Bench FOLDER [DIVISOR [WORKLOAD...]], of " + WORKLOADS);
      System.exit(2);
    }
    String divisor = args.length > 1 ? args[1] : "1";
    System.out.println("workload      GB   Quire  h5py (load)  h5py (load, reduce)  ratios");
    for (String workload : args.length > 2 ? List.of(args).subList(2, args.length) : WORKLOADS) {
      Path file = Files.createTempFile(Path.of(args[0]), workload, ".h5");
      try {
        python("make", file.toString(), workload, divisor);
        try (FileChannel written = FileChannel.open(file, StandardOpenOption.WRITE)) {
          written.force(true); // So that the disk is idle while the clock runs.
        }
        compare(workload, file);
      } finally {
        Files.delete(file);
      }
    }
  }

  private static void compare(String workload, Path file) throws IOException, InterruptedException {
    double quire = Double.MAX_VALUE;
    double load = Double.MAX_VALUE;
    double reduce = Double.MAX_VALUE;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
      long start = System.nanoTime();
      List<String> answer = summarise(Quire.read(file));
      quire = Math.min(quire, (System.nanoTime() - start) / 1e9);
      List<String> peer = python("read", file.toString());
      load = Math.min(load, Double.parseDouble(peer.get(0)));
      reduce = Math.min(reduce, Double.parseDouble(peer.get(1)));
      if (!answer.equals(peer.subList(2, peer.size()))) {
        throw new IllegalStateException(workload + ": Quire has " + answer + ", but h5py " + peer);
      }
    }
    System.out.printf(
        Locale.ROOT,
        "%-10s %5.1f %7.2f %12.2f %20.2f  %.2f, %.2f%n",
        workload,
        Files.size(file) / 1e9,
        quire,
        load,
        reduce,
        quire / load,
        quire / reduce);
  }

  private static List<String> summarise(Frame frame) {
    Expr[] aggregates =
        frame.schema().stream()
            .map(
                field ->
                    field.type().isNumeric() ? Quire.sum(field.name()) : Quire.max(field.name()))
            .toArray(Expr[]::new);
    return frame.agg(aggregates).get(0).values().stream()
        .map(
            value ->
                value instanceof Number number
                    ? Long.toString(number.longValue())
                    : String.valueOf(value))
        .toList();
  }

  /** Runs the script beside this class, and returns the words that it prints. */
  private static List<String> python(String... args) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(List.of(System.getProperty("quire.python", "python3"), "-"));
    command.addAll(List.of(args));
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    try (InputStream script = requireNonNull(Hdf5Bench.class.getResourceAsStream("hdf5.py"));
        OutputStream in = process.getOutputStream()) {
      script.transferTo(in);
    }
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException("Python failed; -Dquire.python=PATH names one that has h5py");
    }
    return List.of(output.strip().split(" ", -1));
  }
}
