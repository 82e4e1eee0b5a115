package trotter.formats.typed;

/** Floats of 16 bits: a sign, 5 bits of exponent and 10 of fraction. Java 17 lacks these conversions. */
public final class Halves {
    private Halves() {}

    public static float toFloat(short half) {
        int exponent = half >> 10 & 0x1F;
        int fraction = half & 0x3FF;
        float size = switch (exponent) {
            case 0 -> Math.scalb((float) fraction, -24);
            case 0x1F -> fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
            default -> Math.scalb((float) (0x400 | fraction), exponent - 25);
        };
        return half < 0 ? -size : size;
    }

    /** Undoes {@link #toFloat}. It does not round any other float. */
    public static short of(float value) {
        int bits = Float.floatToRawIntBits(value);
        int exponent = Math.min(0x1F, Math.getExponent(value) + 15);
        int size = exponent <= 0 ? (int) Math.scalb(Math.abs(value), 24) : (exponent << 10) | (bits >> 13 & 0x3FF);
        return (short) ((bits >>> 16 & 0x8000) | size);
    }
}
