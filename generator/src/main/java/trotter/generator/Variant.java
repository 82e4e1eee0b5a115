package trotter.generator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One overload under one name.
 *
 * @param folds the kind of the values in an aggregate's bag, or the text {@code "null"} for other functions
 */
record Variant(
        String name,
        Implementation implementation,
        List<Slot> slots,
        String returns,
        String folds,
        List<String> traits) {
    /** One parameter as a script sees it. */
    record Slot(String type, String name, boolean optional, boolean repeats) {}

    static List<Variant> allOf(Implementation implementation) {
        Builtin builtin = implementation.builtin();
        List<Variant> variants = new ArrayList<>();
        if (builtin.forms().length == 0) {
            List<Slot> slots = implementation.arguments().stream()
                    .filter(input -> !input.type().is("Pieces"))
                    .map(input -> new Slot(
                            input.type().pigType(),
                            input.name(),
                            input.fallback() != null,
                            input.type().array()))
                    .toList();
            new Variant(
                            builtin.name(),
                            implementation,
                            slots,
                            returns(implementation, ""),
                            "null",
                            traits(implementation, false, Form.Reads.EVERY_FIELD))
                    .addTo(variants, builtin.also());
        }
        for (Form form : builtin.forms()) {
            List<Slot> slots =
                    Arrays.stream(form.takes().split(", ")).map(Variant::slot).toList();
            String first = slots.get(0).type();
            new Variant(
                            builtin.name(),
                            implementation,
                            slots,
                            returns(implementation, form.returns()),
                            first.startsWith("{") ? Code.fieldOf(first) : "null",
                            traits(implementation, form.mayFail(), form.reads()))
                    .addTo(variants, form.also().isEmpty() ? builtin.also() : form.also());
        }
        return variants;
    }

    private static Slot slot(String written) {
        String[] words = written.replace("...", "").split(" ", 2);
        return new Slot(words[0], words[1], false, written.endsWith("..."));
    }

    private static String returns(Implementation implementation, String ofForm) {
        String given = ofForm.isEmpty() ? implementation.builtin().returns() : ofForm;
        return given.isEmpty() ? implementation.result().pigType() : given;
    }

    private static List<String> traits(Implementation implementation, boolean mayFail, Form.Reads reads) {
        List<String> traits = new ArrayList<>();
        if (implementation.builtin().pure()) {
            traits.add("PURE");
        }
        if (!mayFail && !implementation.builtin().mayFail()) {
            traits.add("TOTAL");
        }
        if (implementation.isAggregate()) {
            traits.add("AGGREGATE");
        }
        if (implementation.builtin().addition()) {
            traits.add("ADDITION");
        }
        if (reads != Form.Reads.EVERY_FIELD) {
            traits.add("READS_" + reads);
        }
        return traits;
    }

    private void addTo(List<Variant> variants, String also) {
        variants.add(this);
        if (also.isEmpty()) {
            return;
        }
        if (folds.equals("null")) {
            variants.add(new Variant(also, implementation, slots, returns, folds, traits));
        } else {
            variants.add(new Variant(
                    also,
                    implementation,
                    List.of(new Slot("bag", slots.get(0).name(), false, false)),
                    returns,
                    folds,
                    traits.stream().filter(trait -> !trait.equals("TOTAL")).toList()));
        }
    }
}
