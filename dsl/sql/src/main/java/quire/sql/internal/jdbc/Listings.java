package quire.sql.internal.jdbc;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.TypeKind;
import quire.core.internal.vector.Columns;
import quire.dsl.Frame;
import quire.sql.internal.session.Outcome;
import quire.sql.internal.session.SqlSession;
import quire.sql.internal.session.TableRules;

/**
 * The metadata that comes as rows. There are no catalogs and no schemas. A list of columns is
 * written as JDBC names them, with {@code :TYPE} after each that is not text.
 */
public abstract class Listings extends Partial implements DatabaseMetaData {
  private static final String TABLE = "TABLE_CAT TABLE_SCHEM TABLE_NAME ";
  private static final String FOREIGN_KEYS =
      "PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM FKTABLE_NAME FKCOLUMN_NAME KEY_SEQ:SHORT UPDATE_RULE:SHORT DELETE_RULE:SHORT FK_NAME PK_NAME DEFERRABILITY:SHORT";
  private static final String ROW_KEYS =
      "SCOPE:SHORT COLUMN_NAME DATA_TYPE:INT TYPE_NAME COLUMN_SIZE:INT BUFFER_LENGTH:INT DECIMAL_DIGITS:SHORT PSEUDO_COLUMN:SHORT";

  private final QuireConnection connection;

  Listings(QuireConnection connection) {
    this.connection = connection;
  }

  @Override
  public Connection getConnection() {
    return connection;
  }

  @Override
  public ResultSet getTables(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String pattern,
      String @Nullable [] types)
      throws SQLException {
    return rows(
        TABLE
            + "TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME SELF_REFERENCING_COL_NAME REF_GENERATION",
        session ->
            tables(session, catalog, schema, pattern).stream()
                .filter(table -> types == null || Arrays.asList(types).contains(table.kind()))
                .sorted(Comparator.comparing(SqlSession.Entry::kind))
                .map(table -> row(null, null, table.name(), table.kind())));
  }

  @Override
  public ResultSet getColumns(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      @Nullable String column)
      throws SQLException {
    return rows(
        TABLE
            + "COLUMN_NAME DATA_TYPE:INT TYPE_NAME COLUMN_SIZE:INT BUFFER_LENGTH:INT DECIMAL_DIGITS:INT NUM_PREC_RADIX:INT NULLABLE:INT REMARKS COLUMN_DEF SQL_DATA_TYPE:INT SQL_DATETIME_SUB:INT CHAR_OCTET_LENGTH:INT ORDINAL_POSITION:INT IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE:SHORT IS_AUTOINCREMENT IS_GENERATEDCOLUMN",
        session -> {
          List<SqlSession.Entry> tables = tables(session, catalog, schema, table);
          return tables.stream()
              .flatMap(one -> columns(session, one.name(), like(column), tables.size() == 1));
        });
  }

  private static Stream<List<?>> columns(
      SqlSession session, String table, Predicate<String> wanted, boolean alone) {
    TableRules definition;
    try {
      definition = session.definition(table);
    } catch (QuireException e) {
      // One file that is no table must not hide the others from a tool that asks for all.
      if (alone) {
        throw e;
      }
      return Stream.empty();
    }
    return definition.schema().stream()
        .filter(field -> wanted.test(field.name()))
        .map(field -> column(table, definition, field));
  }

  private static List<?> column(String table, TableRules definition, Field field) {
    DataType type = field.type();
    boolean required = definition.required().contains(field.name());
    return row(
        null,
        null,
        table,
        field.name(),
        JdbcTypes.code(type),
        JdbcTypes.name(type),
        JdbcTypes.precision(type),
        null,
        type.scale(),
        10,
        required ? columnNoNulls : columnNullable,
        null,
        definition.defaultText(field.name()),
        null,
        null,
        null,
        definition.schema().indexOf(field.name()) + 1,
        required ? "NO" : "YES",
        null,
        null,
        null,
        null,
        "NO",
        "NO");
  }

  @Override
  public ResultSet getPrimaryKeys(@Nullable String catalog, @Nullable String schema, String table)
      throws SQLException {
    return rows(
        TABLE + "COLUMN_NAME KEY_SEQ:SHORT PK_NAME",
        session -> {
          List<String> key = session.primaryKey(table);
          return key.stream()
              .sorted()
              .map(name -> row(null, null, table, name, key.indexOf(name) + 1));
        });
  }

  @Override
  public ResultSet getTableTypes() throws SQLException {
    return rows("TABLE_TYPE", session -> Stream.of(row("TABLE"), row("VIEW")));
  }

  @Override
  public ResultSet getTypeInfo() throws SQLException {
    return rows(
        "TYPE_NAME DATA_TYPE:INT PRECISION:INT LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS NULLABLE:SHORT CASE_SENSITIVE:BOOL SEARCHABLE:SHORT UNSIGNED_ATTRIBUTE:BOOL FIXED_PREC_SCALE:BOOL AUTO_INCREMENT:BOOL LOCAL_TYPE_NAME MINIMUM_SCALE:SHORT MAXIMUM_SCALE:SHORT SQL_DATA_TYPE:INT SQL_DATETIME_SUB:INT NUM_PREC_RADIX:INT",
        session ->
            Stream.of(TypeKind.values())
                .filter(kind -> kind.compareTo(TypeKind.LIST) < 0)
                .map(
                    kind ->
                        DataType.parse(kind == TypeKind.DECIMAL ? "DECIMAL(38,38)" : kind.name()))
                .sorted(Comparator.comparing(JdbcTypes::code))
                .map(Listings::type));
  }

