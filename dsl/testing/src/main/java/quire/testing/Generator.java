package quire.testing;

import it.unimi.dsi.fastutil.HashCommon;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.Column;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Types;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.dsl.Frame;

/**
 * Makes frames of any size from a schema. A cell is a function of the seed, its column's name and
 * its row, so a frame takes no memory, is the same on every machine, and starts with every shorter
 * one. Generators are immutable: each option returns a new one.
 *
 * <pre>{@code
 * generate("id:LONG | price:DOUBLE").seed(7).nulls(0.1).edges(0.05).rows(1_000_000)
 * }</pre>
 */
public final class Generator {
  /** What one column is drawn from. */
  private record Recipe(double nulls, double edges, @Nullable LongFunction<Object> values) {}

  private final Schema schema;
  private final long seed;
  private final List<Recipe> recipes;

  Generator(Schema schema) {
    this(schema, 0, Collections.nCopies(schema.size(), new Recipe(0, 0, null)));
  }

  private Generator(Schema schema, long seed, List<Recipe> recipes) {
    this.schema = schema;
    this.seed = seed;
    this.recipes = recipes;
  }

  /** Sets the seed, which is 0 at first. */
  public Generator seed(long newSeed) {
    return new Generator(schema, newSeed, recipes);
  }

  /** Sets the share of nulls, from 0 to 1, in the named columns, or in all if none is named. */
  public Generator nulls(double rate, String... columns) {
    requireRate(rate);
    return change(recipe -> new Recipe(rate, recipe.edges(), recipe.values()), columns);
  }

  /**
   * Sets the share of edge values among those that are not null, in the named columns or in all:
   * the type's extremes, zeros, NaN, leap days, text that is empty, long or needs quoting, and
   * lists and structs of those or of nulls.
   */
  public Generator edges(double rate, String... columns) {
    requireRate(rate);
    return change(recipe -> new Recipe(recipe.nulls(), rate, recipe.values()), columns);
  }

  /** Draws a column evenly from these values, which its type must hold. */
  public Generator oneOf(String column, Object... values) {
    if (values.length == 0) {
      throw new QuireException("oneOf needs at least one value for column '" + column + "'");
    }
    Column choices = Column.of(column, schema.field(column).type(), List.of(values));
    List<Object> list = choices.stream().map(Objects::requireNonNull).toList();
    return draw(column, random -> Samples.pick(list, random));
  }

  /** Draws a numeric column evenly from {@code from} (inclusive) to {@code to} (exclusive). */
  public Generator range(String column, long from, long to) {
    Field field = schema.field(column);
    Types.require(field, field.type().isNumeric(), "a numeric type");
    if (from >= to) {
      throw new QuireException("The range " + from + " to " + to + " holds no value");
    }
    return draw(column, random -> Samples.between(field.type(), from, to, random));
  }

  /** Draws a DATE column evenly from {@code from} (inclusive) to {@code to} (exclusive). */
  public Generator range(String column, LocalDate from, LocalDate to) {
    Types.requireClass(schema.field(column), LocalDate.class);
    long days = to.toEpochDay() - from.toEpochDay();
    if (days <= 0) {
      throw new QuireException("The range " + from + " to " + to + " holds no value");
    }
    return draw(column, random -> from.plusDays(Math.floorMod(random, days)));
  }

  /** Returns a lazy frame of this many rows. */
  public Frame rows(int count) {
    if (count < 0) {
      throw new QuireException("A frame cannot have " + count + " rows");
    }
    List<Vector> vectors = IntStream.range(0, schema.size()).mapToObj(this::vector).toList();
    return Frame.of(new Table(schema, vectors, count));
  }

  private Vector vector(int position) {
    Field field = schema.get(position);
    Recipe recipe = recipes.get(position);
    LongFunction<Object> values =
        Objects.requireNonNullElse(recipe.values(), Samples.ordinary(field.type()));
    List<Object> edges = Samples.edges(field.type());
    long start = field.name().chars().asLongStream().reduce(mix(seed), (a, b) -> mix(a + b));
    return Columns.vector(
        field,
        row -> {
          long random = mix(start + mix(row));
          if (Samples.fraction(mix(random + 1)) < recipe.nulls()) {
            return null;
          }
          return Samples.fraction(mix(random + 2)) < recipe.edges()
              ? Samples.pick(edges, random)
              : values.apply(random);
        });
  }

  static long mix(long bits) {
    return HashCommon.murmurHash3(bits + 0x9E3779B97F4A7C15L);
  }

  private Generator draw(String column, LongFunction<Object> values) {
    return change(recipe -> new Recipe(recipe.nulls(), recipe.edges(), values), column);
  }

  private Generator change(UnaryOperator<Recipe> change, String... columns) {
    List<Recipe> changed = new ArrayList<>(recipes);
    for (String column : columns.length == 0 ? schema.names() : List.of(columns)) {
      int position = schema.indexOf(column);
      changed.set(position, change.apply(changed.get(position)));
    }
    return new Generator(schema, seed, changed);
  }

  private static void requireRate(double rate) {
    if (!(rate >= 0 && rate <= 1)) {
      throw new QuireException("A rate is from 0 to 1, not " + rate);
    }
  }
}
