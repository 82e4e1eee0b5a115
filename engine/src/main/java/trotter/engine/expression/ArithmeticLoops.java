package trotter.engine.expression;

import trotter.engine.vector.NumberVector;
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

    /** Whether the operands are too small for any result to overflow a long. */
    static boolean surelyFit(Arithmetic.Operator operator, NumberVector left, NumberVector right) {
        int first = left.magnitudeBits();
        int second = right.magnitudeBits();
        return (operator == Arithmetic.Operator.MULTIPLY ? first + second : Math.max(first, second)) < Long.SIZE - 1;
    }

    /** Whether a result that may have wrapped around, as an int or as a long, is the true one. */
    static boolean isExact(Arithmetic.Operator operator, long left, long right, long result) {
        return switch (operator) {
            case ADD -> result == left + right && ((left ^ result) & (right ^ result)) >= 0;
            case SUBTRACT -> result == left - right && ((left ^ right) & (left ^ result)) >= 0;
            case MULTIPLY -> result == left * right && Math.multiplyHigh(left, right) == result >> 63;
            case DIVIDE -> (left & right & result) >= 0;
            case MODULO -> true;
        };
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
