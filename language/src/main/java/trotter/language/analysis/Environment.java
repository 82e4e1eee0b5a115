package trotter.language.analysis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import trotter.language.catalog.Catalog;
import trotter.language.catalog.FunctionSpec;
import trotter.language.parameter.Placeholders;
import trotter.language.plan.Label;
import trotter.language.plan.Load;
import trotter.language.plan.NativeJob;
import trotter.language.plan.Plan;
import trotter.language.plan.Sink;
import trotter.language.setting.Restrictions;
import trotter.language.setting.Setting;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.symbol.Symbols;
import trotter.language.syntax.CommandClause;
import trotter.language.syntax.FunctionClause;
import trotter.language.syntax.Name;
import trotter.language.type.Schema;

/** What analysis keeps from one statement to the next: the aliases, the DEFINEs, and the ids of sinks and LOADs. */
final class Environment {
    /** Apache Pig's name for the relation after {@code =>}. It shows in schemas. */
    static final String UNNAMED = "____RESERVED____";

    private final Catalog catalog;
    private final Placeholders placeholders;
    private final Supplier<Restrictions> restrictions;
    private final Map<String, Alias> aliases = new LinkedHashMap<>();
    private final Map<String, FunctionSpec> functions = new LinkedHashMap<>();
    private final Map<String, CommandClause> commands = new HashMap<>();
    private final Map<Plan, Sink> scalarOfPlan = new IdentityHashMap<>();
    private final Map<Integer, Sink> scalarOfId = new HashMap<>();
    private final Map<Schema, FieldNames> fieldNames = new IdentityHashMap<>();
    private final Set<Integer> loadsWithWholeKeys = new HashSet<>();
    private final Map<Integer, NativeJob> jobOfLoad = new HashMap<>();
    private final List<Diagnostic> warnings = new ArrayList<>();
    private final FileTypeLineage fileTypes = new FileTypeLineage(this);
    private String lastName = UNNAMED;
    private int lastId;
    private int inlines;
    private boolean recovering;
    private boolean usedUnresolved;
    private @Nullable Span unreadText;
    private @Nullable SymbolRecorder symbols;

    Environment(Catalog catalog, Supplier<Restrictions> restrictions, Placeholders placeholders) {
        this.placeholders = placeholders;
        this.catalog = catalog;
        this.restrictions = restrictions;
    }

    /** Throws if the site forbids an operator. */
    void permit(String operator, Span place) {
        restrictions.get().require(operator, place);
    }

    Catalog catalog() {
        return recovering ? new RecoveryCatalog() : catalog;
    }

    Placeholders placeholders() {
        return placeholders;
    }

    void recordIn(Symbols all) {
        symbols = new SymbolRecorder(all, this);
    }

    /** Null unless names are recorded. */
    @Nullable
    SymbolRecorder symbols() {
        return symbols;
    }

    /** Does analysis that the script does not need, and so leaves no warning or other trace of it. */
    void aside(Runnable work) {
        int oldWarnings = warnings.size();
        int oldInlines = inlines;
        boolean wasUnresolved = usedUnresolved;
        work.run();
        warnings.subList(oldWarnings, warnings.size()).clear();
        inlines = oldInlines;
        usedUnresolved = wasUnresolved;
    }

    /** Whether a statement that failed is being translated again, only to find what can be known of its schema. */
    boolean isRecovering() {
        return recovering;
    }

    <T> @Nullable T recover(Supplier<@Nullable T> work) {
        int oldInlines = inlines;
        boolean wasRecovering = recovering;
        recovering = true;
        try {
            return work.get();
        } finally {
            recovering = wasRecovering;
            inlines = oldInlines;
        }
    }

    /** The first text that could not be read, and so may define any alias. */
    @Nullable
    Span unreadText() {
        return unreadText;
    }

    void noteUnread(Span text) {
        unreadText = unreadText == null ? text : unreadText;
    }

    void noteUnresolved() {
        usedUnresolved |= !recovering;
    }

    boolean takeUsedUnresolved() {
        boolean used = usedUnresolved;
        usedUnresolved = false;
        return used;
    }

    /** Replaces the aliases and DEFINEs with those of another environment. */
    void copyNames(Environment other) {
        restore(aliases, other.aliases);
        restore(functions, other.functions);
        restore(commands, other.commands);
        lastName = other.lastName;
    }

