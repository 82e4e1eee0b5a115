package trotter.engine.operator;

import java.util.List;
import trotter.engine.expression.Projector;
import trotter.engine.expression.TextOrderCheck;
import trotter.language.expression.SortKey;

/** Passes rows on unchanged, and reports it if an untyped sort key holds numbers. */
public record CheckTextOrder(SortKey key) implements OperatorFactory {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        Projector values = context.compiler().projection(List.of(key.value()));
        TextOrderCheck check = new TextOrderCheck(context.task().warnings(), key.span());
        return rows -> values.inSlices(rows, (slice, keys) -> {
            check.sorted(keys.column(0));
            return next.accept(slice);
        });
    }
}
