package quire.sql.internal.bind;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import net.sf.jsqlparser.parser.ASTNodeAccessImpl;

/**
 * The syntax that has a meaning here: the nodes of the parser's tree, each with the fields that the
 * binder reads. The parser takes many other dialects, and none of that may be ignored.
 */
final class Allowed {
  private static final String QUERY = " withItemsList orderByElements limit offset fetch";
  private static final String ITEM = " alias pivot unPivot";
  private static final String SIDES = " leftExpression rightExpression";
  private static final Map<String, Set<String>> NODES = new HashMap<>();

  static {
    allow("PlainSelect", "distinct selectItems fromItem joins where groupBy having" + QUERY);
    allow("PlainSelect", "qualify windowDefinitions");
    allow("ParenthesedSelect LateralSubSelect", "select prefix" + QUERY + ITEM);
    allow("SetOperationList", "selects operations" + QUERY);
    allow("UnionOp IntersectOp ExceptOp", "modifier type");
    allow("Values", "expressions alias" + QUERY);
    allow("TableStatement", "table" + QUERY);
    allow("PivotQuery", "fromItem onExpressions usingItems groupByExpressions" + QUERY);
    allow("Pivot", "functionItems forColumns singleInItems alias");
    allow("UnPivot", "includeNulls includeNullsSpecified alias");
    allow("UnPivot", "unpivotClause unpivotForClause unpivotInClause");
    allow("WithItem", "statement alias withItemList recursive usingNot materialized");
    allow("Table", "partItems partDelimiters unpivot" + ITEM);
    allow("TableFunction", "function prefix withClause" + ITEM);
    allow("ParenthesedFromItem", "fromItem joins" + ITEM);
    allow("Join", "fromItem onExpressions usingColumns asOf outer right left natural full inner");
    allow("Join", "simple cross semi");
    allow("Distinct", "onSelectItems");
    allow("GroupByElement", "groupByExpressions groupingSets");
    allow("OrderByElement", "expression asc ascDescPresent nullOrdering");
    allow("Limit", "rowCount");
    allow("AllColumns AllTableColumns", "table exceptColumns replaceExpressions exceptKeyword");
    allow("Column", "table columnName tableDelimiter");
    allow("LongValue DoubleValue HexValue BooleanValue NullValue", "value stringValue");
    allow("StringValue", "value quoteStr");
    allow("DateTimeLiteralExpression TimeKeyExpression", "value type stringValue");
    allow("JdbcParameter", "parameterCharacter index useFixedIndex");
    allow("Addition Subtraction Multiplication Division IntegerDivision Modulo Concat", SIDES);
    allow("BitwiseAnd BitwiseOr BitwiseXor BitwiseLeftShift BitwiseRightShift", SIDES);
    allow("AndExpression OrExpression", SIDES);
    allow("EqualsTo NotEqualsTo GreaterThan GreaterThanEquals", "operator" + SIDES);
    allow("MinorThan MinorThanEquals", "operator" + SIDES);
    allow("InExpression IsDistinctExpression ExistsExpression", "not" + SIDES);
    allow("LikeExpression", "not escapeExpression likeKeyWord" + SIDES);
    allow("SimilarToExpression RegExpMatchOperator", "not operatorType" + SIDES);
    allow("Between", "not leftExpression betweenExpressionStart betweenExpressionEnd");
    allow("IsNullExpression", "not leftExpression useIsNull useNotNull");
    allow("IsBooleanExpression IsUnknownExpression", "not isNot leftExpression isTrue");
    allow("NotExpression SignedExpression ExtractExpression", "expression sign name");
    allow("CaseExpression", "switchExpression whenClauses elseExpression usingBrackets");
    allow("CastExpression", "keyword leftExpression colDataType isImplicitCast");
    allow("TrimFunction", "trimSpecification expression fromExpression isUsingFromKeyword");
    allow("TimezoneExpression", "timezoneExpressions leftExpression");
    allow("Function", "nameparts parameters namedParameters allColumns distinct orderByElements");
    allow("AnalyticExpression", "name expression offset defaultValue allColumns type distinct");
    allow("AnalyticExpression", "filterExpression funcOrderBy windowName windowDef");
    allow("AnalyticExpression", "nullHandling ignoreNullsOutside");
    allow("WindowElement", "type offset range");
  }

  private static final ClassValue<List<Field>> OTHER_FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> node) {
          Set<String> known = NODES.getOrDefault(node.getSimpleName(), Set.of());
          List<Field> others = new ArrayList<>();
          for (Class<?> type = node;
              type != Object.class && type != ASTNodeAccessImpl.class;
              type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
              if (!Modifier.isStatic(field.getModifiers()) && !known.contains(field.getName())) {
                field.setAccessible(true);
                others.add(field);
              }
            }
          }
          return others;
        }
      };

  private Allowed() {}

  private static void allow(String nodes, String fields) {
    for (String node : nodes.split(" ", -1)) {
      NODES.computeIfAbsent(node, any -> new HashSet<>()).addAll(List.of(fields.split(" ", -1)));
    }
  }

  /** Returns the name of what a node has beyond what is allowed, if anything. */
  static Optional<String> excess(Object node) {
    String type = node.getClass().getSimpleName();
    if (!NODES.containsKey(type)) {
      return Optional.of(words(type));
    }
    return OTHER_FIELDS.get(node.getClass()).stream()
        .filter(field -> isSet(field, node))
        .map(field -> words(field.getName()) + " in " + words(type).toLowerCase(Locale.ROOT))
        .findFirst();
  }

  private static boolean isSet(Field field, Object node) {
    try {
      Object value = field.get(node);
      return !(value == null
          || value.equals(false)
          || (value.equals(0) && field.getType().isPrimitive())
          || (value instanceof Collection<?> items && items.isEmpty())
          || (value instanceof Enum<?> choice && choice.name().equals("NONE")));
    } catch (IllegalAccessException e) {
      throw new LinkageError("Cannot read " + field, e);
    }
  }

  private static String words(String camelCase) {
    return camelCase
        .replace("Plain", "")
        .replaceAll("(?<=[a-z])(?=[A-Z])", " ")
        .toUpperCase(Locale.ROOT);
  }
}
