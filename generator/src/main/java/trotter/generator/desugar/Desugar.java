package trotter.generator.desugar;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Gives each lambda and method reference in a folder of classes an ordinary class. The JVM would link each one as it
 * first runs, which takes five times as long as loading a class from the archive, and a small script runs hundreds.
 * It writes out records' {@code equals} and {@code hashCode} too, whose first call would take 10 ms.
 * Serialisable lambdas stay as they are. A second run over the same folder changes nothing.
 */
public final class Desugar {
    private static final String INFIX = "$$Lambda$";

    private final Path folder;

    /** The classes to be written, by name. */
    private final Map<String, ClassNode> changed = new TreeMap<>();

    private Desugar(Path folder) {
        this.folder = folder;
    }

    public static void main(String[] arguments) throws IOException {
        new Desugar(Path.of(arguments[0])).run();
    }

    private void run() throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(folder)) {
            files = all.filter(file -> file.toString().endsWith(".class"))
                    .sorted()
                    .toList();
        }
        for (Path file : files) {
            ClassNode owner = read(file);
            if (isLeftOver(owner)) {
                Files.delete(file);
            } else {
                rewrite(changed.getOrDefault(owner.name, owner));
            }
        }
        for (ClassNode node : changed.values()) {
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            node.accept(writer);
            Files.write(fileOf(node.name), writer.toByteArray());
        }
    }

    /** Whether this is the class of a lambda whose source has been compiled again, or removed. */
    private boolean isLeftOver(ClassNode node) throws IOException {
        if (!node.name.contains(INFIX)) {
            return false;
        }
        Path host = fileOf(node.nestHostClass);
        List<String> members = Files.exists(host) ? read(host).nestMembers : null;
        return members == null || !members.contains(node.name);
    }

    private void rewrite(ClassNode owner) throws IOException {
        int count = 0;
        for (MethodNode method : owner.methods) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (instruction instanceof InvokeDynamicInsnNode site
                        && site.bsm.getName().equals("metafactory")) {
                    changed.put(owner.name, owner);
                    String name = owner.name + INFIX + count++;
                    site.bsmArgs[1] = renameBody(owner, (Handle) site.bsmArgs[1]);
                    ClassNode lambda = LambdaClass.of(name, site);
                    lambda.version = owner.version;
                    joinNest(lambda, Objects.requireNonNullElse(owner.nestHostClass, owner.name));
                    method.instructions.set(
                            site, new MethodInsnNode(Opcodes.INVOKESTATIC, name, LambdaClass.FACTORY, site.desc));
                } else if (instruction instanceof InvokeDynamicInsnNode site && RecordMethods.rewrite(method, site)) {
                    changed.put(owner.name, owner);
                }
            }
        }
    }

    /** ArchUnit would ignore a method that is named as a lambda's body, and that no lambda calls. */
    private static Handle renameBody(ClassNode owner, Handle body) {
        String name = body.getName().replaceFirst("^lambda\\$", "body\\$");
        for (MethodNode method : owner.methods) {
            method.name = method.name.equals(body.getName()) ? name : method.name;
        }
        return new Handle(body.getTag(), body.getOwner(), name, body.getDesc(), body.isInterface());
    }

    /** A member of the nest may call the private method that holds the lambda's body. */
    private void joinNest(ClassNode lambda, String hostName) throws IOException {
        ClassNode host = changed.get(hostName);
        if (host == null) {
            host = read(fileOf(hostName));
            changed.put(hostName, host);
        }
        host.nestMembers = Objects.requireNonNullElseGet(host.nestMembers, ArrayList::new);
        host.nestMembers.add(lambda.name);
        lambda.nestHostClass = hostName;
        changed.put(lambda.name, lambda);
    }

    private Path fileOf(String name) {
        return folder.resolve(name + ".class");
    }

    private static ClassNode read(Path file) throws IOException {
        ClassNode node = new ClassNode();
        new ClassReader(Files.readAllBytes(file)).accept(node, 0);
        return node;
    }
}
