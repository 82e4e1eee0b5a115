package trotter.session.completion;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import trotter.language.parser.Keywords;
import trotter.language.setting.Setting;
import trotter.language.source.TerminalText;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Type;
import trotter.session.Session;
import trotter.session.command.Vocabulary;
import trotter.session.completion.Completion.Category;
import trotter.session.script.ScriptRequest;

/** What Grunt's Tab and an editor offer at the cursor. */
public final class Completer {
    private static final Set<String> RELATION_COMMANDS =
            Set.of("dump", "show", "summarize", "describe", "explain", "illustrate");
    private static final Set<String> BEFORE_PATH =
            Set.of("load", "into", "import", "register", "script", "out", "param_file");
    private static final Set<String> LOCAL_PATH_COMMANDS = Set.of("run", "exec", "sh");
    private static final Set<String> BEFORE_LOCAL_PATH =
            Set.of("import", "register", "script", "out", "param_file", "copyfromlocal", "movefromlocal", "put");
    private static final List<String> AFTER_INPUT = List.of("by", "generate", "into", "all", "through", "parallel");

    private final PartialStatement statement;
    private final CursorPlace place;
    private final VisibleNames names;
    private final Vocabulary vocabulary;

    /**
     * Analyses a script as far as the cursor, and runs nothing.
     *
     * @param script it must hold the text, and not name a file
     */
    public Completer(Session session, ScriptRequest script, int cursor) {
        statement =
                statement(session, Objects.requireNonNull(script.text()).text().substring(0, cursor));
        place = CursorPlace.after(statement.before());
        names = new VisibleNames(session, script, cursor, statement, place);
        vocabulary = names.vocabulary();
    }

    /** The end of a text that a completion would replace. */
    public static String word(Session session, String typed) {
        return statement(session, typed).word();
    }

    public String word() {
        return statement.word();
    }

    private static PartialStatement statement(Session session, String typed) {
        AtomicReference<PartialStatement> found = new AtomicReference<>();
        session.perform(() -> found.set(PartialStatement.of(typed)));
        return Objects.requireNonNull(found.get());
    }

    public List<Completion> completions() {
        return switch (statement.surrounding()) {
            case COMMENT -> List.of();
            case PARAMETER -> matching(of(names.parameters(), Category.PARAMETER, ""));
            case STRING -> BEFORE_PATH.contains(statement.back(1)) ? paths("'") : List.of();
            case CODE -> statement.command().isEmpty() ? inStatement() : inCommand(statement.command());
        };
    }

    private List<Completion> inCommand(String command) {
        if (RELATION_COMMANDS.contains(command)
                && !(BEFORE_PATH.contains(statement.back(1))
                        && statement.back(2).equals("-"))) {
            return matching(relations());
        } else if (command.equals("help")) {
            return matching(of(vocabulary.helpTopics().stream(), Category.KEYWORD, " "));
        } else if (command.equals("set")) {
            return matching(of(Arrays.stream(Setting.values()).map(Setting::key), Category.SETTING, " "));
        }
        return paths("");
    }

    private List<Completion> inStatement() {
        if (!place.owner().isEmpty() || statement.back(1).equals(".")) {
            return matching(fields(names.members()));
        }
        List<Completion> likely = matching(likely());
        return !likely.isEmpty() || word().isEmpty()
                ? likely
                : matching(Stream.of(
                                keywords(Keywords.keywords()), relations(), functions(vocabulary.functions().stream()))
                        .flatMap(each -> each));
    }

    private Stream<Completion> likely() {
        if (statement.back(1).equals("using")) {
            return functions(vocabulary.formats().stream());
        } else if (statement.back(1).equals(":") && statement.before().stream().noneMatch(token -> token.is("?"))) {
            return of(
                    Arrays.stream(Kind.values())
                            .filter(kind -> kind != Kind.NULL)
                            .map(Kind::toString),
                    Category.KEYWORD,
                    "");
        }
        return switch (place.expected()) {
            case STATEMENT ->
                Stream.concat(of(Keywords.commands().stream(), Category.KEYWORD, " "), keywords(Keywords.STATEMENTS));
            case OPERATOR -> Stream.concat(keywords(Keywords.OPERATORS), functions(names.macros()));
            case RELATION -> relations();
            case AFTER_INPUT -> keywords(AFTER_INPUT);
            case NESTED_STATEMENT -> keywords(List.of("generate"));
            case NESTED_OPERATOR -> Stream.concat(keywords(Keywords.NESTED_OPERATORS), values());
            case BAG ->
                fields(names.values().stream()
                        .filter(field ->
                                field.type().kind() == Kind.BAG || field.type().kind() == Kind.BYTEARRAY)
                        .toList());
            case VALUE -> values();
        };
    }

    /** Fields are matched in their own case, so that SU still finds SUM beside a field 'surname'. */
    private Stream<Completion> values() {
        return fields(names.values()).filter(field -> field.text().startsWith(word()));
    }

    /** Each by its full name, and by its last part too where no other field has that. */
    private static Stream<Completion> fields(List<Field> fields) {
        Map<String, List<Field>> byName = new TreeMap<>();
        for (Field field : fields) {
            String name = field.name();
            if (name != null) {
                Stream.of(name, name.substring(name.lastIndexOf(':') + 1))
                        .distinct()
                        .forEach(each -> byName.computeIfAbsent(each, absent -> new ArrayList<>())
                                .add(field));
            }
        }
        return byName.entrySet().stream()
                .filter(entry -> entry.getValue().size() == 1 && Keywords.isWritable(entry.getKey()))
                .map(entry -> {
                    Type type = entry.getValue().get(0).type();
                    String detail = type == ByteArrayType.UNRESOLVED
                            ? null
                            : type.kind().toString();
                    return new Completion(entry.getKey(), Category.FIELD, detail, "");
                });
    }

    /** A name that would steer the terminal, or end the string, is not offered. */
    private List<Completion> paths(String closing) {
        boolean local = LOCAL_PATH_COMMANDS.contains(statement.command())
                || BEFORE_LOCAL_PATH.contains(statement.back(1))
                || statement.back(2).equals("copytolocal");
        return vocabulary.paths(word(), local).stream()
                .filter(path -> TerminalText.visible(path).equals(path) && !path.contains("'") && !path.contains("\\"))
                .map(path -> new Completion(path, Category.PATH, null, path.endsWith("/") ? "" : closing))
                .toList();
    }

    private List<Completion> matching(Stream<Completion> completions) {
        return completions
                .filter(each -> each.text().regionMatches(true, 0, word(), 0, word().length()))
                .distinct()
                .toList();
    }

    private Stream<Completion> relations() {
        return of(names.relations(), Category.ALIAS, " ");
    }

    private static Stream<Completion> functions(Stream<String> names) {
        return of(names, Category.FUNCTION, "(");
    }

    private static Stream<Completion> keywords(List<String> words) {
        return of(words.stream().map(word -> word.toUpperCase(Locale.ROOT)), Category.KEYWORD, " ");
    }

    private static Stream<Completion> of(Stream<String> texts, Category category, String suffix) {
        return texts.map(text -> new Completion(text, category, null, suffix));
    }
}
