package quire.io.parquet.internal;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.MessageType;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.NestedBatches;

/**
 * Takes a column of lists or structs apart into a chunk for each scalar in it, with the levels that
 * say where each value lies.
 */
final class LevelWriter {
  /** The values of a scalar, and its two levels, as bytes without a sign. */
  record Shreds(
      Chunk chunk, ByteArrayOutputStream repetitions, ByteArrayOutputStream definitions) {}

  /** The levels so far of some places. Each has a slot of a batch, or -1 where it has ended. */
  private static final class Places {
    final int[] slots;
    final byte[] repetitions;
    final byte[] definitions;
    int size;

    Places(int capacity) {
      slots = new int[capacity];
      repetitions = new byte[capacity];
      definitions = new byte[capacity];
    }

    void add(int slot, int repetition, int definition) {
      slots[size] = slot;
      repetitions[size] = (byte) repetition;
      definitions[size++] = (byte) definition;
    }
  }

  final List<Shreds> scalars = new ArrayList<>();
  private final Branch root;

  /** Creates a shredder for a schema of one field, which {@link Message#of} has made. */
  LevelWriter(MessageType alone, int rows, boolean dictionary) {
    root = Branch.of(alone).get(0);
    for (ColumnDescriptor column : alone.getColumns()) {
      Chunk chunk = new Chunk(column.getPrimitiveType().getPrimitiveTypeName(), rows, dictionary);
      scalars.add(new Shreds(chunk, new ByteArrayOutputStream(), new ByteArrayOutputStream()));
    }
  }

  void add(DataType type, Batch values) {
    Places rows = new Places(values.size);
    for (int i = 0; i < values.size; i++) {
      rows.add(i, 0, 0);
    }
    add(root, type, values, rows);
  }

  private void add(Branch branch, DataType type, Batch values, Places outer) {
    Places own = new Places(outer.size);
    for (int i = 0; i < outer.size; i++) {
      boolean ends = outer.slots[i] < 0 || values.isNull(outer.slots[i]);
      own.add(
          ends ? -1 : outer.slots[i],
          outer.repetitions[i],
          ends ? outer.definitions[i] : branch.levels.defined());
    }
    switch (branch.form) {
      case SCALAR -> {
        Shreds shreds = scalars.get(branch.position);
        shreds.chunk.add(values);
        shreds.repetitions.write(own.repetitions, 0, own.size);
        shreds.definitions.write(own.definitions, 0, own.size);
      }
      case STRUCT -> addFields(branch, type, values, own);
      default -> {
        Batch elements = new Batch();
        Places inner =
            expand(branch.levels.ofElement(), own, NestedBatches.elements(type, values, elements));
        if (branch.form == Branch.Form.MAP) {
          addFields(branch, type.element(), elements, inner);
        } else {
          add(branch.children.get(0), type.element(), elements, inner);
        }
      }
    }
  }

  private void addFields(Branch branch, DataType type, Batch structs, Places places) {
    Batch[] fields = NestedBatches.fields(type, structs);
    for (int i = 0; i < fields.length; i++) {
      add(branch.children.get(i), type.fields().get(i).type(), fields[i], places);
    }
  }

  private static Places expand(Branch.Levels element, Places lists, int[] offsets) {
    Places inner = new Places(lists.size + offsets[offsets.length - 1]);
    for (int i = 0; i < lists.size; i++) {
      int slot = lists.slots[i];
      if (slot < 0 || offsets[slot] == offsets[slot + 1]) {
        inner.add(-1, lists.repetitions[i], lists.definitions[i]);
      } else {
        for (int at = offsets[slot]; at < offsets[slot + 1]; at++) {
          inner.add(
              at,
              at == offsets[slot] ? lists.repetitions[i] : element.repetition(),
              element.defined());
        }
      }
    }
    return inner;
  }
}
