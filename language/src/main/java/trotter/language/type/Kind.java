package trotter.language.type;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The 13 types without their inner schemas, and null. They stand in the order in which Pig sorts mixed values. */
public enum Kind {
    NULL(1),
    BOOLEAN(5),
    INT(10),
    LONG(15),
    FLOAT(20),
    DOUBLE(25),
    DATETIME(30),
    BYTEARRAY(50),
    CHARARRAY(55),
    BIGINTEGER(65),
    BIGDECIMAL(70),
    MAP(100),
    TUPLE(110),
    BAG(120);

    private final int code;

    Kind(int code) {
        this.code = code;
    }

    /** Pig's number for the type, as in {@code .pig_schema} and BinStorage. */
    public int code() {
        return code;
    }

    /** The kind with this {@link #code}, if any. */
    public static @Nullable Kind ofCode(int code) {
        for (Kind kind : values()) {
            if (kind.code == code) {
                return kind;
            }
        }
        return null;
    }

    /** The kind in which two numbers are added or compared. */
    public static Kind wider(Kind left, Kind right) {
        Kind wider = left.compareTo(right) > 0 ? left : right;
        return wider == BIGINTEGER && (left.isFloating() || right.isFloating()) ? BIGDECIMAL : wider;
    }

    public boolean isNumber() {
        return this == INT
                || this == LONG
                || this == FLOAT
                || this == DOUBLE
                || this == BIGINTEGER
                || this == BIGDECIMAL;
    }

    public boolean isWhole() {
        return this == INT || this == LONG || this == BIGINTEGER;
    }

    public boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    public boolean isComplex() {
        return this == MAP || this == TUPLE || this == BAG;
    }

    /** The name as a sentence needs it: "an int", "a bag". */
    public String withArticle() {
        return (this == INT ? "an " : "a ") + this;
    }

    /** The name in Pig Latin. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
