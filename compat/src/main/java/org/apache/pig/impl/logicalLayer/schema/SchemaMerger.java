package org.apache.pig.impl.logicalLayer.schema;

import org.apache.pig.PigException;
import org.apache.pig.data.DataType;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.impl.logicalLayer.schema.Schema.FieldSchema;
import org.jspecify.annotations.Nullable;

/**
 * Finds the common form of two schemas.
 *
 * @param anySizes whether the longer schema's further fields are kept, rather than refused
 * @param anyTypes whether types with no common form become bytearray, rather than being refused
 */
record SchemaMerger(boolean rightNamesWin, boolean anySizes, boolean anyTypes) {
    @Nullable
    Schema byPosition(@Nullable Schema left, @Nullable Schema right) throws SchemaMergeException {
        if (left == null || right == null) {
            if (left != right && !anyTypes) {
                throw misfit(left, right);
            }
            return null;
        }
        if (left.size() != right.size() && !anySizes) {
            throw misfit(left, right);
        }
        Schema merged = new Schema(left.size() < right.size() ? right : left);
        for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
            merged.getFields()
                    .set(i, merge(left.getFields().get(i), right.getFields().get(i)));
        }
        return merged;
    }

    static Schema byName(Schema left, Schema right) throws SchemaMergeException {
        Schema merged = new Schema(left);
        for (FieldSchema field : right.getFields()) {
            int position = positionOf(field, left);
            if (position < 0) {
                merged.add(new FieldSchema(field));
                continue;
            }
            FieldSchema ours = left.getFields().get(position);
            if (ours.type == field.type && !Schema.equals(ours.schema, field.schema, false, false)) {
                throw misfit(ours, field);
            }
            merged.getFields().set(position, new SchemaMerger(false, false, false).merge(ours, field));
        }
        return merged;
    }

    private FieldSchema merge(FieldSchema left, FieldSchema right) throws SchemaMergeException {
        byte type = DataType.mergeType(left.type, right.type);
        if (type == DataType.ERROR && !anyTypes) {
            throw misfit(left, right);
        }
        FieldSchema merged = new FieldSchema(
                left.alias == null || (rightNamesWin && right.alias != null) ? right.alias : left.alias,
                type == DataType.ERROR ? DataType.BYTEARRAY : type);
        if (DataType.isSchemaType(type)) {
            merged.schema = left.type == right.type
                    ? byPosition(left.schema, right.schema)
                    : new FieldSchema(left.type == type ? left : right).schema;
        }
        return merged;
    }

    private static int positionOf(FieldSchema field, Schema schema) throws SchemaMergeException {
        if (field.alias == null) {
            throw new SchemaMergeException("a field without a name cannot be merged by name", 1126, PigException.INPUT);
        }
        try {
            return schema.getPositionSubName(field.alias);
        } catch (FrontendException ambiguous) {
            throw new SchemaMergeException(ambiguous.getMessage(), ambiguous);
        }
    }

    private static SchemaMergeException misfit(@Nullable Object left, @Nullable Object right) {
        return new SchemaMergeException("cannot merge " + left + " with " + right, 1031, PigException.INPUT);
    }
}