  private static List<?> type(DataType type) {
    String quote = type.isNumeric() || type.equals(DataType.BOOL) ? null : "'";
    String parameters = TypeKind.of(type) == TypeKind.DECIMAL ? "precision,scale" : null;
    return row(
        JdbcTypes.name(type),
        JdbcTypes.code(type),
        JdbcTypes.precision(type),
        quote,
        quote,
        parameters,
        typeNullable,
        type.equals(DataType.STRING),
        typeSearchable,
        false,
        false,
        false,
        null,
        0,
        type.scale(),
        null,
        null,
        10);
  }

  @Override
  public ResultSet getCatalogs() throws SQLException {
    return none("TABLE_CAT");
  }

  @Override
  public ResultSet getSchemas() throws SQLException {
    return none("TABLE_SCHEM TABLE_CATALOG");
  }

  @Override
  public ResultSet getSchemas(@Nullable String catalog, @Nullable String schema)
      throws SQLException {
    return getSchemas();
  }

  @Override
  public ResultSet getImportedKeys(@Nullable String catalog, @Nullable String schema, String table)
      throws SQLException {
    return none(FOREIGN_KEYS);
  }

  @Override
  public ResultSet getExportedKeys(@Nullable String catalog, @Nullable String schema, String table)
      throws SQLException {
    return none(FOREIGN_KEYS);
  }

  @Override
  public ResultSet getCrossReference(
      @Nullable String catalog,
      @Nullable String schema,
      String table,
      String otherCatalog,
      String otherSchema,
      String otherTable)
      throws SQLException {
    return none(FOREIGN_KEYS);
  }

  @Override
  public ResultSet getIndexInfo(
      @Nullable String catalog,
      @Nullable String schema,
      String table,
      boolean unique,
      boolean approximate)
      throws SQLException {
    return none(
        TABLE
            + "NON_UNIQUE:BOOL INDEX_QUALIFIER INDEX_NAME TYPE:SHORT ORDINAL_POSITION:SHORT COLUMN_NAME ASC_OR_DESC CARDINALITY:LONG PAGES:LONG FILTER_CONDITION");
  }

  @Override
  public ResultSet getBestRowIdentifier(
      @Nullable String catalog, @Nullable String schema, String table, int scope, boolean nullable)
      throws SQLException {
    return none(ROW_KEYS);
  }

  @Override
  public ResultSet getVersionColumns(
      @Nullable String catalog, @Nullable String schema, String table) throws SQLException {
    return none(ROW_KEYS);
  }

  @Override
  public ResultSet getTablePrivileges(
      @Nullable String catalog, @Nullable String schema, String table) throws SQLException {
    return none(TABLE + "GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE");
  }

  @Override
  public ResultSet getColumnPrivileges(
      @Nullable String catalog, @Nullable String schema, String table, String column)
      throws SQLException {
    return none(TABLE + "COLUMN_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE");
  }

  @Override
  public ResultSet getProcedures(@Nullable String catalog, @Nullable String schema, String name)
      throws SQLException {
    return none(
        "PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME RESERVED1 RESERVED2 RESERVED3 REMARKS PROCEDURE_TYPE:SHORT SPECIFIC_NAME");
  }

  @Override
  public ResultSet getFunctions(@Nullable String catalog, @Nullable String schema, String name)
      throws SQLException {
    return none(
        "FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:SHORT SPECIFIC_NAME");
  }

  @Override
  public ResultSet getUDTs(
      @Nullable String catalog, @Nullable String schema, String name, int[] types)
      throws SQLException {
    return none("TYPE_CAT TYPE_SCHEM TYPE_NAME CLASS_NAME DATA_TYPE:INT REMARKS BASE_TYPE:SHORT");
  }

  @Override
  public ResultSet getClientInfoProperties() throws SQLException {
    return none("NAME MAX_LEN:INT DEFAULT_VALUE DESCRIPTION");
  }

  private static List<SqlSession.Entry> tables(
      SqlSession session,
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String pattern) {
    return (catalog == null || catalog.isEmpty()) && like(schema).test("")
        ? session.entries().stream().filter(table -> like(pattern).test(table.name())).toList()
        : List.of();
  }

  /**
   * Returns the test of a pattern with {@code %} and {@code _}, in any letter case, as names are.
   */
  private static Predicate<String> like(@Nullable String pattern) {
    if (pattern == null) {
      return name -> true;
    }
    String regex =
        Pattern.compile("(?s)(%+)|(_)|\\\\?(.)")
            .matcher(pattern)
            .replaceAll(
                part ->
                    part.group(1) != null
                        ? ".*"
                        : part.group(2) != null
                            ? "."
                            : Matcher.quoteReplacement(Pattern.quote(part.group(3))));
    return Pattern.compile("(?siu)" + regex).asMatchPredicate();
  }

  private static List<?> row(@Nullable Object... cells) {
    return Arrays.asList(cells);
  }

  private ResultSet none(String columns) throws SQLException {
    return rows(columns, session -> Stream.empty());
  }

  /** Returns rows as a result. A short row ends in nulls. */
  private ResultSet rows(String columns, Function<SqlSession, Stream<List<?>>> rows)
      throws SQLException {
    SqlSession session = connection.session();
    List<Field> fields =
        Stream.of(columns.split(" ", -1))
            .map(column -> (column + ":STRING").split(":", -1))
            .map(parts -> Field.of(parts[0], DataType.parse(parts[1])))
            .toList();
    Watch watch = new Watch(0);
    ResultPages pages =
        watch.run(
            () -> {
              List<List<Object>> whole =
                  rows.apply(session)
                      .map(row -> Arrays.asList(Arrays.copyOf(row.toArray(), fields.size())))
                      .toList();
              return new ResultPages(
                  Outcome.Rows.of(Frame.of(Columns.copyOfRows(Schema.of(fields), whole))),
                  Long.MAX_VALUE);
            });
    return QuireResultSet.of(null, pages, watch);
  }
}
