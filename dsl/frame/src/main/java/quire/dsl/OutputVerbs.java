package quire.dsl;

import java.nio.file.Path;
import java.util.List;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.core.internal.exec.Executor;
import quire.core.internal.exec.Profile;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.plan.Query;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Table;
import quire.dsl.internal.NumberGrid;
import quire.dsl.internal.ResultCache;
import quire.dsl.internal.Term;
import quire.dsl.internal.records.ToRecords;
import quire.dsl.internal.render.Glimpse;
import quire.dsl.internal.render.Render;
import quire.dsl.internal.render.Terminal;
import quire.io.Format;
import quire.io.Formats;

/** The ways to compute a {@link Frame}, and to save, print or describe what comes out. */
interface OutputVerbs {
  /**
   * @hidden
   */
  @SuppressWarnings("InvalidBlockTag")
  abstract class Layer extends ShapeVerbs.Layer {
    Layer(Query query, Term term) {
      super(query, term);
    }

    /**
     * Copies the rows into records, whose components may be any that {@link Frame#ofRecords} takes.
     * They match columns by name, so that {@code unitPrice} finds {@code unit_price} if no column
     * has its very name. A number is converted as by {@link Expr#cast}, and null in a primitive
     * component is an error.
     */
    public <R extends Record> List<R> toRecords(Class<R> type) {
      return ToRecords.toList(table(), type);
    }

    /** Copies numbers and BOOLs into an array for each row. A null is an error. */
    public double[][] toDoubles() {
      return new NumberGrid(table()).rows();
    }

    /** Copies numbers and BOOLs into one array, row after row. A null is an error. */
    public float[] toFloats() {
      return new NumberGrid(table()).floats();
    }

    /**
     * Computes every cell now, into the heap or into scratch. The result is a source of its own.
     */
    public Frame materialize() {
      return Frame.of(Materializer.table(table()));
    }

    /** Replaces a file or a URL atomically, in the format of its extension. */
    public void write(String location) {
      Formats.write(table(), location);
    }

    /** Replaces a file atomically, in the format of its extension. */
    public void write(Path file) {
      Formats.write(table(), file);
    }

    /** Replaces a file or a URL atomically, in a format. */
    public void write(String location, Format format) {
      Formats.write(table(), location, format);
    }

    /** Replaces a file atomically, in a format. */
    public void write(Path file, Format format) {
      Formats.write(table(), file, format);
    }

    /**
     * Replaces a folder with a file for each combination of the keys' values, as in {@code
     * year=2024/month=1/part-0.parquet}. If that fails, the old folder is untouched.
     */
    public void writePartitioned(String folder, Format format, String... keys) {
      Formats.writePartitioned(self(), folder, format, keys);
    }

    /** As {@link #writePartitioned(String, Format, String...)}. */
    public void writePartitioned(Path folder, Format format, String... keys) {
      Formats.writePartitioned(self(), folder, format, keys);
    }

    /** Returns a SHA-256 of the names, types and values. A volume has it stored. */
    public String digest() {
      return Digests.of(table());
    }

    /** Returns whether another table has the same names, types and values, in the same order. */
    public boolean contentEquals(Cursor other) {
      return schema().names().equals(other.schema().names())
          && schema().types().equals(other.schema().types())
          && table().extent().rowCount() == Table.of(other).extent().rowCount()
          && digest().equals(Digests.of(Table.of(other)));
    }

    /** Returns this frame as an expression whose leaves are the digests of its sources. */
    public String explain() {
      return term.toString();
    }

    /**
     * Returns what will run when this frame is read: an operator on each line, with the rows that
     * it is expected to give, and the columns that each source is asked for. To order joins it
     * samples their sources, and computes those that are used twice. The text may change between
     * releases.
     */
    public String plan() {
      return Profile.plan(query);
    }

    /**
     * Computes every cell, and returns a row for each operator of the {@link #plan}: its rows, the
     * milliseconds and the bytes that it took, and the blocks that it skipped.
     */
    public Frame profile() {
      return Frame.of(Profile.run(query));
    }

    /**
     * Stores this frame in a folder under the digest of {@link #explain}, or opens what the same
     * chain over the same data has stored there before.
     *
     * @throws QuireException if the chain has a lambda, which has no name to be stored under
     */
    public Frame cache(Path folder) {
      if (term.hasLambda()) {
        throw new QuireException(
            "This chain has a lambda, so it has no name to be cached under; give it one with cache(folder, key), and change the key when the lambda changes");
      }
      return cache(folder, "");
    }

    /** As {@link #cache(Path)}, with a key that stands for the chain's lambdas. */
    public Frame cache(Path folder, String key) {
      return new Frame(
          Query.of("Scan", ResultCache.open(folder, table(), term, key), List.of()),
          term.hasLambda() ? term.step("cache", key) : term);
    }

    /** Prints the types, the shape, and the first and last rows. */
    public void show() {
      System.out.println(Render.text(table()));
    }

    /** Prints up to {@code rows} rows, half from each end. */
    public void show(int rows) {
      System.out.println(toText(rows));
    }

    /** Prints a line for each column, however many: its name, its type and its first values. */
    public void glimpse() {
      System.out.println(Glimpse.of(table(), Terminal.width()));
    }

    /** Returns what {@link #show(int)} prints. */
    public String toText(int rows) {
      return Render.text(table(), checkCount(rows));
    }

    /** Returns up to {@code rows} rows as a Markdown table. */
    public String toMarkdown(int rows) {
      return Render.markdown(table(), checkCount(rows));
    }

    /** Returns up to {@code rows} rows as an HTML table. */
    public String toHtml(int rows) {
      return Render.html(table(), checkCount(rows));
    }

    /** Returns the first rows if they are at hand, and otherwise the schema. It never computes. */
    @Override
    public String toString() {
      return Render.summary(Executor.table(query));
    }
  }
}
