package trotter.session.command;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Suggestions;
import trotter.language.syntax.Name;

/** The commands of Hadoop's FsShell that {@code fs} has. Each usage is also the grammar of its options and operands. */
enum FsCommand {
    APPEND_TO_FILE("-appendToFile FROM... TO"),
    CAT("-cat [-ignoreCrc] PATH..."),
    CHECKSUM("-checksum [-v] PATH..."),
    CHGRP("-chgrp [-R] GROUP PATH..."),
    CHMOD("-chmod [-R] MODE PATH..."),
    CHOWN("-chown [-R] OWNER[:GROUP] PATH..."),
    CONCAT("-concat TO FROM..."),
    COPY_FROM_LOCAL("-copyFromLocal [-f] [-p] [-l] [-d] FROM... [TO]"),
    COPY_TO_LOCAL("-copyToLocal [-f] [-p] [-ignoreCrc] [-crc] FROM... [TO]"),
    COUNT("-count [-h] [-q] [-u] [-v] [-x] [-e] PATH..."),
    CP("-cp [-f] [-p] [-d] FROM... TO"),
    CREATE_SNAPSHOT("-createSnapshot FOLDER [NAME]"),
    DELETE_SNAPSHOT("-deleteSnapshot FOLDER NAME"),
    DF("-df [-h] [PATH...]"),
    DU("-du [-s] [-h] [PATH...]"),
    DUS("-dus [-h] [PATH...]"),
    EXPUNGE("-expunge [-immediate] [-fs URI]"),
    FIND("-find PATH... [-name|-iname GLOB] [-print]"),
    GET("-get [-f] [-p] [-ignoreCrc] [-crc] FROM... [TO]"),
    GETFACL("-getfacl [-R] PATH"),
    GETFATTR("-getfattr [-R] -n NAME|-d PATH"),
    GETMERGE("-getmerge [-nl] [-skip-empty-file] FROM... TO"),
    HEAD("-head FILE"),
    HELP("-help [COMMAND...]"),
    LS("-ls [-C] [-d] [-h] [-R] [-t] [-S] [-r] [PATH...]"),
    LSR("-lsr [PATH...]"),
    MKDIR("-mkdir [-p] FOLDER..."),
    MOVE_FROM_LOCAL("-moveFromLocal FROM... TO"),
    MV("-mv FROM... TO"),
    PUT("-put [-f] [-p] [-l] [-d] FROM... [TO]"),
    RENAME_SNAPSHOT("-renameSnapshot FOLDER OLD NEW"),
    RM("-rm [-f] [-r] [-R] [-skipTrash] [-safely] PATH..."),
    RMDIR("-rmdir [--ignore-fail-on-non-empty] FOLDER..."),
    RMR("-rmr [-f] [-skipTrash] PATH..."),
    SETFACL("-setfacl [-R] -b|-k|-m ACL|-x ACL|--set ACL PATH"),
    SETFATTR("-setfattr -n NAME [-v VALUE]|-x NAME PATH"),
    SETREP("-setrep [-R] [-w] COPIES PATH..."),
    STAT("-stat [FORMAT] PATH..."),
    TAIL("-tail FILE"),
    TEST("-test [-d] [-e] [-f] [-s] [-z] PATH"),
    TEXT("-text [-ignoreCrc] PATH..."),
    TOUCH("-touch [-c] FILE..."),
    TOUCHZ("-touchz FILE..."),
    TRUNCATE("-truncate [-w] LENGTH PATH...");

    final String usage;

    FsCommand(String usage) {
        this.usage = usage;
    }

    String word() {
        return usage.substring(0, usage.indexOf(' '));
    }

    /** Whether Hadoop reads its arguments and runs it, wherever the files are. */
    boolean isHadoops() {
        return switch (this) {
            case CHECKSUM,
                    CONCAT,
                    CREATE_SNAPSHOT,
                    DELETE_SNAPSHOT,
                    EXPUNGE,
                    GETFACL,
                    GETFATTR,
                    RENAME_SNAPSHOT,
                    SETFACL,
                    SETFATTR,
                    TRUNCATE -> true;
            default -> false;
        };
    }

    /** A command with its options and operands. */
    record Call(FsCommand command, Set<String> options, List<String> operands) {
        boolean has(String option) {
            return options.contains(option);
        }

        List<String> allButLast() {
            return operands.subList(0, operands.size() - 1);
        }

        /** The operands, without any mode, owner, number, format or test among them. */
        List<String> paths() {
            return switch (command) {
                case CHMOD, CHOWN, CHGRP, SETREP -> operands.subList(1, operands.size());
                case STAT -> operands.subList(hasFormat() ? 1 : 0, operands.size());
                case FIND ->
                    operands.stream().takeWhile(word -> !word.startsWith("-")).toList();
                default -> operands;
            };
        }

        /** Whether {@code -stat} is told what to print. */
        boolean hasFormat() {
            return operands.size() > 1 && operands.get(0).contains("%");
        }

        String last() {
            return operands.get(operands.size() - 1);
        }

        ScriptException mistake(String message) {
            return Diagnostic.error(message, null)
                    .withNote("usage: fs " + command.usage)
                    .exception();
        }
    }

    static Call parse(List<Name> words) {
        FsCommand command = named(words.get(0));
        List<String> rest =
                words.stream().skip(1).map(word -> Words.path(word.text())).toList();
        if (command.isHadoops()) {
            return new Call(command, Set.of(), rest);
        }
        int optionCount = (int) rest.stream()
                .takeWhile(word -> command.usage.contains("[" + word + "]") && word.startsWith("-"))
                .count();
        Call call = new Call(command, Set.copyOf(rest.subList(0, optionCount)), rest.subList(optionCount, rest.size()));
        if (!call.operands().isEmpty()
                && call.operands().get(0).startsWith("-")
                && command != CHMOD
                && command != HELP) {
            throw call.mistake("fs " + command.word() + " has no option '"
                    + call.operands().get(0) + "'");
        }
        long required = Arrays.stream(command.usage.split(" "))
                .filter(word -> word.matches("[A-Z].*"))
                .count();
        if (call.operands().size() < required
                || (!command.usage.contains("...") && call.operands().size() > required)) {
            throw call.mistake("fs " + command.word() + " has too "
                    + (call.operands().size() < required ? "few" : "many") + " arguments");
        }
        return call;
    }

    private static FsCommand named(Name word) {
        return Arrays.stream(values())
                .filter(command -> command.word().equals(word.text()))
                .findFirst()
                .orElseThrow(() -> Diagnostic.error("fs has no command '" + word.text() + "'", word.span())
                        .withLabel(Suggestions.didYouMean(
                                word.text(),
                                Arrays.stream(values()).map(FsCommand::word).toList()))
                        .withNote("fs -help lists the commands")
                        .exception());
    }
}
