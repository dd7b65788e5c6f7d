package quire.sql.internal.bind;

import java.util.List;
import quire.dsl.Frame;

/**
 * The lazy result of a query.
 *
 * @param labels what SQL calls the columns; where these repeat, the frame's names end in _1, _2
 */
public record Bound(Frame frame, List<String> labels) {}
