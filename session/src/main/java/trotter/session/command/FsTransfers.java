package trotter.session.command;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * The {@code fs} commands that take sources to a destination.
 *
 * @param from finds the sources
 * @param to finds the destination
 */
record FsTransfers(FsCommand.Call call, FileOperations from, FileOperations to) {
    void copy() {
        transfer(from::copy);
    }

    void move() {
        transfer(from::move);
    }

    private void transfer(BiConsumer<Item, Item> transfer) {
        boolean hasDestination = call.operands().size() > 1;
        List<Item> sources = from.expand(hasDestination ? call.allButLast() : call.operands());
        Item destination = to.item(hasDestination ? call.last() : ".");
        if (sources.size() > 1 || destination.name().endsWith("/")) {
            destination.requireFolder();
        }
        for (Item source : sources) {
            Item target = FileOperations.target(source, destination);
            target.parent().requireFolder();
            if (target.exists() && !call.has("-f")) {
                throw target.problem(
                        "already exists",
                        call.command().usage.contains("[-f]")
                                ? "add -f to replace it"
                                : "remove it first with: rmf " + target.name());
            }
            transfer.accept(source, target);
            if (call.has("-p")) {
                target.change(
                        "write",
                        (fileSystem, path) ->
                                fileSystem.setPermissions(path, source.details().permissions()));
            }
        }
    }

    void merge() {
        Item target = to.item(call.last());
        List<Item> parts = new ArrayList<>(
                call.command() == FsCommand.APPEND_TO_FILE && target.exists() ? List.of(target) : List.of());
        for (Item source : from.expand(call.allButLast())) {
            source.contents().stream().filter(part -> !part.isFolder()).forEach(parts::add);
        }
        to.write(
                target,
                merged -> parts.forEach(part -> from.send(part, merged, (in, out) -> {
                    boolean empty = in.transferTo(out) == 0;
                    if (call.has("-nl") && !(empty && call.has("-skip-empty-file"))) {
                        out.write('\n');
                    }
                })));
    }
}
