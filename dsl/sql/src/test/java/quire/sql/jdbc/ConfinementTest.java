package quire.sql.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConfinementTest extends Connected {
  @BeforeEach
  void confine() throws IOException, SQLException {
    file("in.csv", "a\n1\n");
    file("sub/in.csv", "a\n2\n");
    Path secret = file("../data2/secret.csv", "a\n9\n");
    Files.createSymbolicLink(folder.resolve("link.csv"), secret);
    Files.createSymbolicLink(folder.resolve("door"), secret.getParent());
    Files.createSymbolicLink(folder.resolve("nowhere.csv"), outer.resolve("new.csv"));
    Files.createSymbolicLink(file("deep/er/in.csv", "a\n3\n").resolveSibling("link.csv"), secret);
    Files.createSymbolicLink(folder.resolve("classic.bin.meta"), secret);
    Files.createSymbolicLink(folder.resolve("inner.csv"), folder.resolve("sub/in.csv"));
    reconnect(";confined=true");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../data2/secret.csv",
        "../data2/missing.csv",
        "OUTER/data2/secret.csv",
        "sub/../../data2/secret.csv",
        "../*/secret.csv",
        "link.csv",
        "door",
        "door/secret.csv",
        "door/missing.csv",
        "door/*.csv",
        "nowhere.csv",
        "*.csv",
        "*/secret.csv",
        "**.csv",
        "{door/secret,in}.csv",
        "d?or",
        "deep",
        ".",
        "classic.bin",
        "file://OUTER/data2/secret.csv",
        "nfs://OUTER/data2/secret.csv",
        "-"
      })
  void nothingLeavesTheFolder(String location) {
    String path = "'" + location.replace("OUTER", outer.toString()) + "'";
    refusal("42501", "from " + path);
    refusal("42501", "from read_csv(['in.csv', " + path + "])");
    refusal("42501", "create view v as from " + path);
    refusal("42501", "copy (select 1) to " + path + " (format csv)");
    assertThat(outer.resolve("data2/secret.csv")).hasContent("a\n9\n");
    assertThat(outer.resolve("new.csv")).doesNotExist();
  }

  @Test
  void norDoNamesAndOptions() {
    refusal("42501", "from link");
    refusal("42501", "from door");
    refusal("42501", "from \"../data2/secret.csv\"");
    refusal("42501", "from read_csv('in.csv', lenient = '" + outer.resolve("bad.csv") + "')");
    assertThatThrownBy(() -> update("copy (select 1) to 'x.csv' (lenient '../bad.csv')"))
        .hasMessageContaining("lenient");
  }

  @Test
  void norDoThePartitionsOfCopy() throws IOException, SQLException {
    update(
        "copy (select '/../../../up' as \"../../k\", 1 as n) to 'lake' (format csv, partition_by (\"../../k\"))");
    assertThat(rows("from lake")).containsExactly("1|/../../../up");
    try (Stream<Path> beside = Files.list(outer)) {
      assertThat(beside).containsExactlyInAnyOrder(folder, outer.resolve("data2"));
    }
    db.close();
    db = DriverManager.getConnection("jdbc:quire:" + folder.resolve("lake") + ";confined=true");
    refusal("42501", "copy (select 1 as k, 2 as n) to '.' (format csv, partition_by k, overwrite)");
  }

  @Test
  void whatIsInsideStillWorks() throws SQLException {
    assertThat(rows("from 'in*.csv'")).containsExactly("1", "2");
    assertThat(rows("from sub")).containsExactly("2");
    assertThat(rows("from '" + folder.resolve("door/../in.csv") + "'")).containsExactly("1");
    update("copy sub to 'new/out.csv'");
    assertThat(folder.resolve("new/out.csv")).hasContent("a\n2\n");
    reconnect("");
    assertThat(rows("from link")).containsExactly("9");
  }

  @Test
  void theSettingCannotBeMissed() throws SQLException {
    Properties properties = new Properties();
    properties.put("confined", true);
    db.close();
    db = DriverManager.getConnection("jdbc:quire:;confined=false", properties);
    refusal("42501", "from '" + folder.resolve("in.csv") + "'");
    refusal("08001", () -> reconnect(";confine=true"));
    refusal("08001", () -> reconnect(";confined=yes"));
    properties.put("confine", "true");
    refusal("08001", () -> DriverManager.getConnection("jdbc:quire:", properties));
  }
}
