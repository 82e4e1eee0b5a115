package org.apache.pig;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.jspecify.annotations.Nullable;

/** A loader that can leave out the fields that a script does not read. */
public interface LoadPushDown {
    /** What a loader can take over. */
    enum OperatorSet {
        PROJECTION
    }

    @Nullable
    List<OperatorSet> getFeatures();

    /** A loader that agrees gives rows of just these fields, in this order. */
    @Nullable
    RequiredFieldResponse pushProjection(RequiredFieldList requiredFieldList) throws FrontendException;

    /** A field that is read. */
    class RequiredField implements Serializable {
        private static final long serialVersionUID = 1;
        private @Nullable String alias;
        private int index;
        private @Nullable List<RequiredField> subFields;
        private byte type;

        public RequiredField() {}

        public RequiredField(@Nullable String alias, int index, @Nullable List<RequiredField> subFields, byte type) {
            this.alias = alias;
            this.index = index;
            this.subFields = subFields;
            this.type = type;
        }

        public @Nullable String getAlias() {
            return alias;
        }

        public void setAlias(@Nullable String alias) {
            this.alias = alias;
        }

        public int getIndex() {
            return index;
        }

        public void setIndex(int index) {
            this.index = index;
        }

        /** Null if all of the field is read. */
        public @Nullable List<RequiredField> getSubFields() {
            return subFields;
        }

        public void setSubFields(@Nullable List<RequiredField> subFields) {
            this.subFields = subFields;
        }

        public byte getType() {
            return type;
        }

        public void setType(byte type) {
            this.type = type;
        }

        @Override
        public String toString() {
            return index < 0 ? String.valueOf(alias) : Integer.toString(index);
        }
    }

    /** The fields that are read. */
    class RequiredFieldList implements Serializable {
        private static final long serialVersionUID = 1;
        private final List<RequiredField> fields;

        public RequiredFieldList() {
            this(new ArrayList<>());
        }

        public RequiredFieldList(List<RequiredField> fields) {
            this.fields = fields;
        }

        public List<RequiredField> getFields() {
            return fields;
        }

        public void add(RequiredField field) {
            fields.add(field);
        }

        @Override
        public String toString() {
            return fields.stream().map(RequiredField::toString).collect(Collectors.joining(",", "[", "]"));
        }
    }

    /** Whether the loader agrees. */
    class RequiredFieldResponse {
        private boolean honoured;

        public RequiredFieldResponse(boolean honoured) {
            this.honoured = honoured;
        }

        public boolean getRequiredFieldResponse() {
            return honoured;
        }

        public void setRequiredFieldResponse(boolean honoured) {
            this.honoured = honoured;
        }
    }
}
