package trotter.lint;

import static trotter.lint.Difference.changes;
import static trotter.lint.Difference.mayChange;
import static trotter.lint.Difference.on;

import java.util.List;
import trotter.lint.RowOrders.Dependence;

/** The steps whose results show an order that nothing in the script has fixed. */
final class OrderDifferences {
    private static final String LATER = "switching/an-accidental-order-shows-in-later-steps";

    private OrderDifferences() {}

    static List<Difference> all() {
        return List.of(
                changes(
                        "switching/a-bag-keeps-the-order-of-its-input",
                        "this depends on the order of a bag's rows, which is different in Apache Pig",
                        "ORDER the bag in a nested block first",
                        on(RowOrders.Use.class),
                        checked -> checked.orderUses(Dependence.OF_BAG)),
                changes(
                        LATER,
                        "this depends on the order of rows from a JOIN, a UNION or a FLATTEN, which Apache Pig gives in another",
                        "ORDER the rows first",
                        on(RowOrders.Use.class),
                        checked -> checked.orderUses(Dependence.OF_ROWS)),
                mayChange(
                        LATER,
                        "this code gets rows in another order than in Apache Pig, and a check cannot see whether that matters",
                        "if it does, ORDER the rows or the bag first",
                        on(RowOrders.Use.class),
                        checked -> checked.orderUses(Dependence.IN_USERS_CODE)));
    }
}
