package quire.dsl;

import org.jspecify.annotations.Nullable;

/** One value of a frame, which may be null, with the positions of its row and its column. */
public record FrameCell(int row, int column, @Nullable Object value) {}
