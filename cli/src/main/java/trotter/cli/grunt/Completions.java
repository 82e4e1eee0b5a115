package trotter.cli.grunt;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jspecify.annotations.Nullable;
import trotter.language.parser.Keywords;
import trotter.language.parser.Token;
import trotter.language.setting.Setting;
import trotter.language.source.TerminalText;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.Type;
import trotter.session.Session;
import trotter.session.command.Vocabulary;

/** What Tab offers. A statement that is half typed does not parse, so this goes by the tokens before the cursor. */
record Completions(Vocabulary vocabulary) {
    private static final Set<String> RELATION_COMMANDS =
            Set.of("dump", "show", "summarize", "describe", "explain", "illustrate");
    private static final Set<String> BEFORE_PATH =
            Set.of("load", "into", "import", "register", "script", "out", "param_file");
    private static final Set<String> LOCAL_PATH_COMMANDS = Set.of("run", "exec", "sh");
    private static final Set<String> BEFORE_LOCAL_PATH =
            Set.of("import", "register", "script", "out", "param_file", "copyfromlocal", "movefromlocal", "put");
    private static final Set<String> SEVERAL_INPUTS = Set.of("join", "group", "cogroup", "union", "cross");
    private static final List<String> AFTER_INPUT = List.of("by", "generate", "into", "all", "through", "parallel");

    static List<Candidate> at(Session session, String text, int cursor) {
        PartialStatement statement = PartialStatement.of(text, cursor);
        return new Completions(session.vocabulary(statement.earlier())).at(statement);
    }

    private List<Candidate> at(PartialStatement statement) {
        String command = statement.command();
        String previous = statement.back(1);
        if (statement.quoted()) {
            return BEFORE_PATH.contains(previous) ? paths(statement, "'") : List.of();
        } else if (RELATION_COMMANDS.contains(command)
                && !(BEFORE_PATH.contains(previous) && statement.back(2).equals("-"))) {
            return matching(statement, names(vocabulary.aliases().keySet()));
        } else if (command.equals("help")) {
            return matching(statement, names(vocabulary.helpTopics()));
        } else if (command.equals("set")) {
            return matching(statement, Arrays.stream(Setting.values()).map(setting -> new Candidate(setting.key())));
        } else if (!command.isEmpty()) {
            return paths(statement, "");
        } else if (previous.equals(".")) {
            return matching(statement, fields(inside(statement)));
        }
        List<Candidate> likely = matching(statement, likely(statement));
        return !likely.isEmpty() || statement.word().isEmpty()
                ? likely
                : matching(
                        statement,
                        Stream.of(
                                        keywords(Keywords.keywords()),
                                        names(vocabulary.aliases().keySet()),
                                        vocabulary.functions().stream().map(name -> part(name + "(", name, null)))
                                .flatMap(each -> each));
    }

    private Stream<Candidate> likely(PartialStatement statement) {
        String previous = statement.back(1);
        if (statement.before().isEmpty()) {
            return Stream.concat(names(Keywords.commands()), keywords(Keywords.STATEMENTS));
        } else if (previous.equals("=")) {
            return keywords(Keywords.OPERATORS);
        } else if (previous.equals("using")) {
            return vocabulary.formats().stream().map(name -> part(name + "(", name, null));
        } else if (previous.equals(":")) {
            return Arrays.stream(Kind.values())
                    .filter(kind -> kind != Kind.NULL)
                    .map(kind -> part(kind.toString(), kind.toString(), null));
        }
        List<Token> tokens = statement.before();
        if (isInput(tokens, tokens.size())) {
            return isNested(tokens)
                    ? fields(scope(statement))
                    : names(vocabulary.aliases().keySet());
        } else if (isInput(tokens, tokens.size() - 1)) {
            return keywords(AFTER_INPUT);
        }
        // Fields are matched in their own case, so that SU still finds SUM beside a field 'surname'.
        return fields(scope(statement)).filter(field -> field.value().startsWith(statement.word()));
    }

    private static boolean isNested(List<Token> tokens) {
        return tokens.stream().anyMatch(token -> token.is("{"));
    }

