// Lists an HDF5 file, reads part of a dataset, and loads the whole of it into a partitioned database.
//
//   ./quire run examples/hdf5-import.jsh [FOLDER]

var folder = args.length > 0 ? Path.of(args[0]) : Files.createTempDirectory("hdf5");
var file = folder.resolve("run.h5");
var readings = Hdf5.dataset("/site/readings");

// A file as an instrument might write it, with dates as numbers.
quire.testing.QuireTesting.generate("day:INT | sensor:STRING | celsius:FLOAT")
    .range("day", 20240101, 20240108)
    .oneOf("sensor", "roof", "cellar")
    .range("celsius", -5, 25)
    .rows(50_000)
    .write(file, readings);

Frame.of(Hdf5.objects(file)).show();
System.out.println("\nRows 1,000 to 1,003, which is all that is read:");
read(file, readings.rows(1000, 1003)).show();

// The transform runs on the way in, a piece at a time.
var db = Database.open(folder.resolve("db"));
var loaded = readings.load(file, db, "reading", Partitioning.byValue("day").sortedBy("sensor"),
    piece -> Frame.of(piece).with(col("day").cast(DataType.STRING).str().parseTime("yyyyMMdd")));

System.out.println("\nLoaded " + loaded + " rows into " + db.folder("reading") + ". Their means:");
Frame.of(db.table("reading")).groupBy("day").pivot("sensor").agg(mean("celsius")).show();
