package trotter.language.expression;

import java.util.List;
import trotter.language.type.Type;

/** Null if the map is null or lacks the key. */
public record MapLookup(Expression map, String key, Type type) implements Expression {

    @Override
    public List<Expression> children() {
        return List.of(map);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new MapLookup(children.get(0), key, type);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.mapLookup(this);
    }
}