    /** Whether the token at a position names an operator's input. */
    private static boolean isInput(List<Token> tokens, int at) {
        if (at == 0) {
            return false;
        }
        String previous = tokens.get(at - 1).key();
        if (!previous.equals(",")) {
            boolean starts =
                    at == 1 || tokens.get(at - 2).is("=") || tokens.get(at - 2).is("(");
            return previous.equals("onschema")
                    || (starts
                            && !previous.equals("load")
                            && (Keywords.OPERATORS.contains(previous)
                                    || (at == 1 && Keywords.STATEMENTS.contains(previous))));
        }
        int depth = tokens.subList(0, at).stream()
                .mapToInt(token -> token.is("(") ? 1 : token.is(")") ? -1 : 0)
                .sum();
        return depth == 0
                && tokens.size() > 2
                && SEVERAL_INPUTS.contains(tokens.get(2).key());
    }

    /** The fields of the latest input: a relation or, within one nested statement, one of its bags. */
    private List<Field> scope(PartialStatement statement) {
        List<Token> tokens = statement.before();
        Map<String, Schema> aliases = vocabulary.aliases();
        List<Field> outer = List.of();
        List<Field> current = outer;
        boolean nested = false;
        for (int at = 0; at < tokens.size(); at++) {
            Token token = tokens.get(at);
            if (token.is("{") || token.is(";")) {
                nested = true;
                current = outer;
            } else if (isInput(tokens, at)) {
                current = nested
                        ? fieldsOf(token.text(), outer)
                        : aliases.getOrDefault(token.text(), Schema.UNKNOWN).fields();
                outer = nested ? outer : current;
            }
        }
        return current;
    }

    /** What can follow a dot: the fields of a bag, of a tuple, or of a relation that is read as a scalar. */
    private List<Field> inside(PartialStatement statement) {
        List<Token> tokens = statement.before();
        String owner = tokens.get(Math.max(0, tokens.size() - 2)).text();
        List<Field> fields = fieldsOf(owner, scope(statement));
        return fields.isEmpty()
                ? vocabulary.aliases().getOrDefault(owner, Schema.UNKNOWN).fields()
                : fields;
    }

    private static List<Field> fieldsOf(String name, List<Field> scope) {
        return scope.stream()
                .filter(field -> field.name() != null && ("::" + field.name()).endsWith("::" + name))
                .findFirst()
                .map(Field::type)
                .filter(type -> type.kind() != Kind.MAP)
                .map(Type::inner)
                .orElse(Schema.UNKNOWN)
                .fields();
    }

    /** Each by its full name, and by its last part too where no other field has that. */
    private static Stream<Candidate> fields(List<Field> fields) {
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
                .filter(entry -> entry.getValue().size() == 1)
                .map(entry -> part(
                        TerminalText.visible(entry.getKey()),
                        TerminalText.visible(entry.getKey()),
                        entry.getValue().get(0).type().kind().toString()));
    }

    /** A name that would steer the terminal, or end the string, is not offered. */
    private List<Candidate> paths(PartialStatement statement, String closing) {
        String start = statement.word();
        boolean local = LOCAL_PATH_COMMANDS.contains(statement.command())
                || BEFORE_LOCAL_PATH.contains(statement.back(1))
                || statement.back(2).equals("copytolocal");
        return vocabulary.paths(start, local).stream()
                .filter(path -> TerminalText.visible(path).equals(path) && !path.contains("'") && !path.contains("\\"))
                .map(path -> part(
                        path.endsWith("/") ? path : path + closing, path.substring(start.lastIndexOf('/') + 1), null))
                .toList();
    }

    private static List<Candidate> matching(PartialStatement statement, Stream<Candidate> candidates) {
        return candidates
                .filter(candidate -> candidate
                        .value()
                        .regionMatches(
                                true, 0, statement.word(), 0, statement.word().length()))
                .toList();
    }

    private static Stream<Candidate> names(Collection<String> names) {
        return names.stream().map(Candidate::new);
    }

    private static Stream<Candidate> keywords(List<String> words) {
        return words.stream().map(word -> new Candidate(word.toUpperCase(Locale.ROOT)));
    }

    /** A candidate after which no space is added. */
    private static Candidate part(String value, String shown, @Nullable String remark) {
        return new Candidate(value, shown, null, remark, null, null, false);
    }
}
