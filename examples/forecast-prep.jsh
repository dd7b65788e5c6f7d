// Prepares a sales table for a forecasting model: a row per day, a scaled column per key, and the weekday.
//
//   ./quire run examples/forecast-prep.jsh                         on a small generated table
//   ./quire run examples/forecast-prep.jsh FILE DATE KEY AMOUNT    on a file, with the names of its columns

if (args.length != 0 && args.length != 4) {
  throw new QuireException("Give no arguments, or a file and the names of its date, key and amount columns");
}
var date = args.length == 0 ? "date" : args[1];
var key = args.length == 0 ? "store" : args[2];
var amount = args.length == 0 ? "amount" : args[3];

var source = args.length > 0
    ? read(args[0])
    : quire.testing.QuireTesting.generate("date:DATE | store:STRING | amount:DECIMAL(9,2)")
        .range("date", LocalDate.of(2024, 1, 1), LocalDate.of(2024, 4, 1))
        .oneOf("store", "north", "south", "west")
        .range("amount", 1, 200)
        .rows(1000);

// 1. Store it as a volume. From here on the rows are read from the mapped file, not from the heap.
var volume = Files.createTempFile("sales", ".isam");
volume.toFile().deleteOnExit();
source.select(date, key, amount).write(volume);
var sales = read(volume);
System.out.println("Stored as a volume:");
sales.agg(count().as("rows"), countDistinct(key).as("keys"), sum(amount).as("total")).show();
var undated = sales.filter(col(date).isNull()).size();
if (undated > 0) System.out.println("Rows with no date, which are left out: " + undated);

// 2. Resample, so that every key has every day. A day with no sales sold nothing.
var daily = sales.dropNulls(date)
    .groupBy(key)
    .resample(date, Period.ofDays(1))
    .commonRange()
    .agg(sum(amount).as(amount))
    .with(col(amount).fillNull(0));

// 3. Pivot to a column per key.
var wide = daily.sort(date, key).groupBy(date).pivot(key).values(amount);
var keys = wide.drop(date).schema().names();
System.out.println("\nResampled and pivoted:");
wide.unpivot(keys, key, amount)
    .agg(countDistinct(date).as("days"), countDistinct(key).as("keys"), sum(amount).as("total"))
    .show();

// 4. One-hot encode the weekday, and scale each key to between 0 and 1. scale.invert(...) undoes that for a forecast.
var scale = MinMax.fit(wide, keys.toArray(String[]::new));
var features = scale.apply(wide).with(col(date).dt().weekday().as("weekday")).oneHot("weekday");

System.out.println("\nReady for a model:");
features.show();
