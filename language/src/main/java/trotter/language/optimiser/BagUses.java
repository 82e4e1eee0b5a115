package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import trotter.language.catalog.Binding;
import trotter.language.expression.And;
import trotter.language.expression.Call;
import trotter.language.expression.Column;
import trotter.language.expression.Conditional;
import trotter.language.expression.Expression;
import trotter.language.expression.Or;
import trotter.language.expression.Tail;
import trotter.language.type.Kind;

/** Finds which of a group's bags are only ever aggregated, and by which calls. */
final class BagUses {
    /** A call that can become a measure. IsEmpty and SIZE count the rows. */
    record Use(Call call, BagRecipe recipe) {}

    private final Set<Integer> bags;
    private final List<Use> uses = new ArrayList<>();
    private final Set<Integer> built = new HashSet<>();

    private final Set<Expression> seen = Collections.newSetFromMap(new IdentityHashMap<>());

    BagUses(Set<Integer> bags) {
        this.bags = bags;
    }

    /** @param always whether it is evaluated for every group; if not, only a harmless call may become a measure */
    void add(Expression expression, boolean always) {
        if (!seen.add(expression)) {
            return;
        }
        if (expression instanceof Call call
                && folds(call)
                && (always
                        || !call.function().has(Binding.Trait.AGGREGATE)
                        || call.function().has(Binding.Trait.TOTAL))) {
            Expression bag = call.arguments().get(0);
            Optional<BagRecipe> recipe = BagRecipe.of(bag)
                    .filter(found -> bags.contains(found.column()) && (always || Effects.isHarmless(bag)));
            if (recipe.isPresent()) {
                uses.add(new Use(call, recipe.get()));
                return;
            }
        }
        if (expression instanceof Column column) {
            built.add(column.index());
        } else if (expression instanceof Tail) {
            built.addAll(bags);
        }
        boolean lazy = expression instanceof And || expression instanceof Or || expression instanceof Conditional;
        List<Expression> children = expression.children();
        for (int i = 0; i < children.size(); i++) {
            add(children.get(i), always && (i == 0 || !lazy));
        }
    }

    boolean mustBuild(int column) {
        return built.contains(column);
    }

    List<Use> of(int column) {
        return uses.stream().filter(use -> use.recipe().column() == column).toList();
    }

    static boolean isEmptyTest(Call call) {
        return call.function().spec().name().equals("IsEmpty");
    }

    private static boolean folds(Call call) {
        Binding function = call.function();
        return call.arguments().size() == 1
                && call.arguments().get(0).type().kind() == Kind.BAG
                && (function.has(Binding.Trait.AGGREGATE)
                        || (function.has(Binding.Trait.PURE)
                                && List.of("IsEmpty", "SIZE", "BagSize")
                                        .contains(function.spec().name())));
    }
}
