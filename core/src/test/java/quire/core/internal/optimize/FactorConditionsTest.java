package quire.core.internal.optimize;

import static quire.core.internal.optimize.Plans.assertRewrites;
import static quire.core.internal.optimize.Plans.call;
import static quire.core.internal.optimize.Plans.filter;
import static quire.core.internal.optimize.Plans.stores;

import org.junit.jupiter.api.Test;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Query;

/** Plans before and after {@link FactorConditions}. */
class FactorConditionsTest {
  @Test
  void takesOutWhatAllAlternativesRequire() {
    Query s = stores();
    Expression common = call(s, "eq", "region", 1);
    assertRewrites(
        FactorConditions::apply,
        filter(
            s,
            "or",
            call(s, "and", common, call(s, "lt", "id", 5)),
            call(s, "and", call(s, "gt", "id", 50), common)),
        """
        Filter ((region = 1) and (id < 5)) or ((id > 50) and (region = 1))
          Scan [id, region]
        """,
        """
        Filter region = 1 and ((id < 5) or (id > 50))
          Scan [id, region]
        """);
  }
}
