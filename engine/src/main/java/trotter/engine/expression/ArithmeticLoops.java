package trotter.engine.expression;

import trotter.language.expression.Arithmetic;

/** Arithmetic on the longs of number vectors. Each operator has a loop of its own, so that none chooses row by row. */
final class ArithmeticLoops {
    private ArithmeticLoops() {}

    /** A division by zero gives zero; the caller makes that row null. */
    static void whole(Arithmetic.Operator operator, long[] left, long[] right, long[] result) {
        switch (operator) {
            case ADD -> {
                for (int i = 0; i < result.length; i++) {
                    result[i] = left[i] + right[i];
                }
            }
            case SUBTRACT -> {
                for (int i = 0; i < result.length; i++) {
                    result[i] = left[i] - right[i];
                }
            }
            case MULTIPLY -> {
                for (int i = 0; i < result.length; i++) {
                    result[i] = left[i] * right[i];
                }
            }
            case DIVIDE -> {
                for (int i = 0; i < result.length; i++) {
                    result[i] = right[i] == 0 ? 0 : left[i] / right[i];
                }
            }
            case MODULO -> {
                for (int i = 0; i < result.length; i++) {
                    result[i] = right[i] == 0 ? 0 : left[i] % right[i];
                }
            }
        }
    }

    static void floating(Arithmetic.Operator operator, long[] left, long[] right, long[] result) {
        switch (operator) {
            case ADD -> {
                for (int i = 0; i < result.length; i++) {
                    result[i] = bits(value(left[i]) + value(right[i]));
                }
            }
            case SUBTRACT -> {
                for (int i = 0; i < result.length; i++) {
                    result[i] = bits(value(left[i]) - value(right[i]));
                }
            }
            case MULTIPLY -> {
                for (int i = 0; i < result.length; i++) {
                    result[i] = bits(value(left[i]) * value(right[i]));
                }
            }
            case DIVIDE -> {
                for (int i = 0; i < result.length; i++) {
                    result[i] = bits(value(left[i]) / value(right[i]));
                }
            }
            case MODULO -> {
                for (int i = 0; i < result.length; i++) {
                    result[i] = bits(value(left[i]) % value(right[i]));
                }
            }
        }
    }

    private static double value(long bits) {
        return Double.longBitsToDouble(bits);
    }

    private static long bits(double value) {
        return Double.doubleToRawLongBits(value);
    }
}
