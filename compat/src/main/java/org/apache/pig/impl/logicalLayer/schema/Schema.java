package org.apache.pig.impl.logicalLayer.schema;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.pig.PigException;
import org.apache.pig.ResourceSchema;
import org.apache.pig.data.DataType;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.jspecify.annotations.Nullable;

/** The fields of a relation, a tuple or a function's arguments, as users' code sees them. */
public class Schema implements Serializable, Cloneable {
    private static final long serialVersionUID = 1;

    private final List<FieldSchema> fields;
    private final Map<String, FieldSchema> otherNames = new HashMap<>();
    private boolean twoLevelAccessRequired;

    /** One field. A bag's schema holds one tuple, and a map's holds the type of its values. */
    public static class FieldSchema implements Serializable, Cloneable {
        private static final long serialVersionUID = 1;

        public @Nullable String alias;
        public byte type;
        public @Nullable Schema schema;
        public @Nullable String canonicalName;

        public FieldSchema(@Nullable String alias, byte type) {
            this.alias = alias;
            this.type = type;
        }

        public FieldSchema(@Nullable String alias, @Nullable Schema schema) {
            this(alias, DataType.TUPLE);
            this.schema = schema;
        }

        public FieldSchema(@Nullable String alias, @Nullable Schema schema, byte type) throws FrontendException {
            this(alias, type);
            if (schema != null && !DataType.isSchemaType(type)) {
                throw new FrontendException(
                        "only a tuple, bag or map has a schema, not a " + DataType.findTypeName(type),
                        1020,
                        PigException.INPUT);
            }
            this.schema = schema;
        }

        /** A deep copy. */
        public FieldSchema(@Nullable FieldSchema other) {
            this(other == null ? null : other.alias, other == null ? DataType.UNKNOWN : other.type);
            schema = other == null || other.schema == null ? null : new Schema(other.schema);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof FieldSchema field && equals(this, field, false, false);
        }

        public static boolean equals(
                @Nullable FieldSchema left, @Nullable FieldSchema right, boolean ignoreInner, boolean ignoreNames) {
            return left != null
                    && right != null
                    && left.type == right.type
                    && (ignoreNames || Objects.equals(left.alias, right.alias))
                    && (ignoreInner || Schema.equals(left.schema, right.schema, false, ignoreNames));
        }

        @Override
        public int hashCode() {
            return Objects.hash(alias, type);
        }

        public static boolean castable(@Nullable FieldSchema to, @Nullable FieldSchema from) {
            if (to == null || from == null) {
                return false;
            }
            if (to.type == from.type && to.schema != null) {
                return Schema.castable(to.schema, from.schema);
            }
            return to.type == DataType.BYTEARRAY || DataType.castable(to.type, from.type);
        }

        @Override
        public String toString() {
            return (alias == null ? "" : alias + ": ")
                    + DataType.findTypeName(type)
                    + (schema == null ? "" : "(" + schema + ")");
        }

        @Override
        public FieldSchema clone() throws CloneNotSupportedException {
            return new FieldSchema(this);
        }

        public static void setFieldSchemaDefaultType(@Nullable FieldSchema field, byte type) {
            if (field != null) {
                field.type = field.type == DataType.NULL ? type : field.type;
                setSchemaDefaultType(field.schema, type);
            }
        }
    }

    public Schema() {
        this(new ArrayList<>());
    }

    /** Uses the list itself and not a copy. */
    public Schema(List<FieldSchema> fields) {
        this.fields = fields;
    }

    public Schema(FieldSchema onlyField) {
        this();
        fields.add(onlyField);
    }

    /** A deep copy. */
    public Schema(@Nullable Schema other) {
        this();
        if (other != null) {
            other.fields.forEach(field -> fields.add(new FieldSchema(field)));
            twoLevelAccessRequired = other.twoLevelAccessRequired;
        }
    }

    /** The field of this name, or else the only one whose name ends in {@code ::} and this name. */
    public @Nullable FieldSchema getField(String name) throws FrontendException {
        for (FieldSchema field : fields) {
            if (name.equals(field.alias)) {
                return field;
            }
        }
        return otherNames.containsKey(name) ? otherNames.get(name) : only(name, alias -> alias.endsWith("::" + name));
    }

    public FieldSchema getField(int index) throws FrontendException {
        if (index < 0 || index >= size()) {
            throw new FrontendException("there is no field " + index + " in " + this, 1026, PigException.INPUT);
        }
        return fields.get(index);
    }

    /** Also finds a field by a name that has more prefixes than its own. */
    public @Nullable FieldSchema getFieldSubNameMatch(@Nullable String name) throws FrontendException {
        if (name == null) {
            return null;
        }
        FieldSchema field = getField(name);
        return field != null ? field : only(name, alias -> name.endsWith("::" + alias));
    }

    public int getPosition(String name) throws FrontendException {
        return positionOf(getField(name));
    }

    public int getPositionSubName(String name) throws FrontendException {
        return positionOf(getFieldSubNameMatch(name));
    }

    public int size() {
        return fields.size();
    }

    public List<FieldSchema> getFields() {
        return fields;
    }

    public void add(FieldSchema field) {
        fields.add(field);
    }

    public void addAlias(String name, FieldSchema field) {
        otherNames.put(name, field);
    }

    public Set<String> getAliases() {
        Set<String> names = new HashSet<>(otherNames.keySet());
        fields.stream().map(field -> field.alias).filter(Objects::nonNull).forEach(names::add);
        return names;
    }

