package quire.sql.internal.jdbc;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.RowIdLifetime;
import java.sql.SQLException;
import java.util.Set;

/**
 * What the driver can do. Every ability that is not listed is denied, and every limit is unknown.
 */
public abstract class QuireMetaData extends Listings {
  private static final Set<String> TRUE =
      Set.of(
          """
          allTablesAreSelectable nullPlusNonNullIsNull nullsAreSortedAtEnd
          storesMixedCaseIdentifiers storesMixedCaseQuotedIdentifiers supportsBatchUpdates
          supportsAlterTableWithAddColumn supportsAlterTableWithDropColumn
          supportsColumnAliasing supportsCorrelatedSubqueries
          supportsDataDefinitionAndDataManipulationTransactions supportsExpressionsInOrderBy
          supportsFullOuterJoins supportsGroupBy supportsGroupByBeyondSelect
          supportsGroupByUnrelated supportsLikeEscapeClause supportsLimitedOuterJoins
          supportsMultipleTransactions supportsNonNullableColumns supportsOpenCursorsAcrossCommit
          supportsOpenCursorsAcrossRollback supportsOpenStatementsAcrossCommit
          supportsOpenStatementsAcrossRollback supportsOrderByUnrelated supportsOuterJoins
          supportsSubqueriesInComparisons supportsSubqueriesInExists supportsSubqueriesInIns
          supportsSubqueriesInQuantifieds supportsTableCorrelationNames supportsTransactions
          supportsUnion supportsUnionAll usesLocalFilePerTable usesLocalFiles"""
              .split("\\s+"));

  private final String url;

  QuireMetaData(QuireConnection connection, String url) {
    super(connection);
    this.url = url;
  }

  @Override
  int answer(String method) {
    return TRUE.contains(method) ? 1 : 0;
  }

  @Override
  public String getURL() {
    return url;
  }

  @Override
  public String getUserName() {
    return "";
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    return getConnection().isReadOnly();
  }

  @Override
  public String getDatabaseProductName() {
    return "Quire";
  }

  @Override
  public String getDatabaseProductVersion() {
    return getDriverVersion();
  }

  @Override
  public int getDatabaseMajorVersion() {
    return QuireDriver.MAJOR;
  }

  @Override
  public int getDatabaseMinorVersion() {
    return QuireDriver.MINOR;
  }

  @Override
  public String getDriverName() {
    return "Quire";
  }

  @Override
  public String getDriverVersion() {
    return QuireDriver.MAJOR + "." + QuireDriver.MINOR;
  }

  @Override
  public int getDriverMajorVersion() {
    return QuireDriver.MAJOR;
  }

  @Override
  public int getDriverMinorVersion() {
    return QuireDriver.MINOR;
  }

  @Override
  public int getJDBCMajorVersion() {
    return 4;
  }

  @Override
  public int getJDBCMinorVersion() {
    return 2;
  }

  @Override
  public String getIdentifierQuoteString() {
    return "\"";
  }

  @Override
  public String getSearchStringEscape() {
    return "\\";
  }

  @Override
  public String getExtraNameCharacters() {
    return "";
  }

  @Override
  public String getSQLKeywords() {
    return "ANTI,ASOF,COPY,EXPLAIN,ILIKE,LIMIT,PIVOT,QUALIFY,SEMI,SHOW";
  }

  // These list the functions of {fn ...} escapes.

  @Override
  public String getNumericFunctions() {
    return "";
  }

  @Override
  public String getStringFunctions() {
    return "";
  }

  @Override
  public String getSystemFunctions() {
    return "";
  }

  @Override
  public String getTimeDateFunctions() {
    return "";
  }

  @Override
  public String getSchemaTerm() {
    return "schema";
  }

  @Override
  public String getProcedureTerm() {
    return "procedure";
  }

  @Override
  public String getCatalogTerm() {
    return "catalog";
  }

  @Override
  public String getCatalogSeparator() {
    return ".";
  }

  @Override
  public int getSQLStateType() {
    return sqlStateSQL;
  }

  @Override
  public RowIdLifetime getRowIdLifetime() {
    return RowIdLifetime.ROWID_UNSUPPORTED;
  }

  @Override
  public int getDefaultTransactionIsolation() {
    return Connection.TRANSACTION_READ_COMMITTED;
  }

  @Override
  public boolean supportsTransactionIsolationLevel(int level) {
    return level == getDefaultTransactionIsolation();
  }

  @Override
  public boolean supportsResultSetType(int type) {
    return type == ResultSet.TYPE_FORWARD_ONLY;
  }

  @Override
  public boolean supportsResultSetConcurrency(int type, int concurrency) {
    return supportsResultSetType(type) && concurrency == ResultSet.CONCUR_READ_ONLY;
  }

  @Override
  public int getResultSetHoldability() {
    return ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public boolean supportsResultSetHoldability(int holdability) {
    return holdability == getResultSetHoldability();
  }
}
