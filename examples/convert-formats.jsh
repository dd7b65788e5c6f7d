// Reads a spreadsheet's untidy CSV export, writes it in other formats, and checks that each holds the same table.
//
//   ./quire run examples/convert-formats.jsh [FOLDER]

var folder = args.length > 0 ? Files.createDirectories(Path.of(args[0])) : Files.createTempDirectory("formats");
var export = Files.writeString(folder.resolve("export.csv"), """
    Datum;PLZ;Ort;Umsatz
    01.02.2024;01067;Dresden;1.068,25
    02.02.2024;80331;München;
    03.02.2024;50667;Köln;99,90
    """, StandardOpenOption.CREATE_NEW);

// The delimiter is found and the leading zero is kept. What could be read in two ways is said.
var sales = read(export, Csv.format().dateFormat("dd.MM.yyyy").decimalMark(','));
sales.show();

// The extension chooses the format, and a format object sets its options.
for (var extension : List.of("isam", "orc", "arrow", "h5", "csv.gz")) sales.write(folder.resolve("sales." + extension));
sales.write(folder.resolve("sales.parquet"), Parquet.format().compression(Compression.ZSTD));

record Copy(String file, long bytes, boolean same) {}
var copies = new ArrayList<Copy>();
for (var extension : List.of("isam", "parquet", "orc", "arrow", "h5", "csv.gz")) {
  var file = folder.resolve("sales." + extension);
  copies.add(new Copy(file.getFileName().toString(), Files.size(file), read(file).contentEquals(sales)));
}
System.out.println("\nIn " + folder + ":");
Frame.ofRecords(Copy.class, copies).show();