    /** Takes over the names and types that another schema of the same size gives. */
    public void reconcile(@Nullable Schema other) throws FrontendException {
        if (other == null) {
            return;
        }
        if (other.size() != size()) {
            throw new FrontendException(this + " and " + other + " differ in size", 1027, PigException.INPUT);
        }
        for (int i = 0; i < size(); i++) {
            FieldSchema ours = fields.get(i);
            FieldSchema theirs = other.fields.get(i);
            ours.alias = theirs.alias == null ? ours.alias : theirs.alias;
            ours.type = theirs.type == DataType.UNKNOWN ? ours.type : theirs.type;
            ours.schema = theirs.schema == null ? ours.schema : theirs.schema;
        }
    }

    public boolean isTwoLevelAccessRequired() {
        return twoLevelAccessRequired;
    }

    public void setTwoLevelAccessRequired(boolean required) {
        twoLevelAccessRequired = required;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Schema schema && equals(this, schema, false, false);
    }

    public static boolean equals(
            @Nullable Schema left, @Nullable Schema right, boolean ignoreInner, boolean ignoreNames) {
        if (left == null || right == null) {
            return left == right;
        }
        return left.size() == right.size()
                && IntStream.range(0, left.size())
                        .allMatch(i ->
                                FieldSchema.equals(left.fields.get(i), right.fields.get(i), ignoreInner, ignoreNames));
    }

    @Override
    public int hashCode() {
        return fields.hashCode();
    }

    @Override
    public Schema clone() throws CloneNotSupportedException {
        return new Schema(this);
    }

    @Override
    public String toString() {
        return SchemaText.of(this, DataType.BAG, SchemaText.ONE_LINE);
    }

    public String prettyPrint() {
        return SchemaText.of(this, DataType.BAG, 0);
    }

    public static void stringifySchema(StringBuilder text, @Nullable Schema schema, byte type)
            throws FrontendException {
        stringifySchema(text, schema, type, SchemaText.ONE_LINE);
    }

    public static void stringifySchema(StringBuilder text, @Nullable Schema schema, byte type, int depth)
            throws FrontendException {
        text.append(SchemaText.of(schema, type, depth));
    }

    public static boolean castable(@Nullable Schema to, @Nullable Schema from) {
        return to != null
                && from != null
                && to.size() <= from.size()
                && IntStream.range(0, to.size())
                        .allMatch(i -> FieldSchema.castable(to.fields.get(i), from.fields.get(i)));
    }

    public @Nullable Schema merge(@Nullable Schema other, boolean otherNamesWin) {
        return mergeSchema(this, other, otherNamesWin);
    }

    /** Null if the schemas have no common form. */
    public static @Nullable Schema mergeSchema(@Nullable Schema left, @Nullable Schema right, boolean rightNamesWin) {
        try {
            return mergeSchema(left, right, rightNamesWin, false, false);
        } catch (SchemaMergeException misfit) {
            return null;
        }
    }

    public static @Nullable Schema mergeSchema(
            @Nullable Schema left, @Nullable Schema right, boolean rightNamesWin, boolean anySizes, boolean anyTypes)
            throws SchemaMergeException {
        return new SchemaMerger(rightNamesWin, anySizes, anyTypes).byPosition(left, right);
    }

    public static @Nullable Schema mergeSchemasByAlias(Collection<Schema> schemas) throws SchemaMergeException {
        Schema merged = null;
        for (Schema schema : schemas) {
            merged = merged == null ? new Schema(schema) : mergeSchemaByAlias(merged, schema);
        }
        return merged;
    }

    public static Schema mergeSchemaByAlias(Schema left, Schema right) throws SchemaMergeException {
        return SchemaMerger.byName(left, right);
    }

    /** One nameless field, a tuple or bag, that holds fields of the given types. */
    public static Schema generateNestedSchema(byte outerType, byte... innerTypes) throws FrontendException {
        Schema inner = new Schema();
        for (byte type : innerTypes) {
            inner.add(new FieldSchema(null, type));
        }
        return new Schema(new FieldSchema(null, inner, outerType));
    }

    public static void setSchemaDefaultType(@Nullable Schema schema, byte type) {
        if (schema != null) {
            schema.fields.forEach(field -> FieldSchema.setFieldSchemaDefaultType(field, type));
        }
    }

    public static @Nullable Schema getPigSchema(@Nullable ResourceSchema resource) throws FrontendException {
        if (resource == null) {
            return null;
        }
        Schema schema = new Schema();
        for (ResourceSchema.ResourceFieldSchema field : resource.getFields()) {
            schema.add(new FieldSchema(field.getName(), getPigSchema(field.getSchema()), field.getType()));
        }
        return schema;
    }

    private @Nullable FieldSchema only(String name, Predicate<String> fits) throws FrontendException {
        List<FieldSchema> found = fields.stream()
                .filter(field -> field.alias != null && fits.test(field.alias))
                .toList();
        if (found.size() > 1) {
            throw new FrontendException("'" + name + "' could mean any of " + found, 1025, PigException.INPUT);
        }
        return found.isEmpty() ? null : found.get(0);
    }

    private int positionOf(@Nullable FieldSchema field) {
        return IntStream.range(0, size())
                .filter(i -> fields.get(i) == field)
                .findFirst()
                .orElse(-1);
    }
}