    /** Returns an action that brings the aliases and DEFINEs back to what they are now. */
    Runnable checkpoint() {
        Environment saved = new Environment(catalog, restrictions, placeholders);
        saved.copyNames(this);
        return () -> copyNames(saved);
    }

    private static <T> void restore(Map<String, T> current, Map<String, T> old) {
        current.clear();
        current.putAll(old);
    }

    void warn(Diagnostic warning) {
        // An alias in a block is analysed at each use.
        Diagnostic written = MacroAliases.asWritten(warning);
        if (!recovering && !warnings.contains(written)) {
            warnings.add(written);
        }
    }

    List<Diagnostic> takeWarnings() {
        List<Diagnostic> taken = List.copyOf(warnings);
        warnings.clear();
        return taken;
    }

    void define(String name, Alias alias) {
        aliases.put(name, alias);
        lastName = name;
    }

    @Nullable
    Alias alias(String name) {
        return aliases.get(name);
    }

    /** The name that {@code @} stands for. */
    String lastName() {
        return lastName;
    }

    List<String> aliasNames() {
        return aliases.keySet().stream().filter(name -> !name.equals(UNNAMED)).toList();
    }

    void defineFunction(String name, FunctionClause clause) {
        functions.put(name, function(clause));
    }

    FunctionSpec function(FunctionClause clause) {
        return function(clause.name(), clause.arguments());
    }

    FunctionSpec function(Name name, List<String> arguments) {
        if (symbols != null) {
            symbols.useFunction(name);
        }
        return function(name.text(), arguments);
    }

    /** A name from DEFINE brings its own arguments. */
    FunctionSpec function(String name, List<String> arguments) {
        return functions.getOrDefault(name, new FunctionSpec(name, arguments));
    }

    Set<String> functionNames() {
        return Collections.unmodifiableSet(functions.keySet());
    }

    /** The loader or storer of a USING clause or, without one, of a setting. */
    FunctionSpec using(@Nullable FunctionClause clause, Setting fallback) {
        return clause == null ? function(catalog.settings().text(fallback), List.of()) : function(clause);
    }

    /** A schema as DESCRIBE and storers are given it. */
    Schema published(Schema schema) {
        return catalog.settings().flag(Setting.SCHEMA_PREFIXES) ? schema : Schemas.withoutPrefixes(schema);
    }

    void defineCommand(String name, CommandClause command) {
        commands.put(name, command);
    }

    @Nullable
    CommandClause command(Name name) {
        if (symbols != null) {
            symbols.useFunction(name);
        }
        return commands.get(name.text());
    }

    Set<String> commandNames() {
        return commands.keySet();
    }

    /** A number that no other sink or LOAD has. */
    int nextId() {
        return ++lastId;
    }

    /** What schemas call an operator in parentheses. As in Apache Pig, no script can write that name. */
    String inlineName() {
        return "_inline" + ++inlines;
    }

    Sink sink(Relation input, Sink.Action action, Span span) {
        return new Sink(nextId(), input.plan(), action, new Label(input.name(), span));
    }

    /** The id under which a relation is computed, once, for all that read it as a scalar. */
    int scalarId(Relation relation, Span span) {
        Sink sink = scalarOfPlan.get(relation.plan());
        if (sink == null) {
            sink = sink(relation, new Sink.Scalar(), span);
            scalarOfPlan.put(relation.plan(), sink);
            scalarOfId.put(sink.id(), sink);
        }
        return sink.id();
    }

    Sink scalar(int id) {
        return Objects.requireNonNull(scalarOfId.get(id));
    }

    FieldNames names(Schema schema) {
        return fieldNames.computeIfAbsent(schema, FieldNames::new);
    }

    FileTypeLineage fileTypes() {
        return fileTypes;
    }

    void noteWholeKeys(Load load) {
        loadsWithWholeKeys.add(load.id());
    }

    boolean hasWholeKeys(Load load) {
        return loadsWithWholeKeys.contains(load.id());
    }

    void noteJob(NativeJob job) {
        jobOfLoad.put(job.result().id(), job);
    }

    @Nullable
    NativeJob jobBehind(Load load) {
        return jobOfLoad.get(load.id());
    }
}
