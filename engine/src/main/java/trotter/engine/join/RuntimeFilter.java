package trotter.engine.join;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.operator.OperatorContext;
import trotter.engine.operator.ScanSplits;
import trotter.language.expression.Cast;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;

/**
 * Says that a row can reach a join's result only if one of its columns is among the keys of the join's build side.
 *
 * @param keyPart which part of the build side's key
 * @param cast what the join casts the column with before it compares it, if anything
 * @param strict whether the filter must be applied even if it drops few rows, because a filter before it has left the
 *     rows that fail it incomplete
 */
public record RuntimeFilter(
        BuildSide build,
        int keyPart,
        Column column,
        @Nullable Cast cast,
        boolean strict) implements Serializable {
    public RuntimeFilter on(int index) {
        return new RuntimeFilter(build, keyPart, new Column(index, column.type()), cast, false);
    }

    public RuntimeFilter asStrict() {
        return new RuntimeFilter(build, keyPart, column, cast, true);
    }

    KeyFilter keys(OperatorContext context) {
        return build.open(context).filter(keyPart);
    }

    /** Tells a LOAD the range of each filter's keys, so that its loader may skip the parts of a file outside them. */
    public record Ranges(List<RuntimeFilter> filters) implements ScanSplits.LatePredicates {
        @Override
        public List<Expression> get(OperatorContext context) {
            List<Expression> predicates = new ArrayList<>();
            for (RuntimeFilter filter : filters) {
                if (filter.cast == null) {
                    predicates.addAll(filter.keys(context).predicates(filter.column));
                }
            }
            return predicates;
        }
    }
}
