// Loads trades into a partitioned database day by day, queries them, and undoes a bad load.
//
//   ./quire run examples/tick-database.jsh [FOLDER]

var folder = args.length > 0 ? Path.of(args[0]) : Files.createTempDirectory("ticks");
var monday = LocalDate.of(2024, 3, 4);

Frame tradesOf(LocalDate day) {
  return quire.testing.QuireTesting.generate("sym:STRING | second:INT | price:DECIMAL(9,2) | size:LONG")
      .seed(day.toEpochDay())
      .oneOf("sym", "ACME", "BOLT", "CORE")
      .range("second", 9 * 3600, 17 * 3600)
      .range("price", 95, 105)
      .range("size", 1, 500)
      .rows(10_000)
      .with(lit(day).as("date"));
}

// A partition for each date, sorted so that a filter on the symbol skips blocks.
var db = Database.open(folder);
db.createTable("trade", tradesOf(monday).schema(), Partitioning.byValue("date").sortedBy("sym", "second"));

// Readers see nothing until publish, and then all of it.
try (var writer = db.writer()) {
  for (int day = 0; day < 5; day++) writer.insert("trade", tradesOf(monday.plusDays(day)));
  Frame.of(writer.status()).show();
  writer.organize();
  writer.publish();
}

System.out.println("\nTuesday's prices, which open one partition:");
Frame.of(db.table("trade"))
    .filter(col("date").eq(monday.plusDays(1)))
    .groupBy("sym")
    .agg(first("price").as("open"), max("price").as("high"), min("price").as("low"), last("price").as("close"),
        sum(col("price").times(col("size"))).div(sum("size")).as("vwap"))
    .show();

// A file that is loaded twice is noticed. If it gets published anyway, an older version can be restored.
try (var writer = db.writer()) {
  System.out.println("\nMonday again: " + writer.insert("trade", tradesOf(monday)));
  writer.organize();
  writer.publish();
  writer.restore(1);
}
Frame.of(db.history()).drop("time").show();
System.out.println("\n" + db.rowCount("trade") + " trades are in " + db.folder("trade"));
