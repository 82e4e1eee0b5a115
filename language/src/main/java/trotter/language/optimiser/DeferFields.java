package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import trotter.language.expression.Column;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.plan.Filter;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.type.Field;
import trotter.language.type.Schema;

/**
 * Where a filter follows a projection and needs only some of its results, the other pure fields are computed after the
 * filter. The columns that they read come through at the end of the row.
 */
final class DeferFields implements Rule {
    static final String NAME = "DeferFields";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Optional<Plan> rewrite(Plan plan, RuleContext context) {
        if (!(plan instanceof Filter filter && filter.input() instanceof Project project)
                || context.isShared(project)
                || !project.schema().known()
                || !Inlining.isPossible(project.fields())) {
            return Optional.empty();
        }
        BitSet deferred = deferrable(project.fields(), filter.condition());
        if (deferred.isEmpty()) {
            return Optional.empty();
        }
        List<Expression> early = new ArrayList<>(project.fields());
        List<Field> earlyFields = new ArrayList<>(project.schema().fields());
        List<Expression> late = new ArrayList<>(Expressions.row(project.schema()));
        Map<Integer, Column> carried = new HashMap<>();
        UnaryOperator<Expression> carry = Expressions.rewriter(node -> {
            if (!(node instanceof Column column)) {
                return node;
            }
            return carried.computeIfAbsent(column.index(), index -> {
                Schema input = project.input().schema();
                early.add(column);
                earlyFields.add(index < input.size() ? input.fields().get(index) : new Field(null, column.type()));
                return new Column(early.size() - 1, column.type());
            });
        });
        for (int i = deferred.nextSetBit(0); i >= 0; i = deferred.nextSetBit(i + 1)) {
            late.set(i, carry.apply(project.fields().get(i)));
            early.set(i, new Constant(null, project.schema().typeAt(i)));
        }
        Plan first =
                context.variant(project, new Project(project.input(), early, Schema.of(earlyFields), project.label()));
        return Optional.of(new Project(filter.withInputs(List.of(first)), late, project.schema(), project.label()));
    }

    /** None, if one of them shares a part with a field that stays, since that part would be computed twice. */
    private static BitSet deferrable(List<Expression> fields, Expression condition) {
        BitSet read = new BitSet();
        boolean readsAll = !Expressions.readsOnly(condition, column -> {
            read.set(column);
            return true;
        });
        BitSet deferred = new BitSet();
        Set<Expression> staying = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int i = 0; i < fields.size() && !readsAll; i++) {
            Expression field = fields.get(i);
            if (!read.get(i)
                    && !Effects.isMove(field)
                    && Effects.isPure(field)
                    && Effects.maySpeculate(field)
                    && Expressions.readsOnly(field, column -> true)) {
                deferred.set(i);
            } else {
                Expressions.any(field, node -> {
                    staying.add(node);
                    return false;
                });
            }
        }
        boolean shares = deferred.stream()
                .anyMatch(i -> Expressions.any(fields.get(i), node -> !Effects.isMove(node) && staying.contains(node)));
        return shares ? new BitSet() : deferred;
    }
}
