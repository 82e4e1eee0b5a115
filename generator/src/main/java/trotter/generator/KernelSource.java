package trotter.generator;

import java.util.ArrayList;
import java.util.List;

/** The source of the kernel that calls one method for a batch, or for each of its rows. */
final class KernelSource {
    private final Implementation implementation;
    private final List<String> fields = new ArrayList<>();
    private final List<String> perSite = new ArrayList<>();
    private final List<String> perBatch = new ArrayList<>();
    private final List<String> nullTests = new ArrayList<>();
    private final List<String> values = new ArrayList<>();
    /** The code for the bytes of the first text argument, which results often share. */
    private String shared = "null";

    private int position;

    KernelSource(Implementation implementation) {
        this.implementation = implementation;
        implementation.inputs().forEach(input -> values.add(valueOf(input)));
    }

    String text(String className) {
        return """

                    private static final class %s implements Kernel {
                        private final CallSite site;
                %s
                        %s(CallSite site) {
                            this.site = site;
                %s        }

                        @Override
                        public Vector apply(Batch arguments) {
                %s        }
                    }
                """.formatted(className, lines(fields, 8), className, lines(perSite, 12), lines(body(), 12));
    }

    private List<String> body() {
        String call = implementation.call(values);
        if (implementation.result().is("Vector")) {
            return List.of("return " + call + ";");
        }
        ResultCode output = output(call);
        List<String> body = new ArrayList<>(perBatch);
        body.add("""
                int size = arguments.size();
                var results = %s;
                int row = 0;
                try {
                    for (; row < size%s; row++) {
                        if (%s) {
                            %s;
                        } else {
                            %s;
                        }
                    }
                } catch (IllegalArgumentException | ArithmeticException refusal) {
                    throw site.failure(arguments, row, refusal);
                }
                return %s;""".formatted(
                        output.start(),
                        output.grows() ? " && site.hasRoom(results.bytes())" : "",
                        nullTests.isEmpty() ? "false" : String.join(" || ", nullTests),
                        output.addNull(),
                        output.add(),
                        output.build()));
        return body;
    }

    /** @param grows whether the results may be far larger than the arguments, so that the loop may have to stop early */
    private record ResultCode(boolean grows, String start, String addNull, String add, String build) {}

    private ResultCode output(String call) {
        JavaType result = implementation.result();
        if (result.isPrimitive()) {
            String add = result.isFloating() ? "addDouble(" + call : "addLong(" + call;
            return new ResultCode(
                    false,
                    "new NumberBuilder(" + Code.kind(result.name()) + ", size)",
                    "results.addNull()",
                    "results." + add + (result.name().equals("boolean") ? " ? 1 : 0)" : ")"),
                    "results.build()");
        } else if (result.is("Slice")) {
            return new ResultCode(
                    true,
                    "new SliceColumn(site.resultKind(), size, " + shared + ")",
                    "results.add(null)",
                    "results.add(" + call + ")",
                    "results.build()");
        } else if (result.is("Pieces")) {
            return new ResultCode(
                    false,
                    "new Pieces(size, " + shared + ")",
                    "results.endRow(false)",
                    "results.endRow(" + call + " != null)",
                    "results.build(site.resultKind())");
        }
        return new ResultCode(
                true, "new VectorBuilder(size)", "results.add(null)", "results.add(" + call + ")", "results.build()");
    }

    /** Returns the code for an input's value in one row, and records the set-up code that it needs. */
    private String valueOf(MethodParameter input) {
        JavaType type = input.type();
        String name = input.name() + "Input";
        if (input.supply() != null) {
            keep(type.name(), name, input.supply());
            return name;
        } else if (type.is("Batch")) {
            return "arguments";
        } else if (type.is("Pieces")) {
            return "results";
        }
        int index = position++;
        String column = input.fallback() == null
                ? "arguments.column(" + index + ")"
                : "Repeated.orElse(arguments, " + index + ", "
                        + (type.isPrimitive() ? input.fallback() : Code.quote(input.fallback())) + ")";
        if (!type.nullable()) {
            nullTests.add(name + ".isNull(row)");
        }
        if (type.array()) {
            perBatch.add("var " + name + " = new Repeated." + (type.is("Slice") ? "Slices(site, " : "Boxes(")
                    + "arguments, " + index + ");");
            return name + ".at(row)";
        } else if (type.isPrimitive()) {
            perBatch.add("NumberVector " + name + " = site.numbers(" + column + ", " + Code.kind(type.name()) + ");");
            String number = name + (type.isFloating() ? ".doubleAt(row)" : ".values()[row]");
            return type.name().equals("boolean") ? number + " != 0" : "(" + type.name() + ") " + number;
        } else if (type.is("Slice")) {
            perBatch.add("BytesVector " + name + " = site.text(" + column + ", " + index + ");");
            keep("Slice", name + "View", "new Slice()");
            shared = shared.equals("null") ? name + ".data()" : shared;
            return (type.nullable() ? name + ".isNull(row) ? null : " : "") + name + "View.pointAt(" + name + ", row)";
        }
        perBatch.add("Vector " + name + " = "
                + (type.is("Object") ? column : "site.values(" + column + ", " + Code.kind(type.pigType()) + ")")
                + ";");
        return "(" + type.name() + ") " + name + ".get(row)";
    }

    private void keep(String type, String name, String value) {
        fields.add("private final " + type + " " + name + ";");
        perSite.add(name + " = " + value + ";");
    }

    private static String lines(List<String> statements, int depth) {
        return String.join("\n", statements).indent(depth);
    }
}
