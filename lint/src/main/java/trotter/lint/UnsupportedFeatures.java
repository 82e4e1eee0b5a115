package trotter.lint;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import trotter.engine.builtin.Builtins;
import trotter.formats.BuiltinFormat;
import trotter.formats.compression.Codec;
import trotter.language.analysis.Analyser;
import trotter.language.parameter.Placeholders;
import trotter.language.plan.Sink;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.syntax.FunctionClause;
import trotter.language.syntax.NestedOperation;
import trotter.language.syntax.Operation;
import trotter.session.analysis.AnalysedStatement;

/** Finds the features that Trotter lacks where analysis does not: behind an unresolved relation, or only once a STORE writes. */
final class UnsupportedFeatures {
    private UnsupportedFeatures() {}

    static List<Diagnostic> in(CheckedStatement checked) {
        AnalysedStatement analysed = checked.analysed();
        List<Diagnostic> errors = in(checked.nodes());
        for (Sink sink : analysed.sinks()) {
            if (sink.action() instanceof Sink.Store store) {
                errors.addAll(codec(store, analysed));
            }
        }
        return errors;
    }

    /** Those that the syntax alone shows. */
    static List<Diagnostic> in(SyntaxNodes syntax) {
        List<Diagnostic> errors = new ArrayList<>();
        for (FunctionClause clause : syntax.all(FunctionClause.class)) {
            String name = clause.name().text();
            if (BuiltinFormat.has(name)) {
                continue;
            }
            Diagnostic error =
                    Objects.requireNonNullElseGet(BuiltinFormat.refusal(name), () -> new Builtins().unknown(name));
            if (error.cause() == Diagnostic.Cause.UNSUPPORTED) {
                errors.add(error.orAt(clause.span()));
            }
        }
        Stream.concat(
                        syntax.all(Operation.Order.class).stream().map(Operation.Order::comparator),
                        syntax.all(NestedOperation.Order.class).stream().map(NestedOperation.Order::comparator))
                .filter(Objects::nonNull)
                .forEach(comparator -> errors.add(Analyser.unsupportedComparator(comparator)));
        return errors;
    }

    private static List<Diagnostic> codec(Sink.Store store, AnalysedStatement analysed) {
        String storer = store.storer().name();
        try {
            switch (storer.substring(storer.lastIndexOf('.') + 1)) {
                case "PigStorage", "CSVExcelStorage" ->
                    Codec.ofOutput(store.location().written(), analysed.settings());
                case "JsonStorage" -> Codec.ofHadoop(analysed.settings());
                default -> {}
            }
            return List.of();
        } catch (ScriptException unknown) {
            return unknown.diagnostics().stream()
                    .filter(error -> !Placeholders.occurIn(error.message()))
                    .map(error -> error.orAt(analysed.statement().span()))
                    .toList();
        }
    }
}
