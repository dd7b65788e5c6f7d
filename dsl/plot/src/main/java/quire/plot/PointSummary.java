package quire.plot;

/** Stands for many finite points by a few, so the summary of some summaries is that of them all. */
interface PointSummary {
  void add(int series, double x, double y);

  /** Adds the points that this has kept to another. */
  void replay(PointSummary other);
}
