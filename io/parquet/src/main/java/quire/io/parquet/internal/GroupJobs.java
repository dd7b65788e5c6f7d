package quire.io.parquet.internal;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Parallel;

/** Small jobs for each row group, such as parsing a header, which add up in a large file. */
final class GroupJobs {
  private static final int PER_TASK = 64;

  private GroupJobs() {}

  static <T> List<T> map(Layout groups, IntFunction<T> job) {
    int each = groups.total() > Tuning.block() ? PER_TASK : Integer.MAX_VALUE;
    Layout tasks = Layout.uniform(groups.parts(), each);
    return Parallel.map(
            "reading",
            tasks.parts(),
            task -> IntStream.range(tasks.start(task), tasks.end(task)).mapToObj(job).toList())
        .stream()
        .flatMap(List::stream)
        .toList();
  }
}
