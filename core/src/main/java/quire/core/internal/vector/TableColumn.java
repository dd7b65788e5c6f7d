package quire.core.internal.vector;

import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Series;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Types;
import quire.core.internal.data.Values;

/** One column of a table, as users see it. */
final class TableColumn implements Column {
  final Table table;
  final int position;

  TableColumn(Table table, int position) {
    this.table = table;
    this.position = position;
  }

  Vector vector() {
    return table.vector(position);
  }

  @Override
  public Field field() {
    return table.schema().get(position);
  }

  @Override
  public int size() {
    return table.size();
  }

  @Override
  @SuppressWarnings("NullAway") // It does not read nullable type arguments on JDK 17.
  public @Nullable Object get(int index) {
    return Values.get(type(), new Scan().seek(table.checkRow(index), 1).read(vector()), 0);
  }

  @Override
  @SuppressWarnings("NullAway") // It does not read nullable type arguments on JDK 17.
  public Iterator<@Nullable Object> iterator() {
    return Page.iterate(table.selectAt(position), (page, i) -> page.value(0, i));
  }

  @Override
  @SuppressWarnings("unchecked") // Checked here, and a series is only ever read.
  public <T> Series<@Nullable T> as(Class<T> javaClass) {
    Types.requireClass(field(), javaClass);
    return (Series<@Nullable T>) (Series<?>) this;
  }

  @Override
  public Column slice(int from, int to) {
    return table.selectAt(position).slice(from, to).column(0);
  }

  @Override
  public Column gather(int... indexes) {
    return table.selectAt(position).gather(indexes).column(0);
  }

  @Override
  public long[] toLongArray() {
    Types.require(field(), type().isInteger(), "an integer type");
    long[] array = new long[arrayLength()];
    forEachBatch(
        (scan, batch) -> System.arraycopy(batch.values, 0, array, scan.from(), batch.size));
    return array;
  }

  @Override
  public double[] toDoubleArray() {
    DataType type = type();
    Types.require(field(), type.isNumeric(), "a numeric type");
    double[] array = new double[arrayLength()];
    forEachBatch(
        (scan, batch) -> {
          for (int i = 0; i < batch.size; i++) {
            array[scan.from() + i] = Values.real(type, batch, i);
          }
        });
    return array;
  }

  private int arrayLength() {
    long most = Math.min(Integer.MAX_VALUE - 8, Runtime.getRuntime().maxMemory() / Long.BYTES);
    if (size() > most) {
      throw new QuireException(
          "Column '"
              + name()
              + "' has "
              + size()
              + " values, and an array in this heap holds at most "
              + most
              + "; take a slice at a time");
    }
    return size();
  }

  private void forEachBatch(BiConsumer<Scan, Batch> action) {
    for (Scan scan = new Scan().over(0, size()); scan.next(List.of(vector())); ) {
      Batch batch = scan.read(vector());
      for (int i = 0; batch.hasNulls && i < batch.size; i++) {
        if (batch.nulls[i]) {
          throw new QuireException(
              "Column '"
                  + name()
                  + "' is null in row "
                  + scan.row(i)
                  + ", which an array cannot hold; use fillNull or dropNulls first");
        }
      }
      action.accept(scan, batch);
    }
  }

  @Override
  public String toString() {
    return "Column " + field() + "; toList() computes its values";
  }
}
