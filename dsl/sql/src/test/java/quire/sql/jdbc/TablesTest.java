package quire.sql.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import quire.dsl.Frame;
import quire.dsl.Quire;
import quire.io.db.Database;
import quire.io.db.DatabaseWriter;
import quire.io.db.Partitioning;

class TablesTest extends Connected {
  @Test
  void aFoldersFilesAndFoldersAreTables() throws IOException, SQLException {
    file("Sales.csv", "a\n1\n");
    file("logs/1.csv", "a\n2\n");
    file("logs/2.csv", "a\n3\n");
    file("README.md", "notes");
    file(".hidden.csv", "a\n1\n");
    Quire.read(folder.resolve("Sales.csv")).write(folder.resolve("old.2020.csv.gz"));
    assertThat(rows("show tables")).containsExactly("Sales", "logs", "old.2020");
    assertThat(rows("from sales")).containsExactly("1");
    assertThat(rows("from \"old.2020\"")).containsExactly("1");
    assertThat(rows("from logs")).containsExactly("2", "3").isEqualTo(rows("from 'logs/*.csv'"));
    assertThat(refusal("0A000", "insert into sales values (1)")).contains("stored table");
    refusal("0A000", "drop table if exists sales");
    refusal("42P07", "create or replace table sales(a int)");
    update("create temp table sales as select 9");
    assertThat(rows("from sales")).containsExactly("9");
    file("logs.tsv", "a\n4\n");
    assertThat(refusal("42P09", "from logs")).contains("logs.tsv");
  }

  @Test
  void seesAFileChange() throws IOException, SQLException {
    FileTime old = FileTime.fromMillis(1_000_000_000_000L);
    Files.setLastModifiedTime(file("t.csv", "a\n1\n"), old);
    assertThat(rows("from t")).containsExactly("1");
    for (int value = 2; value < 6; value++) {
      file("t.csv", "a\n" + value + "\n");
      assertThat(rows("from t")).containsExactly(String.valueOf(value));
    }
    Files.setLastModifiedTime(file("t.csv", "a\n1\n2\n"), old);
    assertThat(rows("from t")).containsExactly("1", "2");
  }

  @Test
  void takesDuckDbsOptions() throws IOException, SQLException {
    file("de.txt", "title\nid;price;sold\n7;1,5;3.7.2024\n8;-;31.12.2024\n");
    assertThat(
            rows(
                "from read_csv('de.txt', delim => ';', skip = 1, decimal_separator = ',', nullstr = ['-'], dateformat = '%d.%m.%Y', types = {'price': 'decimal(4,2)'})"))
        .containsExactly("7|1.50|2024-07-03", "8|null|2024-12-31");
    file("bare.csv", "1,2.50\n3,4.00\n");
    assertThat(
            rows("select y, x from read_csv('bare.csv', columns = {'x': 'int', 'y': 'varchar'})"))
        .containsExactly("2.50|1", "4.00|3");
    file("a.csv", "p,q\n1,2.50\n");
    file("b.csv", "q,r\n3,x\n");
    assertThat(rows("select k, q from read_csv('a.csv', names = ['k'], all_varchar = true)"))
        .containsExactly("1|2.50");
    assertThat(
            rows(
                "select p, r, filename from read_csv(['a.csv', 'b.csv'], union_by_name = true, filename = true)"))
        .containsExactly("1|null|a.csv", "null|x|b.csv");
    assertThatThrownBy(() -> rows("from read_csv('a.csv', delimeter = ';')"))
        .hasMessageContaining("'delimeter'");
    assertThatThrownBy(() -> rows("from read_csv('a.csv', columns = {'x': 'int'})"))
        .hasMessageContaining("has 2 columns");
    assertThatThrownBy(() -> rows("from read_orc('a.orc')")).hasMessageContaining("a.orc");
  }

  @Test
  void writesAndReadsPartitionedFolders() throws SQLException {
    String copy =
        "copy (select range % 2 as odd, range as n from range(4)) to 'lake' (format csv, partition_by (odd)";
    assertThat(update(copy + ")")).isEqualTo(4);
    assertThat(refusal("22000", copy + ")")).contains("OVERWRITE");
    update(copy + ", overwrite)");
    assertThat(rows("select n from lake where odd = 1")).containsExactly("1", "3");
    assertThat(
            rows(
                "select odd || m from read_csv('lake', columns = {'m': 'text'}, hive_types = {'odd': 'text'})"))
        .containsExactly("00", "02", "11", "13");
  }

  @Test
  void countsInRanges() throws SQLException {
    assertThat(rows("from range(3)")).containsExactly("0", "1", "2");
    assertThat(rows("from range(10, 0, -4)")).containsExactly("10", "6", "2");
    assertThat(rows("from generate_series(1, 7, 3)")).containsExactly("1", "4", "7");
    assertThat(rows("from generate_series(1, 0, 2)")).isEmpty();
  }

  @Test
  void readsOnlyThePartitionsOfADatabaseThatItNeeds() throws IOException, SQLException {
    Frame trades =
        Quire.read(
            Files.writeString(
                outer.resolve("trades.csv"), "sold,qty\n2024-01-01,1\n2024-01-02,2\n"));
    Database stored = Database.open(folder);
    stored.createTable("trade", trades.schema(), Partitioning.byValue("sold"));
    publish(stored, trades);
    reconnect("");
    assertThat(rows("select sum(qty) from trade")).containsExactly("3");
    publish(stored, trades.tail(1));
    Files.delete(folder.resolve(stored.partitions("trade").get(0).get("file", String.class)));
    assertThat(rows("select sum(qty) from trade where sold = '2024-01-02'")).containsExactly("4");
    reconnect("");
    assertThat(rows("select sum(qty) from trade where sold > date '2024-01-01'"))
        .containsExactly("4");
    assertThatThrownBy(() -> rows("select sum(qty) from trade")).isInstanceOf(SQLException.class);
    refusal("42501", "copy (select 1) to 'quire.catalog' (format csv)");
    refusal("42501", "copy (select 1) to 'trade/x.isam'");
  }

  private static void publish(Database stored, Frame rows) {
    try (DatabaseWriter writer = stored.writer()) {
      writer.insert("trade", rows);
      writer.organize();
      writer.publish();
    }
  }
}
